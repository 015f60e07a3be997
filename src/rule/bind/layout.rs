//! Where each thing that an encounter keeps is kept.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::encounter::{Range, Var};

pub const COUNTER: Range = Range::new(-1_000_000, 1_000_000);

/// What a slot of the state holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stored {
    Fresh {
        kind: usize,
    },
    Counter {
        definition: usize,
    },
    Spent {
        kind: usize,
    },
    /// What the kind's creatures remember.
    Roster {
        kind: usize,
    },
    /// In a fight, how many attempts have been made.
    Attempts,
    /// In a fight, whether no more may be.
    Ended,
    /// Of a kind with no roster, those that will come back.
    Away {
        kind: usize,
    },
    /// Those of them that stay away for this many more rounds, the present one included.
    Returning {
        kind: usize,
        rounds: i64,
    },
    /// Or else those of them that come back at the end of this round of the fight.
    Due {
        kind: usize,
        round: i64,
    },
}

/// What one creature remembers. Each starts at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    Standing,
    /// Whether it is a target, from its own outcome until the attempt's.
    Targeted,
    /// Those that are left, or 0 until they are rolled.
    HitPoints,
    Wounds,
    Counter {
        definition: usize,
    },
    /// Whether the counter has been given its starting value.
    Started {
        definition: usize,
    },
    /// The last round of a hold, or 0 if it is under none.
    Held(Hold),
}

/// Being turned or stopped, told apart by what can end it early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hold {
    pub turns: bool,
    /// The outcome whose `until` ends it, by its place among all the rule's outcomes.
    pub until: Option<usize>,
}

/// What is added up over the creatures of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KindSum {
    Destroyed,
    Turned,
    Spent,
    Tried,
    /// By its place among the rule's results.
    Result(usize),
    /// By its place among the outcomes for each creature.
    Outcome(usize),
    /// Fresh creatures, targeted or not.
    Fresh,
    /// Targets that their own outcome left fresh.
    Left,
    /// Targets that their own outcome did not remove.
    Reached,
    /// Targets that no outcome removed.
    Standing,
    /// Those that are now known to stay away for the rest of the fight.
    Gone,
    /// Those that lose this round, but perhaps not all the rest.
    Losing,
    Stopped,
    Back,
    /// Those that are still under a hold after this round.
    Held,
}

impl KindSum {
    /// Whether it only tells a creature its place in line, so that its total is of no use.
    pub fn only_ranks(self) -> bool {
        use KindSum::*;
        matches!(self, Tried | Fresh | Left | Reached | Standing)
    }
}

/// What a rule is found to need only by binding it. It is bound again until that is all there.
#[derive(Clone, Default, PartialEq)]
pub struct StateNeeds {
    /// The definitions of the counters that change. The others are constants.
    pub counters: BTreeSet<usize>,
    /// The kinds whose creatures are followed one by one. The others are only counted.
    pub rosters: BTreeSet<usize>,
    pub wounds: bool,
}

/// Gives each thing a place when it is first asked for, so that nothing unread is kept.
pub struct StateLayout {
    pub provided: StateNeeds,
    pub needed: StateNeeds,
    slots: IndexSet<Stored, FxBuildHasher>,
    sums: IndexSet<KindSum, FxBuildHasher>,
    /// With the kind whose creatures have it.
    memories: Vec<(usize, Memory)>,
}

impl StateLayout {
    /// The engines expect the fresh creatures first, and then the counters that change.
    pub fn new(kinds: usize, needs: StateNeeds) -> Self {
        let fresh = (0..kinds).map(|kind| Stored::Fresh { kind });
        let counters = needs.counters.iter();
        let counters = counters.map(|&definition| Stored::Counter { definition });
        Self {
            slots: fresh.chain(counters).collect(),
            sums: IndexSet::default(),
            memories: Vec::new(),
            needed: needs.clone(),
            provided: needs,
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
    pub fn sum(&mut self, sum: KindSum) -> usize {
        self.sums.insert_full(sum).0
    }

    pub fn is_read(&self, sum: KindSum) -> bool {
        self.sums.contains(&sum)
    }

    pub fn sums(&self) -> usize {
        self.sums.len()
    }

    /// A memory's place among those of each creature of a kind.
    pub fn memory(&mut self, kind: usize, memory: Memory) -> usize {
        self.needed.rosters.insert(kind);
        if !self.memories.contains(&(kind, memory)) {
            self.memories.push((kind, memory));
        }
        let earlier = self.memories(kind).take_while(|&known| known != memory);
        earlier.count()
    }

    pub fn memories(&self, kind: usize) -> impl Iterator<Item = Memory> {
        let of_kind = self
            .memories
            .iter()
            .filter(move |(whose, _)| *whose == kind);
        of_kind.map(|(_, memory)| *memory)
    }
}
