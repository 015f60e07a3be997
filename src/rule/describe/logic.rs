//! Conditions, each in its simplest form: `margin >= 0` after `margin >= 3` is a margin of 0 to 2.

use std::ops::Bound::{self, Excluded, Included, Unbounded};

use num_traits::CheckedDiv;

use super::phrase::{Limits, Phrase, Sum, Test, modest};
use super::span::Interval;
use crate::dice::Comparison;
use crate::number::Number;
use crate::text::same_name;

fn number(bound: Bound<Number>) -> Option<Number> {
    match bound {
        Included(number) | Excluded(number) => Some(number),
        Unbounded => None,
    }
}

/// The same boundary, seen from its other side.
fn beyond(bound: Bound<Number>) -> Bound<Number> {
    match bound {
        Included(number) => Excluded(number),
        Excluded(number) => Included(number),
        Unbounded => Unbounded,
    }
}

impl Limits {
    fn of(comparison: Comparison, limit: Number) -> Self {
        let (low, high) = match comparison {
            Comparison::Equal | Comparison::Unequal => (Included(limit), Included(limit)),
            Comparison::Less => (Unbounded, Excluded(limit)),
            Comparison::AtMost => (Unbounded, Included(limit)),
            Comparison::More => (Excluded(limit), Unbounded),
            Comparison::AtLeast => (Included(limit), Unbounded),
        };
        Self { low, high }
    }

    fn mirrored(self) -> Self {
        Self {
            low: self.high.map(|limit| -limit),
            high: self.low.map(|limit| -limit),
        }
    }

    /// For a whole number, under 12 is 11 or less.
    fn whole(self) -> Self {
        let low = match self.low {
            Excluded(limit) => Included(limit.floor() + 1),
            other => other.map(|limit| limit.ceil()),
        };
        let high = match self.high {
            Excluded(limit) => Included(limit.ceil() - 1),
            other => other.map(|limit| limit.floor()),
        };
        Self { low, high }
    }

    fn is_empty(self) -> bool {
        match (self.low, self.high) {
            (Included(low), Included(high)) => low > high,
            (low, high) => number(low).zip(number(high)).is_some_and(|(a, b)| a >= b),
        }
    }

    fn shared(self, other: Self) -> Self {
        let tighter = |a: Bound<Number>, b: Bound<Number>, sign: i64| {
            let rank = |bound| {
                let is_strict = matches!(bound, Excluded(_));
                number(bound).map(|limit| (limit * sign, is_strict))
            };
            if rank(a) >= rank(b) { a } else { b }
        };
        Self {
            low: tighter(self.low, other.low, 1),
            high: tighter(self.high, other.high, -1),
        }
    }

    /// All that lies under them, and all that lies over.
    fn outside(self) -> impl Iterator<Item = Self> {
        let under = number(self.low).map(|_| Self {
            low: Unbounded,
            high: beyond(self.low),
        });
        let over = number(self.high).map(|_| Self {
            low: beyond(self.high),
            high: Unbounded,
        });
        under.into_iter().chain(over)
    }
}

/// Whether every number of `lower` comes before `upper`, or reaches it if the bound is included.
fn precedes(lower: Interval, upper: Interval, bound: Bound<Number>) -> bool {
    match bound {
        Included(_) => lower.is_at_most(upper),
        _ => lower.is_under(upper),
    }
}

impl Test {
    pub fn of(phrase: Phrase) -> Self {
        match phrase {
            Phrase::Test(test) => *test,
            Phrase::Number(number) => Self::Settled(number != Number::ZERO),
            Phrase::Name(name, _) => Self::Flag(name, true),
            Phrase::Choice(test, yes, no) => Self::any(vec![
                Self::all(vec![(*test).clone(), Self::of(*yes)]),
                Self::all(vec![test.negated(), Self::of(*no)]),
            ]),
            other => Self::compare(other, Comparison::Unequal, Phrase::ZERO),
        }
    }

    pub fn compare(left: Phrase, comparison: Comparison, right: Phrase) -> Self {
        let holds = comparison != Comparison::Unequal;
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        match (left, right) {
            (word @ Phrase::Word(_), subject) | (subject, word @ Phrase::Word(_))
                if is_equality =>
            {
                Self::OneOf(subject, vec![word], holds)
            }
            (left, right) => Self::balance(Sum::of(left.minus(right)), comparison),
        }
    }

    /// Compares a sum with 0. What is rolled comes first, and the constant goes to the other side.
    fn balance(mut sum: Sum, comparison: Comparison) -> Self {
        let mut limit = -std::mem::take(&mut sum.constant);
        let rolled = sum.terms.iter().position(|(_, term)| term.span().is_rolled);
        let lead = sum.terms.get(rolled.unwrap_or(0));
        let is_mirrored = lead.is_some_and(|(factor, _)| *factor < Number::ZERO);
        if let [(factor, _)] = &mut sum.terms[..] {
            let size = (*factor).max(-*factor);
            if let Some(divided) = limit.checked_div(&size).and_then(modest) {
                limit = divided;
                *factor = factor.numer().signum().into();
            }
        }
        let mut limits = Limits::of(comparison, limit);
        if is_mirrored {
            limits = limits.mirrored();
            for (factor, _) in &mut sum.terms {
                *factor = -*factor;
            }
        }
        let test = Self::within(sum.phrase(), limits);
        match comparison {
            Comparison::Unequal => test.negated(),
            _ => test,
        }
    }

    fn within(subject: Phrase, mut limits: Limits) -> Self {
        let span = subject.span();
        if span.is_whole {
            limits = limits.whole();
        }
        let low = number(limits.low).map(Interval::only);
        let high = number(limits.high).map(Interval::only);
        let is_under = low.is_some_and(|low| precedes(span, low, beyond(limits.low)));
        let is_over = high.is_some_and(|high| precedes(high, span, beyond(limits.high)));
        if limits.is_empty() || is_under || is_over {
            return Self::Settled(false);
        }
        let meets_low = low.is_none_or(|low| precedes(low, span, limits.low));
        let meets_high = high.is_none_or(|high| precedes(span, high, limits.high));
        if meets_low && meets_high {
            return Self::Settled(true);
        }
        // At the end of a die, "20 or more" is just 20.
        match (limits.low, limits.high) {
            (Included(_), _) if low.is_some_and(|low| span.is_at_most(low)) => {
                limits.high = limits.low;
            }
            (_, Included(_)) if high.is_some_and(|high| high.is_at_most(span)) => {
                limits.low = limits.high;
            }
            _ if meets_low => limits.low = Unbounded,
            _ if meets_high => limits.high = Unbounded,
            _ => {}
        }
        Self::Within(subject, limits, true)
    }

    pub fn negated(self) -> Self {
        let each = |tests: Vec<Self>| tests.into_iter().map(Self::negated).collect();
        match self {
            Self::Settled(holds) => Self::Settled(!holds),
            Self::Flag(name, holds) => Self::Flag(name, !holds),
            Self::Within(subject, limits, true) => {
                let sides = limits.outside();
                let sides = sides.map(|side| Self::within(subject.clone(), side));
                let mut sides: Vec<_> = sides.filter(|side| !side.is_never()).collect();
                match sides.len() {
                    1 => sides.remove(0),
                    _ => Self::Within(subject, limits, false),
                }
            }
            Self::Within(subject, limits, false) => Self::Within(subject, limits, true),
            Self::OneOf(subject, options, holds) => Self::OneOf(subject, options, !holds),
            Self::Beats(roll, entry, holds) => Self::Beats(roll, entry, !holds),
            Self::Worded(_, test) => test.negated(),
            Self::All(tests) => Self::any(each(tests)),
            Self::Any(tests) => Self::all(each(tests)),
        }
    }

    pub fn is_never(&self) -> bool {
        *self == Self::Settled(false)
    }

    pub fn is_always(&self) -> bool {
        *self == Self::Settled(true)
    }

    pub fn all(tests: Vec<Self>) -> Self {
        let mut kept: Vec<Self> = Vec::new();
        for test in tests.into_iter().flat_map(Self::conjuncts) {
            let mut known = kept.iter().enumerate();
            match known.find_map(|(at, known)| Some((at, known.both(&test)?))) {
                Some((at, both)) => kept[at] = both,
                None => kept.push(test),
            }
        }
        kept.retain(|test| !test.is_always());
        match kept.len() {
            _ if kept.iter().any(Self::is_never) => Self::Settled(false),
            0 => Self::Settled(true),
            1 => kept.remove(0),
            _ => Self::All(kept),
        }
    }

    pub fn any(tests: Vec<Self>) -> Self {
        let mut kept: Vec<Self> = Vec::new();
        let flat = tests.into_iter().flat_map(|test| match test {
            Self::Any(tests) => tests,
            other => vec![other],
        });
        for test in flat.filter(|test| !test.is_never()) {
            match (kept.last_mut(), test) {
                (Some(Self::OneOf(known, options, true)), Self::OneOf(subject, more, true))
                    if *known == subject =>
                {
                    options.extend(more);
                }
                (_, test) => kept.push(test),
            }
        }
        match kept.len() {
            _ if kept.iter().any(Self::is_always) => Self::Settled(true),
            0 => Self::Settled(false),
            1 => kept.remove(0),
            _ => Self::Any(kept),
        }
    }

    fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(tests) => tests,
            other => vec![other],
        }
    }

    /// One test that says as much as the two, if there is one.
    fn both(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Self::Within(a, first, true), Self::Within(b, second, true)) if a == b => {
                Some(Self::within(a.clone(), first.shared(*second)))
            }
            (Self::Within(a, inside, true), Self::Within(b, gap, false)) if a == b => {
                inside.shared(*gap).is_empty().then(|| self.clone())
            }
            (Self::OneOf(a, options, true), Self::OneOf(b, others, holds)) if a == b => {
                // Whether capitals tell two words apart is for the rule to say.
                let mut pairs = options
                    .iter()
                    .flat_map(|one| others.iter().map(move |other| (one, other)));
                if pairs.any(|pair| matches!(pair, (Phrase::Word(a), Phrase::Word(b)) if a != b && same_name(a, b))) {
                    return None;
                }
                let left = options
                    .iter()
                    .filter(|option| others.contains(option) == *holds);
                let left: Vec<_> = left.cloned().collect();
                Some(match left.is_empty() {
                    true => Self::Settled(false),
                    false => Self::OneOf(a.clone(), left, true),
                })
            }
            _ => (self.clone().negated() == *other).then_some(Self::Settled(false)),
        }
    }

    /// What is left of it once an earlier test has failed, if that is no harder to say.
    pub fn after(&self, earlier: &Self) -> Option<Self> {
        if Self::all(vec![self.clone(), earlier.clone()]).is_never() {
            return Some(self.clone());
        }
        let left = Self::all(vec![self.clone(), earlier.clone().negated()]);
        (left.length() <= self.length()).then_some(left)
    }
}
