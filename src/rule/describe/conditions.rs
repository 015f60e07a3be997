//! Conditions in English: `1d20 < 12` is a roll of 11 or less.

use std::ops::Bound::{self, Excluded, Included, Unbounded};

use super::numbers::Voice;
use super::phrase::{Limits, Phrase, Sum, Test};
use super::said::{either, figure};
use crate::number::Number;
use crate::rule::language::Type;
use crate::text::listed;

/// `7 or more`, `3 to 5`.
fn range(limits: Limits) -> String {
    let low = match limits.low {
        Included(low) => Some(format!("at least {}", figure(low))),
        Excluded(low) => Some(format!("over {}", figure(low))),
        Unbounded => None,
    };
    let high = match limits.high {
        Included(high) => Some(format!("at most {}", figure(high))),
        Excluded(high) => Some(format!("under {}", figure(high))),
        Unbounded => None,
    };
    match (limits.low, limits.high) {
        (Included(low), Included(high)) if low == high => figure(low),
        (Included(low), Included(high)) if high == low + 1 => {
            format!("{} or {}", figure(low), figure(high))
        }
        (Included(low), Included(high)) => format!("{} to {}", figure(low), figure(high)),
        (Included(low), Unbounded) => format!("{} or more", figure(low)),
        (Unbounded, Included(high)) => format!("{} or less", figure(high)),
        _ => Vec::from_iter(low.into_iter().chain(high)).join(" but "),
    }
}

/// How one number stands to another, given the limits of their difference.
/// The words go before and after the other.
fn relation(limits: Limits, is_rolled: bool, is_whole: bool) -> Option<[String; 2]> {
    let plain = |verb: &str| Some([verb.into(), String::new()]);
    let by = |verb: &str, gap| Some([verb.into(), format!(" by {}", range(gap))]);
    let mirrored = Limits {
        low: limits.high.map(|limit| -limit),
        high: limits.low.map(|limit| -limit),
    };
    let is_over = matches!(limits.low, Included(low) if low > Number::ZERO);
    let is_under = matches!(limits.high, Included(high) if high < Number::ZERO);
    let or = |rest: &str, gap: Bound<Number>| {
        let gap = match gap {
            Included(most) => format!("up to {}", figure(most)),
            Excluded(most) => format!("less than {}", figure(most)),
            Unbounded => return None,
        };
        Some(["equals".into(), format!(" or {rest} by {gap}")])
    };
    match limits.integers() {
        (Included(Some(0)), Included(Some(0))) => plain("equals"),
        (Included(Some(0)), Unbounded) if is_rolled => plain("reaches"),
        (Included(Some(0)), Unbounded) => plain("is at least"),
        (Excluded(Some(0)), Unbounded) => plain("is over"),
        (Included(Some(1)), Unbounded) if is_whole => plain("is over"),
        (Unbounded, Included(Some(0))) => plain("is at most"),
        (Unbounded, Excluded(Some(0))) => plain("is under"),
        (Unbounded, Included(Some(-1))) if is_whole => plain("is under"),
        (Included(Some(0)), _) => or("beats it", limits.high),
        (_, Included(Some(0))) => or("is under it", mirrored.high),
        _ if is_over && is_rolled => by("beats", limits),
        _ if is_over => by("is over", limits),
        _ if is_under => by("is under", mirrored),
        _ => None,
    }
}

impl Voice<'_> {
    /// With the word that leads into it: `on 7 or more`, `if the tier is lesser`.
    pub fn when(&mut self, test: &Test) -> String {
        match test {
            Test::Within(subject, limits, true)
                if subject.name() == Some("roll") && !self.has_rolled =>
            {
                self.mentioned.insert("roll".into());
                format!("on {}", range(*limits))
            }
            Test::Within(dice @ Phrase::Dice(handful), limits, true)
                if handful.successes.is_none() =>
            {
                let dice = self.say(dice, false).within();
                format!("on {} on {dice}", range(*limits))
            }
            Test::OneOf(subject, rows, true) if self.is_row(subject) => {
                let rows = rows.iter().map(|row| self.number(row).within());
                format!("for the {} row", either(rows.collect()))
            }
            Test::Flag(name, holds)
                if self.rule.input(name).is_some_and(|input| !input.creature) =>
            {
                let with = if *holds { "with" } else { "without" };
                format!("{with} {}", self.rule.noun(name))
            }
            _ => format!("if {}", self.clause(test)),
        }
    }

    pub fn clause(&mut self, test: &Test) -> String {
        match test {
            Test::Settled(true) => "it is always so".into(),
            Test::Settled(false) => "it is never so".into(),
            Test::Flag(name, holds) => self.flag(name, *holds),
            Test::Within(subject, limits, true) => self.within(subject, *limits),
            Test::Within(subject, limits, false) => {
                format!(
                    "{} is not {}",
                    self.number(subject).within(),
                    range(*limits)
                )
            }
            Test::OneOf(subject, options, holds) => self.one_of(subject, options, *holds),
            Test::Beats(roll, entry, holds) => {
                let roll = self.number(roll).within();
                let verb = if *holds { "reaches" } else { "misses" };
                format!("{roll} {verb} {}", self.number(entry).within())
            }
            Test::Worded(name, test) => match self.rule.words.names.get(name) {
                Some(own) => own.text.clone(),
                None => self.clause(test),
            },
            Test::All(tests) => {
                let clauses = tests.iter().map(|test| match test {
                    Test::Any(_) => format!("either {}", self.clause(test)),
                    _ => self.clause(test),
                });
                let clauses: Vec<_> = clauses.collect();
                match tests.iter().any(|test| test.length() > 3) {
                    true => clauses.join(", and "),
                    false => listed(clauses),
                }
            }
            Test::Any(tests) => {
                let clauses = tests.iter().map(|test| match test {
                    Test::All(_) => format!("({})", self.clause(test)),
                    _ => self.clause(test),
                });
                Vec::from_iter(clauses).join(" or ")
            }
        }
    }

    fn is_row(&self, subject: &Phrase) -> bool {
        let input = subject.name().and_then(|name| self.rule.input(name));
        input.is_some_and(|input| input.row_of.is_some())
    }

    fn flag(&mut self, name: &str, holds: bool) -> String {
        let rule = self.rule;
        let noun = rule.noun(name);
        let not = if holds { "" } else { " not" };
        let is_test = |name| {
            rule.definitions
                .get(name)
                .is_some_and(|named| named.value_type == Type::Truth)
        };
        match rule.input(name) {
            Some(input) if input.creature => {
                let quality = noun.strip_prefix("is ").unwrap_or(&noun);
                format!("the {} is{not} {quality}", rule.words.creature)
            }
            None if is_test(name) => {
                self.mentioned.insert(name.into());
                let verb = if holds { "holds" } else { "does not hold" };
                format!("“{}” {verb}", super::nouns::plain(name))
            }
            _ if holds => format!("{noun} applies"),
            _ => format!("{noun} does not apply"),
        }
    }

    fn one_of(&mut self, subject: &Phrase, options: &[Phrase], holds: bool) -> String {
        let options = options.iter().map(|option| self.number(option).within());
        let options = either(options.collect());
        match (subject, holds) {
            (Phrase::Mark(entry), _) => {
                let not = if holds { "" } else { " not" };
                format!("{} is{not} marked {options}", self.number(entry).within())
            }
            (_, true) => format!("{} is {options}", self.number(subject).within()),
            (_, false) => format!("{} is not {options}", self.number(subject).within()),
        }
    }

    fn within(&mut self, subject: &Phrase, limits: Limits) -> String {
        let span = subject.span();
        if let Some((ours, theirs)) = self.sides(subject, limits)
            && let Some([verb, rest]) = relation(limits, span.is_rolled, span.is_whole)
        {
            let verb = self.agreeing(&verb, &ours);
            let ours = self.number(&ours).within();
            return format!("{ours} {verb} {}{rest}", self.number(&theirs).within());
        }
        let is_given = |name: &str| !self.rule.definitions.contains_key(name);
        let (low, high) = limits.integers();
        match (subject.name().filter(|name| is_given(name)), low, high) {
            (Some("fallen"), _, Included(Some(0))) => "none is removed in this attempt".into(),
            (Some("fallen"), Included(Some(1)), Unbounded) => {
                "any is removed in this attempt".into()
            }
            (Some("attempt"), _, Included(Some(1))) => "this is the first attempt".into(),
            (Some("attempt"), ..) => format!("this is attempt {}", range(limits)),
            (Some("hd"), ..) => {
                format!("the {} has {} HD", self.rule.words.creature, range(limits))
            }
            (Some("level"), ..) => {
                let words = &self.rule.words;
                format!(
                    "the {} is of {} {}",
                    words.priest,
                    words.level,
                    range(limits)
                )
            }
            _ => {
                let verb = self.agreeing("is", subject);
                format!("{} {verb} {}", self.number(subject).within(), range(limits))
            }
        }
    }

    /// A creature's hit points and its wounds are plurals.
    fn agreeing(&self, verb: &str, subject: &Phrase) -> String {
        let is_plural = subject.name().is_some_and(|name| {
            ["hp_left", "max_hp", "wounds"].contains(&name)
                && !self.rule.definitions.contains_key(name)
        });
        match verb {
            _ if !is_plural => verb.into(),
            "reaches" => "reach".into(),
            "equals" => "equal".into(),
            "beats" => "beat".into(),
            _ => verb.replacen("is", "are", 1),
        }
    }

    /// What is rolled and what it is rolled against, if the sum reads better as the two.
    fn sides(&self, subject: &Phrase, limits: Limits) -> Option<(Phrase, Phrase)> {
        let Phrase::Sum(sum) = subject else {
            return None;
        };
        let taken = sum
            .terms
            .iter()
            .filter(|(factor, _)| *factor < Number::ZERO);
        let is_target = |(_, term): &&(Number, Phrase)| {
            let role = term.name().and_then(|name| self.rule.definitions.get(name));
            role.is_some_and(|named| matches!(named.role, crate::rule::Role::Value { .. }))
                || term.span().is_rolled
        };
        let is_plain = matches!(
            limits.integers(),
            (Included(Some(0)) | Excluded(Some(0)), Unbounded)
                | (Unbounded, Included(Some(0)) | Excluded(Some(0)))
                | (Included(Some(0)), Included(Some(0)))
        );
        let is_strict = matches!(
            limits.integers(),
            (Included(Some(1)), Unbounded) | (Unbounded, Included(Some(-1)))
        );
        let is_plain = is_plain || is_strict && subject.span().is_whole;
        let against: Vec<_> = match taken.clone().find(is_target) {
            Some(target) => vec![target.clone()],
            None if is_plain => taken.cloned().collect(),
            None => Vec::new(),
        };
        let theirs = Phrase::ZERO.minus(Sum::phrase(Sum {
            terms: against,
            constant: Number::ZERO,
        }));
        (theirs != Phrase::ZERO).then(|| (subject.clone().plus(theirs.clone()), theirs))
    }
}
