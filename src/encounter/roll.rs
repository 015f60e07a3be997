//! A handful of dice, and what is made of it.

use std::fmt;

use super::{Range, Term};
use crate::dice::Keep;

/// An exploding die is rolled again at most this many times.
pub const MOST_EXPLOSIONS: i64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    /// Where the rule asks for these dice. Two places are two rolls.
    pub site: usize,
    /// Rolled afresh for each creature.
    pub own: bool,
    pub dice: Handful<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handful<T = i64> {
    pub count: T,
    pub sides: T,
    pub explodes: bool,
    pub take: Take<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Take<T> {
    Sum,
    Keep(Keep, T),
    /// How many show a face between these, both included.
    Successes(T, T),
}

impl<T> Handful<T> {
    /// Dice that are only added up.
    pub fn plain(count: T, sides: T) -> Self {
        Self {
            count,
            sides,
            explodes: false,
            take: Take::Sum,
        }
    }

    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Handful<U> {
        Handful {
            count: f(self.count),
            sides: f(self.sides),
            explodes: self.explodes,
            take: match self.take {
                Take::Sum => Take::Sum,
                Take::Keep(which, kept) => Take::Keep(which, f(kept)),
                Take::Successes(low, high) => Take::Successes(f(low), f(high)),
            },
        }
    }
}

impl Handful<Range> {
    pub fn range(self) -> Range {
        let rolls = if self.explodes {
            MOST_EXPLOSIONS + 1
        } else {
            1
        };
        let (least, most) = match self.take {
            Take::Sum => (self.count.least, self.count.most),
            Take::Keep(_, kept) => (
                self.count.least.min(kept.least),
                self.count.most.min(kept.most),
            ),
            Take::Successes(..) => return Range::new(0, self.count.most),
        };
        Range::new(least, most * self.sides.most * rolls)
    }
}

impl fmt::Display for Handful {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}d{}{}",
            self.count,
            self.sides,
            if self.explodes { "!" } else { "" }
        )?;
        match self.take {
            Take::Sum => Ok(()),
            Take::Keep(which, kept) => write!(f, "{}{kept}", which.symbol()),
            Take::Successes(low, high) if high >= self.sides => write!(f, " showing {low}+"),
            Take::Successes(low, high) => write!(f, " showing {low} to {high}"),
        }
    }
}
