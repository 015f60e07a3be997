//! What the part of a chain that has been walked says of the rest.

use rustc_hash::FxHashSet;

use super::budget::{Budget, Result};
use super::cases::Row;

/// A forecast rests on at least this many states, not counting the first.
const LEAST_SAMPLE: u64 = 32;

/// Gives up on a fight that is plainly too large, long before its budget is spent.
#[derive(Default)]
pub struct Forecast {
    /// The budget after the first state, whose hit points make it unlike the others.
    start: Option<u32>,
    states: u64,
}

impl Forecast {
    /// After each state. A fight is expected to last as many rounds again as it has, if it may.
    pub fn note(
        &mut self,
        budget: Budget,
        waiting: usize,
        round: i64,
        last: Option<i64>,
    ) -> Result<()> {
        let Some(start) = self.start else {
            self.start = Some(budget.left());
            return Ok(());
        };
        self.states += 1;
        if self.states < LEAST_SAMPLE {
            return Ok(());
        }
        let each = u64::from(start - budget.left()) / self.states;
        let rounds = last.map_or(round, |last| (last - round).clamp(1, round));
        budget.expect(each * waiting as u64 * rounds as u64)
    }
}

/// Tells when an encounter with no limit has come round to a state that it was in before.
#[derive(Default)]
pub struct Trail(FxHashSet<Row>);

impl Trail {
    /// So many attempts cannot all have been made from different states, if fewer are known.
    pub fn has_looped(&mut self, attempt: i64, slots: &Row) -> bool {
        self.0.insert(slots.clone());
        attempt > self.0.len() as i64
    }
}
