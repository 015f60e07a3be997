//! A formula with all that is constant folded away, ready to be said.

use std::ops::Bound;

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, One, Signed};

use super::span::Interval;
use crate::dice::Keep;
use crate::number::Number;

#[derive(Clone, Debug, PartialEq)]
pub enum Phrase {
    Number(Number),
    Word(String),
    Name(String, Interval),
    EarlierAttempts,
    Dice(Box<Handful>),
    Rolling(Box<Rolling>),
    Sum(Sum),
    Product(Box<Phrase>, Box<Phrase>),
    Quotient(Box<Phrase>, Box<Phrase>),
    Remainder(Box<Phrase>, Box<Phrase>),
    Rounded(Rounding, Box<Phrase>),
    Size(Box<Phrase>),
    Extreme(Keep, Vec<Phrase>),
    Choice(Box<Test>, Box<Phrase>, Box<Phrase>),
    /// A table's name and keys.
    Entry(String, Vec<Phrase>),
    Mark(Box<Phrase>),
    Test(Box<Test>),
}

/// Special dice, or something read from a pool. Nothing folds into it, so it is already in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Rolling {
    /// Where it was written, since like dice in two places are two rolls.
    pub site: usize,
    pub pieces: Vec<Piece>,
    pub span: Interval,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words(String),
    Phrase(Phrase),
}

/// Something that holds or does not. A last field says whether it is meant to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Settled(bool),
    Flag(String, bool),
    Within(Phrase, Limits, bool),
    OneOf(Phrase, Vec<Phrase>, bool),
    /// A roll, and a table's entry.
    Beats(Phrase, Phrase, bool),
    /// A value that the rule has its own wording for, and what that stands for.
    Worded(String, Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub low: Bound<Number>,
    pub high: Bound<Number>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sum {
    /// Each with what it is multiplied by.
    pub terms: Vec<(Number, Phrase)>,
    pub constant: Number,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rounding {
    Down,
    Up,
    Nearest,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handful {
    /// Where it was written, since like dice in two places are two rolls.
    pub site: usize,
    pub count: Phrase,
    pub sides: Phrase,
    pub explodes: bool,
    pub keep: Option<(Keep, Phrase)>,
    /// If the dice are counted instead of added: what each must show.
    pub successes: Option<(crate::dice::Comparison, Phrase)>,
}

impl Limits {
    /// In a form that can be matched against 0 and 1.
    pub fn integers(self) -> (Bound<Option<i64>>, Bound<Option<i64>>) {
        (self.low.map(integer), self.high.map(integer))
    }
}

impl Sum {
    pub fn of(phrase: Phrase) -> Self {
        match phrase {
            Phrase::Sum(sum) => sum,
            Phrase::Number(constant) => Self {
                terms: Vec::new(),
                constant,
            },
            other => Self {
                terms: vec![(Number::ONE, other)],
                constant: Number::ZERO,
            },
        }
    }

    fn add(&mut self, factor: Number, term: Phrase) {
        let like = self.terms.iter_mut().find(|(_, known)| *known == term);
        match like.and_then(|(known, _)| Some((known.checked_add(&factor)?, known))) {
            Some((total, known)) => *known = total,
            None => self.terms.push((factor, term)),
        }
    }

    fn scaled(&self, by: Number) -> Option<Self> {
        let scale = |(factor, term): &(Number, Phrase)| Some((product(*factor, by)?, term.clone()));
        Some(Self {
            terms: self.terms.iter().map(scale).collect::<Option<_>>()?,
            constant: product(self.constant, by)?,
        })
    }

    pub fn phrase(mut self) -> Phrase {
        self.terms.retain(|(factor, _)| *factor != Number::ZERO);
        match &self.terms[..] {
            [] => Phrase::Number(self.constant),
            [(factor, term)] if factor.is_one() && self.constant == Number::ZERO => term.clone(),
            _ => Phrase::Sum(self),
        }
    }
}

/// Numbers are kept far from overflow, so that they can be negated, rounded and stepped by one.
pub fn modest(number: Number) -> Option<Number> {
    const MOST: u64 = 1 << 61;
    (number.numer().unsigned_abs() < MOST && number.denom().unsigned_abs() < MOST).then_some(number)
}

pub fn integer(number: Number) -> Option<i64> {
    number.is_integer().then(|| number.to_integer())
}

fn product(a: Number, b: Number) -> Option<Number> {
    modest(a.checked_mul(&b)?)
}

impl Phrase {
    pub const ZERO: Self = Self::Number(Number::ZERO);

    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i64> {
        self.number().and_then(integer)
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Self::Test(test) => matches!(**test, Test::Settled(_)),
            other => matches!(other, Self::Number(_) | Self::Word(_)),
        }
    }

    /// Whether it comes to nothing, as a number or as a truth.
    pub fn is_nothing(&self) -> bool {
        *self == Self::ZERO || matches!(self, Self::Test(test) if **test == Test::Settled(false))
    }

    /// Whether it rolls dice of its own, and does not only read a roll that has a name.
    pub fn has_dice(&self) -> bool {
        match self {
            Self::Dice(_) | Self::Rolling(_) => true,
            Self::Sum(sum) => sum.terms.iter().any(|(_, term)| term.has_dice()),
            Self::Product(a, b) | Self::Quotient(a, b) | Self::Remainder(a, b) => {
                a.has_dice() || b.has_dice()
            }
            Self::Choice(_, yes, no) => yes.has_dice() || no.has_dice(),
            Self::Rounded(_, inner) | Self::Size(inner) => inner.has_dice(),
            Self::Extreme(_, parts) | Self::Entry(_, parts) => parts.iter().any(Self::has_dice),
            _ => false,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        let mut sum = Sum::of(self);
        let other = Sum::of(other);
        for (factor, term) in other.terms {
            sum.add(factor, term);
        }
        match sum.constant.checked_add(&other.constant).and_then(modest) {
            Some(constant) => sum.constant = constant,
            None => sum.add(Number::ONE, Self::Number(other.constant)),
        }
        sum.phrase()
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.times(Self::Number(-Number::ONE)))
    }

    pub fn times(self, other: Self) -> Self {
        let scaled = match (&self, &other) {
            (Self::Number(factor), rest) | (rest, Self::Number(factor)) => {
                Sum::of(rest.clone()).scaled(*factor)
            }
            _ => None,
        };
        scaled.map_or_else(|| Self::Product(self.into(), other.into()), Sum::phrase)
    }

    pub fn over(self, divisor: Self) -> Self {
        let quotient = self.number().zip(divisor.number());
        match quotient.and_then(|(top, bottom)| modest(top.checked_div(&bottom)?)) {
            Some(quotient) => Self::Number(quotient),
            None => match divisor.number() {
                Some(divisor) if divisor.numer().abs() == 1 => {
                    self.times(Self::Number(divisor.recip()))
                }
                _ => Self::Quotient(self.into(), divisor.into()),
            },
        }
    }

    pub fn rounded(self, rounding: Rounding) -> Self {
        match (self.number(), rounding) {
            (Some(number), Rounding::Down) => Self::Number(number.floor()),
            (Some(number), Rounding::Up) => Self::Number(number.ceil()),
            (Some(number), Rounding::Nearest) => Self::Number(number.round()),
            (None, _) if self.span().is_whole => self,
            (None, _) => Self::Rounded(rounding, self.into()),
        }
    }

    pub fn size(self) -> Self {
        match self.number() {
            Some(number) => Self::Number(number.abs()),
            None if self.span().least >= 0.0 => self,
            None => Self::Size(self.into()),
        }
    }

    /// The highest or the lowest, without the parts that never are.
    pub fn extreme(which: Keep, parts: Vec<Self>) -> Self {
        let gives_way = |part: &Self, rival: &Self| match which {
            Keep::Highest => part.span().is_at_most(rival.span()),
            Keep::Lowest => rival.span().is_at_most(part.span()),
        };
        let mut kept: Vec<Self> = Vec::new();
        for part in parts {
            if !kept.iter().any(|rival| gives_way(&part, rival)) {
                kept.retain(|rival| !gives_way(rival, &part));
                kept.push(part);
            }
        }
        // A limit is said after what it limits.
        kept.sort_by_key(Self::is_constant);
        match kept.len() {
            1 => kept.remove(0),
            _ => Self::Extreme(which, kept),
        }
    }

    pub fn choice(test: Test, yes: Self, no: Self) -> Self {
        match test {
            Test::Settled(true) => yes,
            Test::Settled(false) => no,
            _ if yes == no => yes,
            _ => Self::Choice(test.into(), yes.into(), no.into()),
        }
    }

    pub fn span(&self) -> Interval {
        match self {
            Self::Number(number) => Interval::only(*number),
            Self::Word(_) | Self::Mark(_) => Interval::ANY,
            Self::Name(_, span) => *span,
            Self::EarlierAttempts => Interval::whole(0.0, f64::INFINITY),
            Self::Dice(dice) => dice.span(),
            Self::Rolling(rolling) => rolling.span,
            Self::Sum(sum) => {
                let terms = sum.terms.iter();
                terms.fold(Interval::only(sum.constant), |span, (factor, term)| {
                    span.plus(term.span().times(Interval::only(*factor)))
                })
            }
            Self::Product(a, b) => a.span().times(b.span()),
            Self::Quotient(a, b) => a.span().times(b.span().inverse()),
            Self::Remainder(a, b) => a.span().either(b.span()).either(Interval::ANY),
            Self::Rounded(_, inner) => inner.span().rounded(),
            Self::Size(inner) => Interval {
                least: 0.0,
                most: f64::INFINITY,
                ..inner.span()
            },
            Self::Extreme(which, parts) => {
                let join = match which {
                    Keep::Highest => Interval::higher,
                    Keep::Lowest => Interval::lower,
                };
                let spans = parts.iter().map(Self::span);
                spans.reduce(join).unwrap_or(Interval::ANY)
            }
            Self::Choice(_, yes, no) => yes.span().either(no.span()),
            Self::Entry(_, keys) => keys
                .iter()
                .map(Self::span)
                .fold(Interval::ANY, Interval::either),
            Self::Test(_) => Interval::whole(0.0, 1.0),
        }
    }

    /// About how many things there are to say.
    pub fn length(&self) -> usize {
        let total = |parts: &[Self]| parts.iter().map(Self::length).sum::<usize>();
        match self {
            Self::Number(_) | Self::Word(_) | Self::Name(..) | Self::EarlierAttempts => 1,
            Self::Rolling(rolling) => {
                let lengths = rolling.pieces.iter().map(|piece| match piece {
                    Piece::Words(_) => 0,
                    Piece::Phrase(phrase) => phrase.length(),
                });
                lengths.sum()
            }
            Self::Dice(dice) => dice.count.length() + dice.sides.length() - 1,
            Self::Sum(sum) => {
                let terms = sum.terms.iter().map(|(_, term)| term.length());
                terms.sum::<usize>() + usize::from(sum.constant != Number::ZERO)
            }
            Self::Product(a, b) | Self::Quotient(a, b) | Self::Remainder(a, b) => {
                a.length() + b.length()
            }
            Self::Rounded(_, inner) | Self::Size(inner) | Self::Mark(inner) => 1 + inner.length(),
            Self::Extreme(_, parts) | Self::Entry(_, parts) => 1 + total(parts),
            Self::Choice(test, yes, no) => test.length() + yes.length() + no.length(),
            Self::Test(test) => test.length(),
        }
    }
}

impl Test {
    pub fn length(&self) -> usize {
        match self {
            Self::Settled(_) | Self::Flag(..) => 1,
            Self::Within(subject, ..) => 1 + subject.length(),
            Self::OneOf(subject, options, _) => {
                subject.length() + options.iter().map(Phrase::length).sum::<usize>()
            }
            Self::Beats(roll, entry, _) => roll.length() + entry.length(),
            Self::Worded(_, test) => test.length(),
            Self::All(tests) | Self::Any(tests) => tests.iter().map(Self::length).sum(),
        }
    }
}

impl Handful {
    fn span(&self) -> Interval {
        let count = match &self.keep {
            Some((_, kept)) => self.count.span().lower(kept.span()),
            None => self.count.span(),
        };
        let die = match (&self.successes, self.explodes) {
            (Some(_), false) => Interval::whole(0.0, 1.0),
            (Some(_), true) => Interval::whole(0.0, f64::INFINITY),
            (None, false) => Interval::whole(1.0, self.sides.span().most),
            (None, true) => Interval::whole(1.0, f64::INFINITY),
        };
        Interval {
            is_whole: true,
            is_rolled: true,
            ..count.higher(Interval::only(Number::ZERO)).times(die)
        }
    }
}
