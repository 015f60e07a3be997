//! The exact engine: distributions of dice, and the encounter as a Markov chain.

mod attempt;
mod chain;
mod dice;
mod plan;
mod weight;

use std::collections::BTreeMap;

use crate::encounter::{Encounter, Term};
use crate::error::Error;
use crate::metric::Exact;
use attempt::Solver;
use chain::Chain;
use plan::Plan;
use weight::{Counts, Weight, Wide};

/// Why there is no exact answer.
#[derive(Debug)]
pub enum Unsolved {
    /// The part of the budget that it would pass.
    TooLarge(&'static str),
    Fault(Error),
}

type Result<T> = std::result::Result<T, Unsolved>;

/// The work that one cell may take.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    steps: u64,
}

impl Budget {
    /// A few seconds' worth.
    pub const FULL: Self = Self { steps: 600_000_000 };
    /// Enough to look an ordinary rule over for faults.
    pub const GLANCE: Self = Self { steps: 3_000_000 };
    const MOST_STATES: usize = 1_000_000;
    const WORDS_TO_A_STATE: usize = 8;
    const MOST_FRACTION_BITS: usize = 100_000;

    fn spend(&mut self, steps: usize) -> Result<()> {
        let left = self.steps.checked_sub(steps as u64);
        self.steps = left.ok_or(Unsolved::TooLarge("600 million steps"))?;
        Ok(())
    }

    /// Pays for this many sums and products of weights of about this size.
    fn weigh(&mut self, operations: usize, weight: &impl Weight) -> Result<()> {
        if weight.bits() > Self::MOST_FRACTION_BITS {
            return Err(Unsolved::TooLarge("fractions of 100,000 bits"));
        }
        self.spend(operations.saturating_mul(weight.effort()))
    }

    /// Wide cases and long fractions fill memory as many plain cases do.
    fn hold_like(cases: usize, values: usize, weight: &impl Weight) -> Result<()> {
        Self::hold(cases * (1 + (values + weight.bits() / 32) / Self::WORDS_TO_A_STATE))
    }

    fn hold(states: usize) -> Result<()> {
        (states <= Self::MOST_STATES)
            .then_some(())
            .ok_or(Unsolved::TooLarge("1,000,000 states"))
    }
}

/// The standard metrics, then the named results.
pub fn solve(encounter: &Encounter, fractions: bool, budget: Budget) -> Result<Vec<Exact>> {
    fn metrics<W: Weight>(encounter: &Encounter, budget: Budget) -> Result<Vec<Exact>> {
        Ok(Chain::<W>::run(encounter, false, budget)?.metrics())
    }
    if fractions {
        metrics::<Counts>(encounter, budget)
    } else {
        metrics::<Wide>(encounter, budget)
    }
}

/// The chance of removing each number of creatures.
pub fn histogram(encounter: &Encounter) -> Result<BTreeMap<i64, Exact>> {
    Ok(Chain::<Wide>::run(encounter, true, Budget::FULL)?.histogram())
}

/// One of the values that something can take in an attempt.
pub struct Case<K> {
    pub value: K,
    pub chance: Exact,
    /// The chance of this value or a later one.
    pub at_least: Exact,
}

/// One attempt of an encounter, from a known state.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub encounter: &'a Encounter,
    pub attempt: i64,
    pub slots: &'a [i64],
}

impl Moment<'_> {
    /// The distribution of what `key` makes of some terms, in rising order.
    pub fn cases<K: Ord>(
        self,
        terms: &[Term],
        fractions: bool,
        key: impl Fn(&[i64]) -> K,
    ) -> Result<Vec<Case<K>>> {
        if fractions {
            self.weigh::<Counts, K>(terms, key)
        } else {
            self.weigh::<Wide, K>(terms, key)
        }
    }

    fn weigh<W: Weight, K: Ord>(
        self,
        terms: &[Term],
        key: impl Fn(&[i64]) -> K,
    ) -> Result<Vec<Case<K>>> {
        let plan = Plan::new(&self.encounter.graph, terms)?;
        let mut solver = Solver::<W>::new(&plan, &self.encounter.faults, Budget::FULL)?;
        let mut chances = BTreeMap::<K, W>::new();
        solver.attempt(self.attempt, self.slots, &mut |values, weight| {
            chances
                .entry(key(values))
                .or_insert_with(W::zero)
                .add(weight);
            Budget::hold_like(chances.len(), values.len(), weight)
        })?;
        let (count, mut at_least) = (chances.len(), W::zero());
        let mut cases = Vec::new();
        for (at, (value, chance)) in chances.into_iter().enumerate().rev() {
            at_least.add(&chance);
            solver.budget.weigh(20, &chance)?;
            cases.push(Case {
                value,
                chance: chance.chance(count == 1),
                at_least: at_least.chance(at == 0),
            });
        }
        cases.reverse();
        Ok(cases)
    }
}
