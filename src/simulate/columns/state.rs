//! What each trial of a batch takes from one attempt to the next: its slots, and what every
//! creature of every roster remembers.

use super::column::{BLOCK, CHUNK, Column, LaneInput};
use super::lanes::Lane;
use super::packing::MarkedLanes;
use crate::encounter::{Encounter, Node};

/// A batch's late attempts have few trials left, and the longer it is the less that costs. Its
/// slots share this many chunks, so as to stay in cache.
const CHUNKS: usize = 64;
const FEWEST_CHUNKS: usize = 8;
/// Larger rosters get less than a chunk, so as to hold about this many values.
const MOST_VALUES: usize = 1 << 21;

/// One of the things that each creature of a kind remembers.
#[derive(Clone, Copy, Debug)]
pub struct Recollection {
    pub kind: usize,
    pub place: usize,
}

pub struct BatchState<T> {
    /// How many trials are played together.
    pub batch: usize,
    /// Where in the batch the present chunk starts.
    pub start: usize,
    /// A run of `batch` lanes for each slot that is kept.
    slots: Vec<T>,
    /// The same for each kind, creature and place.
    memories: Vec<T>,
    /// For each kind, its first run and how many a creature has.
    kinds: Vec<(usize, usize)>,
}

impl<T: Lane> BatchState<T> {
    pub fn new(encounter: &Encounter, slots_kept: usize) -> Self {
        let mut kinds = Vec::new();
        let mut runs = 0;
        for roster in &encounter.rosters {
            kinds.push((runs, roster.memories));
            runs += roster.creatures * roster.memories;
        }
        // Going through creatures can be slow, and only a trial that has ended shows as progress.
        let graph = &encounter.graph;
        let has_crowds = graph.ids().any(|id| matches!(graph[id], Node::Each(_)));
        let chunks = if has_crowds {
            1
        } else {
            (CHUNKS / encounter.slots.len().max(1)).max(FEWEST_CHUNKS)
        };
        let batch = (MOST_VALUES / runs.max(1) / BLOCK * BLOCK).clamp(BLOCK, chunks * CHUNK);
        Self {
            batch,
            start: 0,
            slots: vec![T::ZERO; slots_kept * batch],
            memories: vec![T::ZERO; runs * batch],
            kinds,
        }
    }

    pub fn forget(&mut self) {
        self.memories.fill(T::ZERO);
    }

    /// One of the kept slots, from the present chunk on.
    pub fn slot(&self, kept: usize) -> LaneInput<'_, T> {
        LaneInput::Each(&self.slots[kept * self.batch + self.start..])
    }

    /// The same, from another place in the batch.
    pub fn slot_from(&mut self, kept: usize, start: usize) -> &mut [T] {
        &mut self.slots[kept * self.batch + start..]
    }

    /// A batch with memories is no longer than a chunk.
    pub fn memory(&mut self, what: Recollection, creature: usize, lanes: usize) -> &mut [T] {
        let (first, places) = self.kinds[what.kind];
        let run = first + creature * places + what.place;
        &mut self.memories[run * self.batch..][..lanes]
    }

    /// Drops the memories of the trials that have ended.
    pub fn close_up(&mut self, lanes: usize, ended: &MarkedLanes, spare: &mut Column<T>) {
        for run in self.memories.chunks_exact_mut(self.batch) {
            spare[..lanes].copy_from_slice(&run[..lanes]);
            ended.pack(run, spare);
        }
    }
}
