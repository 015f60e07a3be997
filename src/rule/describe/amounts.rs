//! Numbers of creatures in English: `max(1, floor(2d6 / hd))` is 2d6 Hit Dice of them.

use std::ops::Bound::Included;

use super::numbers::Voice;
use super::phrase::{Phrase, Rounding, Sum, Test};
use crate::dice::Keep;
use crate::number::Number;

/// The words that go before and after a verb: `1d6 creatures` (are turned) ` for each level`.
pub struct Amount {
    subject: String,
    is_one: bool,
    rest: String,
}

impl Amount {
    fn of(subject: String) -> Self {
        Self {
            subject,
            is_one: false,
            rest: String::new(),
        }
    }

    fn then(mut self, more: &str) -> Self {
        self.rest += more;
        self
    }

    /// `1d6 creatures are turned for each level`.
    pub fn are(self, participle: &str) -> String {
        let verb = if self.is_one { "is" } else { "are" };
        format!("{} {verb} {participle}{}", self.subject, self.rest)
    }

    /// `1d6 creatures for each level`.
    pub fn alone(self) -> String {
        self.subject + &self.rest
    }
}

impl Voice<'_> {
    /// Whether an amount is every creature that is targeted.
    pub fn is_everyone(&self, phrase: &Phrase) -> bool {
        phrase.name().is_some_and(|name| {
            ["targets", "fresh", "remaining", "count"].contains(&name)
                && !self.rule.definitions.contains_key(name)
        })
    }

    pub fn amount(&mut self, phrase: &Phrase) -> Amount {
        let creatures = &self.rule.words.creatures;
        if self.is_everyone(phrase) {
            let terms = &self.rule.encounter;
            return Amount::of(
                match terms
                    .targets
                    .as_ref()
                    .or(terms.total_targets.as_ref())
                    .or(terms.budget.as_ref())
                {
                    Some(_) => format!("all the {creatures} targeted"),
                    None => format!("all the {creatures}"),
                },
            );
        }
        if let Some((each, rate)) = self.part_for_each(phrase) {
            let note = rate.note.map(|note| format!(", {note}"));
            let rest = format!(" {}{}", rate.each(), note.unwrap_or_default());
            return self.amount(&each).then(&rest);
        }
        self.by_shape(phrase).unwrap_or_else(|| {
            let said = self.number(phrase);
            match is_plain(phrase) {
                true => Amount::of(format!("{} {creatures}", said.within())),
                false => Amount::of(format!("as many {creatures}"))
                    .then(&format!(" as {}", said.whole())),
            }
        })
    }

    fn one(&self) -> Amount {
        Amount {
            is_one: true,
            ..Amount::of(format!("one {}", self.rule.words.creature))
        }
    }

    fn by_shape(&mut self, phrase: &Phrase) -> Option<Amount> {
        Some(match phrase {
            Phrase::Number(number) if *number == Number::ONE => self.one(),
            Phrase::Rounded(Rounding::Down, inner) => {
                return self.hit_dice(inner).or_else(|| self.points(phrase));
            }
            Phrase::Dice(dice) => {
                let (comparison, target) = dice.successes.as_ref()?;
                let mut pool = dice.clone();
                pool.successes = None;
                let shows = self.success(*comparison, target);
                let pool = self.dice(&pool, false).whole();
                self.one()
                    .then(&format!(" for each die that shows {shows}, rolling {pool}"))
            }
            Phrase::Sum(Sum { terms, constant })
                if terms.len() == 1 && *constant == Number::ZERO && terms[0].0 == 2.into() =>
            {
                self.amount(&terms[0].1).then(", doubled")
            }
            Phrase::Choice(test, yes, no) if no.is_nothing() => {
                let when = self.when(test);
                self.amount(yes).then(&format!(", but only {when}"))
            }
            Phrase::Choice(test, yes, no) if yes.is_nothing() => {
                let clause = self.clause(test);
                self.amount(no).then(&format!(", unless {clause}"))
            }
            Phrase::Choice(test, yes, no) if !matches!(**no, Phrase::Choice(..)) => {
                let usual = self.amount(no);
                let other = match is_plain(yes) {
                    true => self.number(yes).within(),
                    false => self.amount(yes).alone(),
                };
                usual.then(&format!(", or {other} {}", self.when(test)))
            }
            _ => return self.points(phrase).or_else(|| self.limited(phrase)),
        })
    }

    /// A pool of Hit Dice, which pays for as many whole creatures as it can.
    fn hit_dice(&mut self, quotient: &Phrase) -> Option<Amount> {
        let Phrase::Quotient(pool, each) = quotient else {
            return None;
        };
        let rule = self.rule;
        (each.name() == Some("hd")).then_some(())?;
        let mut pool = match &**pool {
            Phrase::Extreme(Keep::Highest, parts) if parts[1..] == [Phrase::ZERO] => {
                Sum::of(parts[0].clone())
            }
            other => Sum::of(other.clone()),
        };
        let terms = pool.terms.len();
        let pays_in_hd = rule
            .encounter
            .cost
            .as_ref()
            .is_some_and(|cost| cost.span.text() == "hd");
        pool.terms.retain(|(factor, term)| {
            !(pays_in_hd && *factor == -Number::ONE && term.name() == Some("paid"))
        });
        let in_all = if pool.terms.len() < terms {
            " in all"
        } else {
            ""
        };
        let pool = pool.phrase();
        let said = self.say(&pool, false);
        let creatures = &rule.words.creatures;
        Some(match pool.name() {
            Some(_) if pool.span().is_rolled => {
                Amount::of(format!("as many Hit Dice of {creatures}"))
                    .then(&format!("{in_all} as {}", said.within()))
            }
            _ => Amount::of(format!("{} Hit Dice of {creatures}{in_all}", said.within())),
        })
    }

    /// `roll - 6` is one for each point over 6, and `floor((chance - roll) / 10)` one for every 10.
    /// The outcome's condition keeps the difference from going under 0.
    fn points(&mut self, phrase: &Phrase) -> Option<Amount> {
        let (difference, step) = match phrase {
            Phrase::Rounded(Rounding::Down, inner) => match &**inner {
                Phrase::Quotient(top, step) => (&**top, step.integer().filter(|step| *step > 1)?),
                _ => return None,
            },
            Phrase::Sum(Sum { terms, constant }) if *constant == Number::ONE => {
                let [(factor, steps @ Phrase::Rounded(..))] = &terms[..] else {
                    return None;
                };
                (*factor == Number::ONE).then_some(())?;
                return Some(self.points(steps)?.then(", and one more"));
            }
            other => (other, 1),
        };
        let Sum { terms, constant } = Sum::of(difference.clone());
        let with = |sign: i64| {
            let mut terms = terms
                .iter()
                .filter(|(factor, term)| *factor == sign.into() && term.name().is_some());
            terms.next().map(|(_, term)| term.clone())
        };
        let (higher, lower) = match terms.len() {
            1 if constant < Number::ZERO => (with(1)?, Phrase::Number(-constant)),
            2 if constant == Number::ZERO => (with(1)?, with(-1)?),
            _ => return None,
        };
        let each = match step {
            1 => "each point".into(),
            _ => format!("every {step} full points"),
        };
        let (subject, side, other) = match lower.name() {
            Some("roll") => (lower, "under", higher),
            _ => (higher, "over", lower),
        };
        let subject = self.number(&subject).within();
        let other = self.number(&other).within();
        Some(
            self.one()
                .then(&format!(" for {each} that {subject} is {side} {other}")),
        )
    }

    fn limited(&mut self, phrase: &Phrase) -> Option<Amount> {
        let Phrase::Extreme(which, parts) = phrase else {
            return None;
        };
        let [part, limit] = &parts[..] else {
            return None;
        };
        Some(match (which, limit.integer()) {
            (Keep::Highest, Some(0)) => self.amount(part),
            (Keep::Highest, Some(1)) => self.amount(part).then(", and always at least one"),
            (Keep::Highest, Some(least)) => {
                let rest = format!(", and always at least {least}");
                self.amount(part).then(&rest)
            }
            (Keep::Highest, None) if is_one_unless_any_fell(part) => {
                self.amount(limit).then(", and always at least one")
            }
            (Keep::Lowest, None) if self.is_everyone(limit) => self.amount(part),
            (Keep::Lowest, None) if self.is_everyone(part) => self.amount(limit),
            (Keep::Lowest, _) => {
                let rest = format!(", but no more than {}", self.number(limit).within());
                self.amount(part).then(&rest)
            }
            _ => return None,
        })
    }
}

/// A minimum that holds for a mixed group as a whole, and not for each kind.
fn is_one_unless_any_fell(phrase: &Phrase) -> bool {
    let Phrase::Choice(test, yes, no) = phrase else {
        return false;
    };
    let Test::Within(subject, limits, true) = &**test else {
        return false;
    };
    let none_fell = subject.name() == Some("fallen") && limits.high == Included(Number::ZERO);
    none_fell && yes.integer() == Some(1) && no.is_nothing()
}

/// Whether it can stand before a noun, as `2d6 + level` can.
pub fn is_plain(phrase: &Phrase) -> bool {
    match phrase {
        Phrase::Number(_) => true,
        Phrase::Dice(dice) => {
            dice.count.is_constant() && dice.sides.is_constant() && dice.successes.is_none()
        }
        Phrase::Sum(sum) => {
            let is_short = |term: &Phrase| is_plain(term) || term.name() == Some("level");
            sum.terms.iter().all(|(_, term)| is_short(term))
        }
        _ => false,
    }
}
