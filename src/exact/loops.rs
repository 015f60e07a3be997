//! Encounters that can come round to the same state, as when a priest tries until it works.
//!
//! Each state's moves are rewritten to run straight to states that are still to be visited, with
//! all the attempts on the way counted in. So a state is still visited only once. This is Gaussian
//! elimination with no subtraction (Grassmann, Taksar and Heyman, 1985).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::budget::{Budget, Limit, Result, Unsolved};
use super::cases::{CaseRow, Cases, STEPS_TO_MERGE, merge};
use super::weight::Weight;
use crate::encounter::endless;

/// There is no last value to a distribution that every time round adds to.
pub const NO_END: Unsolved = Unsolved::TooLarge(Limit::Attempts);

/// What follows from being in one state.
#[derive(Clone)]
pub struct Onward<W> {
    /// The mean that is added to each averaged quantity.
    pub added: SmallVec<[W; 8]>,
    /// What is added to the carried one, followed by the next slots unless the encounter is over.
    pub moves: Cases<W>,
}

pub struct Loops<W> {
    /// The states that have been visited, by their slots. They all have the same fresh creatures.
    visited: IndexMap<CaseRow, Onward<W>, FxBuildHasher>,
    fresh: i64,
    stored: usize,
}

impl<W: Weight> Loops<W> {
    pub fn new() -> Self {
        Self {
            visited: IndexMap::default(),
            fresh: 0,
            stored: 0,
        }
    }

    pub fn straighten(
        &mut self,
        slots: &CaseRow,
        fresh: i64,
        onward: &mut Onward<W>,
        budget: &mut Budget,
    ) -> Result<()> {
        // Fresh creatures never grow in number, so no move leads back to a state with more.
        if fresh != self.fresh {
            *self = Self {
                fresh,
                ..Self::new()
            };
        }
        let visited = |step: &CaseRow| self.visited.get_index_of(&step[1..]);
        while let Some(earliest) = onward.moves.keys().filter_map(visited).min() {
            let (slots, beyond) = self.visited.get_index(earliest).expect("just found");
            let chance = onward.take_moves_to(slots)?;
            let work = onward.moves.len() + beyond.moves.len();
            budget.spend(work.saturating_mul(2 * STEPS_TO_MERGE))?;
            budget.weigh(2 * work, &chance)?;
            for (added, more) in onward.added.iter_mut().zip(&beyond.added) {
                added.add(&chance.times(more));
            }
            for (step, weight) in &beyond.moves {
                merge(&mut onward.moves, step.clone(), &chance.times(weight))?;
            }
        }
        if !onward.take_moves_to(slots)?.is_zero() {
            let leaves = W::total(onward.moves.values());
            if leaves.is_zero() {
                return Err(Unsolved::Fault(endless()));
            }
            for weight in onward.added.iter_mut().chain(onward.moves.values_mut()) {
                *weight = weight.over(&leaves);
            }
        }
        self.stored += onward.moves.len();
        Budget::hold_like(self.stored, slots.len(), &onward.moves[0])?;
        self.visited.insert(slots.clone(), onward.clone());
        Ok(())
    }
}

impl<W: Weight> Onward<W> {
    /// Removes them, and gives their chance.
    fn take_moves_to(&mut self, slots: &CaseRow) -> Result<W> {
        let mut chance = W::zero();
        for (step, weight) in self.moves.extract_if(.., |step, _| step[1..] == slots[..]) {
            if step[0] > 0 {
                return Err(NO_END);
            }
            chance.add(&weight);
        }
        Ok(chance)
    }
}
