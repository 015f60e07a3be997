//! The sweeps that a worker finished lately, so that a question works out only what has changed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;

use crate::progress::{PackedCell, SweepId};

const MOST_BYTES: usize = 16 << 20;
/// About what it takes to keep a sweep, or a cell, that has nothing in it.
const OVERHEAD_BYTES: usize = 64;

/// A clone is a handle on the same sweeps.
#[derive(Clone, Default)]
pub struct Cache(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// The one that was used last comes last.
    sweeps: IndexMap<SweepId, Vec<PackedCell>>,
    bytes: usize,
}

impl Cache {
    pub fn get(&self, id: SweepId) -> Option<Vec<PackedCell>> {
        let sweeps = &mut self.kept().sweeps;
        let last = sweeps.len().checked_sub(1)?;
        sweeps.move_index(sweeps.get_index_of(&id)?, last);
        Some(sweeps[last].clone())
    }

    pub fn insert(&self, id: SweepId, cells: &[PackedCell]) {
        let mut kept = self.kept();
        let bytes = size(cells);
        if bytes > MOST_BYTES || kept.sweeps.contains_key(&id) {
            return;
        }
        kept.sweeps.insert(id, cells.into());
        kept.bytes += bytes;
        if kept.bytes > MOST_BYTES {
            kept.make_room();
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Kept {
    /// Forgets many at once, since a search brings thousands of small sweeps.
    fn make_room(&mut self) {
        let all_but_newest = self.sweeps.values().take(self.sweeps.len() - 1);
        let mut forgotten = 0;
        for cells in all_but_newest {
            if self.bytes <= MOST_BYTES / 4 * 3 {
                break;
            }
            self.bytes -= size(cells);
            forgotten += 1;
        }
        self.sweeps.drain(..forgotten);
    }
}

fn size(cells: &[PackedCell]) -> usize {
    let each = cells.iter().map(|cell| cell.len() + OVERHEAD_BYTES);
    each.sum::<usize>() + OVERHEAD_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sweeps_that_were_used_longest_ago_make_room() {
        let cache = Cache::default();
        let fifth = [vec![0; MOST_BYTES / 5]];
        for id in 0..4 {
            cache.insert(id, &fifth);
        }
        cache.get(0);
        cache.insert(4, &fifth);
        cache.insert(5, &[vec![0; MOST_BYTES]]);
        let kept = (0..6).filter(|&id| cache.get(id).is_some());
        assert_eq!(Vec::from_iter(kept), [0, 3, 4]);
    }
}
