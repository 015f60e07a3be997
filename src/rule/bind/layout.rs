//! Where each thing that an encounter keeps is kept.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::encounter::{Range, Var};

pub const COUNTER: Range = Range::new(-1_000_000, 1_000_000);

/// What a slot of the state holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stored {
    Fresh { kind: usize },
    Counter { definition: usize },
    Spent { kind: usize },
}

/// What is added up over the creatures of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sum {
    Destroyed,
    Turned,
    Spent,
    Tried,
    /// By its place among the rule's results.
    Result(usize),
    /// By its place among the outcomes for each creature.
    Outcome(usize),
}

/// Gives each thing a place when it is first asked for, so that nothing unread is kept.
pub struct Layout {
    slots: IndexSet<Stored, FxBuildHasher>,
    sums: IndexSet<Sum, FxBuildHasher>,
}

impl Layout {
    /// The engines expect the fresh creatures first, and then the counters that change.
    pub fn new(kinds: usize, counters: &[usize]) -> Self {
        let fresh = (0..kinds).map(|kind| Stored::Fresh { kind });
        let counters = counters
            .iter()
            .map(|&definition| Stored::Counter { definition });
        Self {
            slots: fresh.chain(counters).collect(),
            sums: IndexSet::default(),
        }
    }

    pub fn holds(&self, stored: Stored) -> bool {
        self.slots.contains(&stored)
    }

    pub fn slot(&mut self, stored: Stored) -> Var {
        Var::Slot(self.slots.insert_full(stored).0)
    }

    pub fn slots(&self) -> Vec<Stored> {
        self.slots.iter().copied().collect()
    }

    /// A sum's place among those of a crowd.
    pub fn sum(&mut self, sum: Sum) -> usize {
        self.sums.insert_full(sum).0
    }

    pub fn sums(&self) -> usize {
        self.sums.len()
    }
}
