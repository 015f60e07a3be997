//! The states of a chain that have been reached, and are still to be visited.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::cases::CaseRow;

/// In the order of their visits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChainState {
    /// Always 1, if nothing depends on it.
    pub attempt: i64,
    pub fresh: Reverse<i64>,
    pub slots: CaseRow,
}

/// A state is reached many times, and put in order only once.
#[derive(Default)]
pub struct Waiting<T> {
    brought: FxHashMap<ChainState, T>,
    order: BinaryHeap<Reverse<ChainState>>,
}

impl<T: Default> Waiting<T> {
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// What has been brought to a state so far.
    pub fn at(&mut self, state: ChainState) -> &mut T {
        match self.brought.entry(state) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.order.push(Reverse(new.key().clone()));
                new.insert(T::default())
            }
        }
    }

    pub fn take_first(&mut self) -> Option<(ChainState, T)> {
        let Reverse(state) = self.order.pop()?;
        self.brought.remove_entry(&state)
    }
}
