//! What the part of a chain that has been walked says of the rest.

use rustc_hash::FxHashSet;

use super::budget::{Budget, Result};
use super::cases::CaseRow;
use crate::encounter::Encounter;

/// A forecast rests on at least this many states, not counting the first. Until they have been
/// visited, it takes the rest of them to cost nothing.
const LEAST_SAMPLE: u64 = 32;

/// Gives up on a fight that is plainly too large, long before its budget is spent.
pub struct Forecast {
    has_few_attempts: bool,
    last_round: Option<i64>,
    /// The budget after the first state, whose hit points make it unlike the others.
    start: Option<u32>,
    states: u64,
}

impl Forecast {
    /// `None` unless there are rounds or rosters, whose states grow in number as they go.
    pub fn of(encounter: &Encounter) -> Option<Self> {
        (encounter.fight.is_some() || encounter.has_rosters()).then(|| Self {
            has_few_attempts: encounter.most_attempts().is_some(),
            last_round: encounter.limit,
            start: None,
            states: 0,
        })
    }

    /// After each state.
    pub fn note(&mut self, budget: Budget, waiting: usize, round: i64) -> Result<()> {
        let Some(start) = self.start else {
            self.start = Some(budget.left());
            return Ok(());
        };
        self.states += 1;
        let each = u64::from(start - budget.left()) / self.states.max(LEAST_SAMPLE);
        let beyond = (waiting as u64).saturating_sub(LEAST_SAMPLE.saturating_sub(self.states));
        budget.expect(each * beyond * self.rounds_to_come(round) as u64)
    }

    /// In rounds as costly as this one. Later ones cost about a third as much, since fewer creatures
    /// are left. Most fights are settled long before they must be, and sooner if attempts run out.
    fn rounds_to_come(&self, round: i64) -> i64 {
        let likely = if self.has_few_attempts {
            round
        } else {
            10 * round
        };
        self.last_round
            .map_or(round, |last| ((last - round) / 3).clamp(1, likely))
    }
}

/// Tells when an encounter with no limit has come round to a state that it was in before.
#[derive(Default)]
pub struct Trail(FxHashSet<CaseRow>);

impl Trail {
    /// So many attempts cannot all have been made from different states, if fewer are known.
    pub fn has_looped(&mut self, attempt: i64, slots: &CaseRow) -> bool {
        self.0.insert(slots.clone());
        attempt > self.0.len() as i64
    }
}
