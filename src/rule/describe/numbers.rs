//! Numbers in English: `min(floor(hd), 6)` is 1 for each whole HD, up to 6.

use indexmap::IndexSet;

use super::phrase::{Phrase, Piece, Rounding, Sum, Test};
use super::said::{Said, figure};
use crate::dice::Keep;
use crate::number::Number;
use crate::rule::{Role, Rule};
use crate::text::listed;

pub struct Voice<'r> {
    pub rule: &'r Rule,
    /// The names and tables that have been spoken of, and so need explaining.
    pub mentioned: IndexSet<String>,
    /// Whether a condition has just read the roll.
    pub has_rolled: bool,
}

fn share(denominator: i64) -> Option<&'static str> {
    Some(match denominator {
        2 => "half",
        3 => "a third of",
        4 => "a quarter of",
        5 => "a fifth of",
        10 => "a tenth of",
        _ => return None,
    })
}

impl<'r> Voice<'r> {
    pub fn number(&mut self, phrase: &Phrase) -> Said {
        self.say(phrase, true)
    }

    /// A part of a sum is not `alone`, and is said more briefly.
    pub fn say(&mut self, phrase: &Phrase, is_alone: bool) -> Said {
        match phrase {
            Phrase::Number(number) => Said::simple(figure(*number)),
            Phrase::Word(word) if word == "-" => Said::simple("a dash"),
            Phrase::Word(word) if word.is_empty() => Said::simple("blank"),
            Phrase::Word(word) => Said::simple(word),
            Phrase::Name(name, _) => Said::simple(self.name(name, is_alone)),
            Phrase::EarlierAttempts if is_alone => Said::simple("the number of earlier attempts"),
            Phrase::EarlierAttempts => Said::simple("1 per earlier attempt"),
            Phrase::Dice(dice) => self.dice(dice, is_alone),
            Phrase::Rolling(rolling) => {
                let pieces = rolling.pieces.iter().map(|piece| match piece {
                    Piece::Words(words) => words.clone(),
                    Piece::Phrase(Phrase::Name(name, _)) if self.rule.is_plural_dice(name) => {
                        self.mentioned.insert(name.clone());
                        format!("the {}", self.rule.noun(name))
                    }
                    Piece::Phrase(phrase) => self.say(phrase, false).operand(),
                });
                Said::simple(pieces.collect::<String>())
            }
            Phrase::Sum(sum) => self.sum(sum, is_alone),
            Phrase::Product(a, b) => {
                let a = self.say(a, false).operand();
                Said::compound(format!("{a} × {}", self.say(b, false).operand()))
            }
            Phrase::Quotient(top, bottom) => self.quotient(top, bottom),
            Phrase::Remainder(top, bottom) => {
                let top = self.number(top).within();
                let bottom = self.number(bottom).operand();
                Said::compound(format!("the remainder when {top} is divided by {bottom}"))
            }
            Phrase::Rounded(rounding, inner) => self.rounded(phrase, *rounding, inner, is_alone),
            Phrase::Size(inner) => self.number(inner).noting("ignoring a minus sign"),
            Phrase::Extreme(which, parts) => self.extreme(*which, parts, is_alone),
            Phrase::Choice(test, yes, no) => self.choice(test, yes, no, is_alone),
            Phrase::Entry(table, keys) => self.entry(table, keys),
            Phrase::Mark(entry) => {
                Said::simple(format!("the mark on {}", self.number(entry).within()))
            }
            Phrase::Test(test) => Said::simple("1").noting(self.when(test)),
        }
    }

    fn name(&mut self, name: &str, is_alone: bool) -> String {
        self.mentioned.insert(name.into());
        let role = self.rule.definitions.get(name).map(|named| &named.role);
        let is_value = matches!(role, Some(Role::Value { .. }));
        match name {
            "roll" if self.has_rolled => format!("the same {}", self.rule.noun(name)),
            "specials" | "hd" | "level" if !is_alone => self.rule.noun(name),
            _ if is_alone || is_value || role.is_none() => self.rule.definite_noun(name),
            _ => self.rule.noun(name),
        }
    }

    pub fn sum(&mut self, sum: &Sum, is_alone: bool) -> Said {
        if let Some((each, rate)) = self.common_rate(sum) {
            let each = self.say(&each, false);
            let each = if is_alone {
                each.within()
            } else {
                each.operand()
            };
            return rate.of(&each, is_alone);
        }
        if let [(factor, term)] = &sum.terms[..]
            && sum.constant == Number::ZERO
            && *factor > Number::ZERO
        {
            return self.multiple(*factor, term, is_alone);
        }
        let mut parts: Vec<_> = sum.terms.clone();
        let constant = (sum.constant, Phrase::Number(Number::ONE));
        // Books write 10 + HD, but 1d6 + 1 and level + 1.
        let is_step = |first: &Phrase| first.name().is_some() && sum.constant < 3.into();
        match &parts[..] {
            _ if sum.constant == Number::ZERO => {}
            [(_, first), ..]
                if sum.constant > Number::ZERO && !first.span().is_rolled && !is_step(first) =>
            {
                parts.insert(0, constant);
            }
            _ => parts.push(constant),
        }
        if let Some(added) = parts.iter().position(|(factor, _)| *factor > Number::ZERO) {
            parts[..=added].rotate_right(1);
        }
        let mut text = String::new();
        for (factor, term) in &parts {
            text += match (text.is_empty(), *factor < Number::ZERO) {
                (true, true) => "−",
                (true, false) => "",
                (false, true) => " − ",
                (false, false) => " + ",
            };
            let said = self.multiple((*factor).max(-*factor), term, false);
            text += &match term {
                Phrase::Product(..) => said.within(),
                _ => said.operand(),
            };
        }
        Said::compound(text)
    }

    fn multiple(&mut self, factor: Number, term: &Phrase, is_alone: bool) -> Said {
        if factor == Number::ONE {
            return self.say(term, is_alone);
        }
        let times = figure(factor);
        let rate = self.rate(term).filter(|_| term.name().is_none());
        match (term, rate, share(*factor.denom())) {
            _ if term.integer() == Some(1) => Said::simple(times),
            (_, Some(rate), _) => rate.of(&times, is_alone),
            (_, _, Some(share)) if *factor.numer() == 1 => {
                Said::simple(format!("{share} {}", self.number(term).operand()))
            }
            _ if is_alone && factor == 2.into() && term.name().is_some() => {
                Said::simple(format!("twice {}", self.number(term).operand()))
            }
            (Phrase::Dice(_), ..) => {
                Said::simple(format!("{} × {times}", self.say(term, false).operand()))
            }
            _ => Said::simple(format!("{times} × {}", self.say(term, false).operand())),
        }
    }

    fn quotient(&mut self, top: &Phrase, bottom: &Phrase) -> Said {
        let top = self.number(top).operand();
        let whole = bottom.number().filter(Number::is_integer);
        match whole.and_then(|whole| share(whole.to_integer())) {
            Some("half") if top.starts_with("the ") => Said::simple(format!("half {top}")),
            Some("half") => Said::simple(format!("half of {top}")),
            Some(share) => Said::simple(format!("{share} {top}")),
            None => Said::compound(format!(
                "{top} divided by {}",
                self.number(bottom).operand()
            )),
        }
    }

    fn rounded(&mut self, all: &Phrase, how: Rounding, inner: &Phrase, is_alone: bool) -> Said {
        // In a sum, "half the level" and "HD" say it best.
        let is_short = match inner {
            Phrase::Quotient(top, step) => top.name().is_some() && step.integer() == Some(2),
            other => other.name().is_some(),
        };
        if let Some(rate) = self.rate(all).filter(|_| is_alone || !is_short) {
            return rate.of("1", is_alone);
        }
        self.say(inner, is_alone).noting(match how {
            Rounding::Down => "rounded down",
            Rounding::Up => "rounded up",
            Rounding::Nearest => "rounded to the nearest",
        })
    }

    fn extreme(&mut self, which: Keep, parts: &[Phrase], is_alone: bool) -> Said {
        let (limit, of_two, of_more) = match which {
            Keep::Highest => ("at least", "higher", "highest"),
            Keep::Lowest => ("up to", "lower", "lowest"),
        };
        if let [part, Phrase::Number(bound)] = parts {
            let limit = match (which, *bound <= Number::ZERO) {
                (Keep::Highest, true) => "no lower than",
                _ => limit,
            };
            let note = format!("{limit} {}", figure(*bound));
            return self.say(part, is_alone).noting(note);
        }
        let which = if parts.len() == 2 { of_two } else { of_more };
        let parts = parts.iter().map(|part| self.number(part).within());
        Said::compound(format!("the {which} of {}", listed(parts)))
    }

    fn choice(&mut self, test: &Test, yes: &Phrase, no: &Phrase, is_alone: bool) -> Said {
        if no.is_nothing() {
            let when = self.when(test);
            let amount = self.say(yes, is_alone);
            return match is_alone {
                true => amount.noting(format!("but only {when}")),
                false => Said::simple(amount.operand()).noting(when),
            };
        }
        let mut cases = Vec::new();
        let mut next = (test, yes, no);
        let usual = loop {
            let amount = self.number(next.1).within();
            cases.push(format!("{amount} {}", self.when(next.0)));
            match next.2 {
                Phrase::Choice(test, yes, no) => next = (test, yes, no),
                usual => break usual,
            }
        };
        let usual = self.number(usual).within();
        match &cases[..] {
            [case] => Said::compound(usual).noting(format!("or {case}")),
            _ => Said::compound(cases.join("; ")).noting(format!("and otherwise {usual}")),
        }
    }
}
