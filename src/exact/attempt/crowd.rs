//! Sums over creatures that remember nothing, so that only their number matters.

use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::smallvec;

use super::Solver;
use crate::encounter::Id;
use crate::exact::budget::{Budget, Result};
use crate::exact::cases::{CaseRow, Cases, STEPS_TO_MERGE, certain, fault_among, is_fault, merge};
use crate::exact::dice::ValueWeights;
use crate::exact::plan::Crowd;
use crate::exact::weight::Weight;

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
        let mut one_more = FxHashMap::default();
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

    /// `known` is what one creature adds, by the running sums that it reads.
    fn next_creature(
        &mut self,
        crowd: &Crowd,
        sums: &Cases<W>,
        known: &mut FxHashMap<CaseRow, Cases<W>>,
    ) -> Result<Cases<W>> {
        let mut next = Cases::with_capacity_and_hasher(sums.len() + 2, FxBuildHasher);
        for (so_far, weight) in sums {
            if is_fault(so_far[0]) {
                merge(&mut next, so_far.clone(), weight)?;
                continue;
            }
            let key: CaseRow = crowd.sums_read.iter().map(|&sum| so_far[sum]).collect();
            if !known.contains_key(&key) {
                self.so_far = so_far.clone();
                let adds = self.one_creature(crowd)?;
                let cases = known.len().saturating_mul(adds.len());
                Budget::hold_like(cases, crowd.outputs.len(), &adds[0])?;
                known.insert(key.clone(), adds);
            }
            for (adds, chance) in &known[&key] {
                self.budget.spend(2 * STEPS_TO_MERGE + adds.len() / 4)?;
                self.budget.weigh(2, weight)?;
                let summed = so_far.iter().zip(adds).map(|(sum, add)| sum + add);
                let row = match fault_among(adds) {
                    Some(fault) => smallvec![fault],
                    None => summed.collect(),
                };
                merge(&mut next, row, &weight.times(chance))?;
            }
        }
        Ok(next)
    }
}
