//! Sums over creatures that remember nothing, so that only their number matters.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::smallvec;

use super::Solver;
use crate::encounter::Id;
use crate::exact::budget::{Budget, Result};
use crate::exact::cases::{CaseRow, Cases, STEPS_TO_MERGE, certain, fault_among, is_fault, merge};
use crate::exact::dice::ValueWeights;
use crate::exact::plan::Crowd;
use crate::exact::weight::Weight;

/// What one creature adds, by the running sums that it reads.
type Adds<W> = IndexMap<CaseRow, Cases<W>, FxBuildHasher>;

impl<W: Weight> Solver<'_, W> {
    /// Takes the creatures one at a time.
    pub(super) fn crowd(
        &mut self,
        id: Id,
        crowd: &Crowd,
        times: i64,
    ) -> Result<Rc<ValueWeights<W>>> {
        let key = (id, self.shared_values(crowd));
        if let Some(spread) = self.crowds.get(&key).and_then(|known| known.get(&times)) {
            return Ok(spread.clone());
        }
        let mut known = self.crowds.remove(&key).unwrap_or_default();
        // Asked for a second number of creatures, it will be asked for the rest.
        let store_all = !known.is_empty();
        let mut one_more = Adds::default();
        let mut sums = certain::<W>(smallvec![0; crowd.outputs.len()]);
        for tried in 0..=times {
            if tried == times || store_all {
                let spread = sums
                    .iter()
                    .map(|(row, weight)| (self.place_of(row), weight.clone()))
                    .collect();
                known.insert(tried, self.store(spread)?);
            }
            if tried < times {
                sums = self.next_creature(crowd, &sums, &mut one_more)?;
            }
        }
        let spread = known[&times].clone();
        self.crowds.insert(key, known);
        Ok(spread)
    }

    fn next_creature(
        &mut self,
        crowd: &Crowd,
        sums: &Cases<W>,
        known: &mut Adds<W>,
    ) -> Result<Cases<W>> {
        let mut next = Cases::with_capacity_and_hasher(sums.len() + 2, FxBuildHasher);
        let mut last = None;
        for (so_far, weight) in sums {
            if is_fault(so_far[0]) {
                merge(&mut next, so_far.clone(), weight)?;
                continue;
            }
            let key: CaseRow = crowd.sums_read.iter().map(|&sum| so_far[sum]).collect();
            let at = match last {
                Some(at) if key.is_empty() => at,
                _ => self.learn_adds(crowd, so_far, key, known)?,
            };
            last = Some(at);
            let ways = &known[at];
            (self.budget).spend(ways.len() * (2 * STEPS_TO_MERGE + so_far.len() / 4))?;
            self.budget.weigh(2 * ways.len(), weight)?;
            for (adds, chance) in ways {
                let mut row = CaseRow::from_slice(so_far);
                match fault_among(adds) {
                    Some(fault) => row = smallvec![fault],
                    None => (row.iter_mut().zip(adds)).for_each(|(sum, add)| *sum += add),
                }
                merge(&mut next, row, &weight.times(chance))?;
            }
        }
        Ok(next)
    }

    /// Gives the place in `known` of what a creature adds to these sums.
    fn learn_adds(
        &mut self,
        crowd: &Crowd,
        so_far: &CaseRow,
        key: CaseRow,
        known: &mut Adds<W>,
    ) -> Result<usize> {
        if let Some(at) = known.get_index_of(&key) {
            return Ok(at);
        }
        self.so_far = so_far.clone();
        let adds = self.one_creature(crowd)?;
        let cases = known.len().saturating_mul(adds.len());
        Budget::hold_like(cases, crowd.outputs.len(), &adds[0])?;
        Ok(known.insert_full(key, adds).0)
    }
}
