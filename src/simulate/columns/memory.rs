//! What every creature of every roster remembers, in each trial of a batch.

use super::lanes::{BATCH, BLOCK, Column, Input, Lane};
use super::vectors::Vectors;
use crate::encounter::Roster;

/// Larger rosters get smaller batches, so as to hold about this many values.
const MOST_VALUES: usize = 1 << 21;

/// One of the things that each creature of a kind remembers.
#[derive(Clone, Copy, Debug)]
pub struct Recollection {
    pub kind: usize,
    pub place: usize,
}

pub struct Memory<T> {
    /// How many trials are played at once.
    pub batch: usize,
    /// A run of `batch` lanes for each kind, creature and place.
    values: Vec<T>,
    /// For each kind, its first run and how many a creature has.
    kinds: Vec<(usize, usize)>,
}

impl<T: Lane> Memory<T> {
    pub fn new(rosters: &[Roster]) -> Self {
        let mut kinds = Vec::new();
        let mut runs = 0;
        for roster in rosters {
            kinds.push((runs, roster.memories));
            runs += roster.creatures * roster.memories;
        }
        let batch = (MOST_VALUES / runs.max(1) / BLOCK * BLOCK).clamp(2 * BLOCK, BATCH);
        Self {
            batch,
            values: vec![T::zero(); runs * batch],
            kinds,
        }
    }

    #[inline(always)]
    pub fn forget(&mut self) {
        self.values.fill(T::zero());
    }

    #[inline(always)]
    pub fn lanes(&mut self, what: Recollection, creature: usize, lanes: usize) -> &mut [T] {
        let (first, places) = self.kinds[what.kind];
        let run = first + creature * places + what.place;
        &mut self.values[run * self.batch..][..lanes]
    }

    #[inline(always)]
    pub fn write(&mut self, what: Recollection, creature: usize, lanes: usize, value: Input<T>) {
        let run = self.lanes(what, creature, lanes);
        match value {
            Input::All(value) => run.fill(value),
            Input::Each(column) => run.copy_from_slice(&column[..lanes]),
        }
    }

    /// Closes up the lanes of the trials that have ended.
    #[inline(always)]
    pub fn pack(&mut self, vectors: Vectors, spare: &mut Column<T>, lanes: usize, ended: &[u8]) {
        for run in self.values.chunks_exact_mut(self.batch) {
            T::pack(vectors, spare, &run[..lanes], ended);
            run[..lanes].copy_from_slice(&spare[..lanes]);
        }
    }
}
