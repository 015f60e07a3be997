//! How much work and memory one cell may take.

use std::fmt;

use super::weight::Weight;
use crate::error::Error;

/// Why there is no exact answer.
#[derive(Clone, Debug)]
pub enum Unsolved {
    TooLarge(Limit),
    Fault(Error),
}

/// The part of the budget that a cell would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Limit {
    Steps,
    States,
    FractionBits,
    Attempts,
    Rosters,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Steps => "600 million steps",
            Self::States => "1,000,000 states",
            Self::FractionBits => "fractions of 100,000 bits",
            Self::Attempts => "10,000 attempts",
            Self::Rosters => "10,000 ways for the creatures to stand",
        })
    }
}

pub type Result<T> = std::result::Result<T, Unsolved>;

/// The work that one cell may take.
///
/// Every limit fits in 32 bits, so sizes that saturate give the same answer on any processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    steps: u32,
}

impl Budget {
    /// A few seconds' worth.
    pub const FULL: Self = Self { steps: 600_000_000 };
    /// Enough to look an ordinary rule over for faults.
    pub const GLANCE: Self = Self { steps: 3_000_000 };
    /// For what is already known to be too large.
    pub const NONE: Self = Self { steps: 0 };
    const MOST_STATES: usize = 1_000_000;
    pub(super) const WORDS_TO_A_STATE: usize = 8;
    const MOST_FRACTION_BITS: usize = 100_000;

    /// For each of the encounters that make up one cell. The larger take far more than the mean,
    /// so each may have a few times its share.
    pub fn shared_among(self, encounters: usize) -> Self {
        const SHARES: usize = 4;
        let sharers = u32::try_from(encounters.div_ceil(SHARES)).unwrap_or(u32::MAX);
        Self {
            steps: self.steps / sharers,
        }
    }

    /// For each cell of a grid, so that a few costly ones do not hold up the whole.
    pub fn for_one_of(self, cells: usize) -> Self {
        const LEAST: u32 = 40_000_000;
        Self {
            steps: self.shared_among(cells).steps.max(LEAST).min(self.steps),
        }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
        let steps = u32::try_from(steps).unwrap_or(u32::MAX);
        let left = self.steps.checked_sub(steps);
        self.steps = left.ok_or(Unsolved::TooLarge(Limit::Steps))?;
        Ok(())
    }

    pub(super) fn left(self) -> u32 {
        self.steps
    }

    /// Gives way now if this many more steps are expected, and could not be paid for.
    pub(super) fn expect(mut self, steps: u64) -> Result<()> {
        self.spend(usize::try_from(steps).unwrap_or(usize::MAX))
    }

    /// Pays for this many sums and products of weights of about this size.
    pub(super) fn weigh(&mut self, operations: usize, weight: &impl Weight) -> Result<()> {
        if weight.bits() > Self::MOST_FRACTION_BITS {
            return Err(Unsolved::TooLarge(Limit::FractionBits));
        }
        self.spend(operations.saturating_mul(weight.effort()))
    }

    /// Wide cases and long fractions fill memory as many plain cases do.
    pub(super) fn hold_like(cases: usize, values: usize, weight: &impl Weight) -> Result<()> {
        let words = values + weight.bits() / 32;
        Self::hold(cases.saturating_mul(1 + words / Self::WORDS_TO_A_STATE))
    }

    pub(super) fn hold(states: usize) -> Result<()> {
        if states > Self::MOST_STATES {
            return Err(Unsolved::TooLarge(Limit::States));
        }
        Ok(())
    }
}
