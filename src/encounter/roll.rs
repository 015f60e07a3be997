//! A handful of dice, and what is made of it.

use std::fmt;
use std::sync::Arc;

use super::die::{MOST_EXPLOSIONS, SpecialDie};
use super::{Op, Range, Term};
use crate::dice::Keep;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    /// Where the rule asks for these dice. Two places are two rolls.
    pub site: usize,
    /// Where a site's dice are rolled one by one, which of them this is.
    pub in_pool: Option<usize>,
    /// Rolled afresh for each creature.
    pub own: bool,
    pub dice: Handful<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handful<T = i64> {
    pub count: T,
    pub sides: T,
    /// On the top face of a numbered die.
    pub explodes: bool,
    /// What each side is, unless they are only numbered from 1.
    pub special: Option<Arc<SpecialDie>>,
    pub take: Take<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Take<T> {
    Sum,
    Keep(Keep, T),
    /// How many numbered dice show a face between these, both included.
    Successes(T, T),
}

impl<T: Copy> Handful<T> {
    /// Dice that are only added up.
    pub fn plain(count: T, sides: T) -> Self {
        Self {
            count,
            sides,
            explodes: false,
            special: None,
            take: Take::Sum,
        }
    }

    pub fn is_plain(&self) -> bool {
        !self.explodes && self.special.is_none() && matches!(self.take, Take::Sum)
    }

    pub fn counts_successes(&self) -> bool {
        matches!(self.take, Take::Successes(..))
    }

    pub fn map<U>(&self, mut f: impl FnMut(T) -> U) -> Handful<U> {
        Handful {
            count: f(self.count),
            sides: f(self.sides),
            explodes: self.explodes,
            special: self.special.clone(),
            take: match self.take {
                Take::Sum => Take::Sum,
                Take::Keep(which, kept) => Take::Keep(which, f(kept)),
                Take::Successes(low, high) => Take::Successes(f(low), f(high)),
            },
        }
    }
}

impl Handful<Range> {
    pub fn range(&self) -> Range {
        let added = match self.take {
            Take::Sum => self.count,
            Take::Keep(_, kept) => Range::of(Op::Min, self.count, kept),
            Take::Successes(..) => return Range::new(0, self.count.most),
        };
        Range::of(Op::Multiply, added, self.one_die())
    }

    /// With its explosions.
    pub fn one_die(&self) -> Range {
        match &self.special {
            Some(die) => die.range(),
            None if self.explodes => Range::new(1, self.sides.most * (MOST_EXPLOSIONS + 1)),
            None => Range::new(1, self.sides.most),
        }
    }
}

impl fmt::Display for Handful {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.special {
            Some(die) => write!(f, "{}{}", self.count, die.written)?,
            None if self.explodes => write!(f, "{}d{}!", self.count, self.sides)?,
            None => write!(f, "{}d{}", self.count, self.sides)?,
        }
        match self.take {
            Take::Sum => Ok(()),
            Take::Keep(which, kept) => write!(f, "{}{kept}", which.symbol()),
            Take::Successes(low, high) if high >= self.sides => write!(f, " showing {low}+"),
            Take::Successes(low, high) => write!(f, " showing {low} to {high}"),
        }
    }
}
