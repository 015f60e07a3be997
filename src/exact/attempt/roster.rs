//! Creatures that remember, taken together where they remember the same.
//!
//! A roster is a list of runs: what some creatures remember, and how many they are. Those that are
//! out for good are dropped, and the rest are sorted unless their order matters. A slot holds a
//! roster's place in the list of all that have been seen.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::smallvec;

use super::Solver;
use crate::encounter::{Id, Pass};
use crate::exact::budget::{Budget, Limit, Result, Unsolved};
use crate::exact::cases::{CaseRow, Cases, STEPS_TO_MERGE, certain, fault_among, is_fault, merge};
use crate::exact::dice::ValueWeights;
use crate::exact::plan::Crowd;
use crate::exact::weight::Weight;

const MOST_ROSTERS: usize = 10_000;
const MOST_CASES_IN_PASSES: usize = 100_000;
const TOO_MANY: Unsolved = Unsolved::TooLarge(Limit::Rosters);

pub struct Rosters<W> {
    /// All that a creature has been seen to remember.
    memories: IndexSet<CaseRow, FxBuildHasher>,
    /// Each run is a place in `memories`, and then a number of creatures.
    seen: IndexSet<CaseRow, FxBuildHasher>,
    /// By the node, and by the creature's memory and all else that it reads.
    fates: FxHashMap<(Id, CaseRow), Rc<[CreatureFate<W>]>>,
    /// Recent passes: by the node, and by the roster and all else that they read.
    passes: FxHashMap<(Id, CaseRow), Rc<ValueWeights<W>>>,
    cases_in_passes: usize,
}

/// One way that a pass can go for one creature.
struct CreatureFate<W> {
    /// Or else one value, which is a fault.
    adds: CaseRow,
    /// What it then remembers, unless it is out for good.
    memory: Option<i64>,
    chance: W,
}

/// A pass that is under way. Each of its cases is the sums so far, followed by the runs so far.
struct Going<'a> {
    id: Id,
    crowd: &'a Crowd,
    pass: &'a Pass,
    shared: CaseRow,
    sums: usize,
    is_ordered: bool,
    forgets: bool,
}

impl<W> Default for Rosters<W> {
    fn default() -> Self {
        Self {
            memories: IndexSet::default(),
            // A slot starts at 0, which stands for creatures that nothing has happened to.
            seen: IndexSet::from_iter([smallvec![-1]]),
            fates: FxHashMap::default(),
            passes: FxHashMap::default(),
            cases_in_passes: 0,
        }
    }
}

impl<W: Weight> Rosters<W> {
    fn keep_pass(&mut self, key: (Id, CaseRow), spread: &Rc<ValueWeights<W>>) {
        let size = spread.len() * spread[0].1.effort() + key.1.len();
        self.cases_in_passes += size;
        if self.cases_in_passes > MOST_CASES_IN_PASSES {
            self.passes.clear();
            self.cases_in_passes = size;
        }
        self.passes.insert(key, spread.clone());
    }
}

impl<W: Weight> Solver<'_, W> {
    pub(super) fn go_through(
        &mut self,
        id: Id,
        crowd: &Crowd,
        pass: &Pass,
        before: i64,
    ) -> Result<Rc<ValueWeights<W>>> {
        let roster = self.encounter.rosters[crowd.each.kind];
        let going = Going {
            id,
            crowd,
            pass,
            shared: self.shared_values(crowd),
            sums: crowd.each.adds.len(),
            is_ordered: roster.is_ordered,
            forgets: self.is_last && pass.is_last,
        };
        let mut reads = going.shared.clone();
        reads.extend([before, going.forgets.into()]);
        let key = (id, reads);
        if let Some(spread) = self.rosters.passes.get(&key) {
            return Ok(spread.clone());
        }
        let spread = Rc::new(self.whole_pass(&going, before)?);
        self.rosters.keep_pass(key, &spread);
        Ok(spread)
    }

    fn whole_pass(&mut self, going: &Going, before: i64) -> Result<ValueWeights<W>> {
        let roster = self.encounter.rosters[going.crowd.each.kind];
        let runs: CaseRow = if before == 0 {
            let blank = smallvec![0; roster.memories];
            let (blank, _) = self.rosters.memories.insert_full(blank);
            smallvec![blank as i64, roster.creatures as i64]
        } else {
            self.rosters.seen[before as usize].clone()
        };
        // The first value tells a fault, so there is one even if nothing is summed.
        let mut cases = certain::<W>(smallvec![0; going.sums.max(1)]);
        for &[memory, creatures] in runs.as_chunks().0 {
            self.foresee(going, memory, creatures)?;
            for _ in 0..creatures {
                cases = self.next_of_roster(going, &cases, memory)?;
            }
        }
        let mut spread = Vec::with_capacity(cases.len());
        for (row, weight) in cases {
            spread.push((self.place_of_case(going, row)?, weight));
        }
        Budget::hold_like(self.sums.len(), going.sums, &W::one())?;
        Ok(spread)
    }

    fn place_of_case(&mut self, going: &Going, mut row: CaseRow) -> Result<i64> {
        if !is_fault(row[0]) {
            let runs = row.drain(going.sums.max(1)..).collect();
            let (after, _) = self.rosters.seen.insert_full(runs);
            if after > MOST_ROSTERS {
                return Err(TOO_MANY);
            }
            row.push(after as i64);
        }
        self.budget.spend(3 * STEPS_TO_MERGE)?;
        Ok(self.place_of(&row))
    }

    /// Gives way at once if a run of like creatures can end up in too many ways.
    fn foresee(&mut self, going: &Going, memory: i64, creatures: i64) -> Result<()> {
        if going.forgets || creatures == 1 || !going.crowd.sums_read.is_empty() {
            return Ok(());
        }
        let fates = self.fates(going, memory, &[])?;
        let ends: IndexSet<_, FxBuildHasher> = fates.iter().map(|fate| fate.memory).collect();
        // The ways to share the creatures among the ends, as a binomial coefficient.
        let mut ways = 1;
        for more in 1..ends.len() as i64 {
            ways = ways * (creatures + more) / more;
            if ways > MOST_ROSTERS as i64 {
                return Err(TOO_MANY);
            }
        }
        Ok(())
    }

    fn next_of_roster(&mut self, going: &Going, cases: &Cases<W>, memory: i64) -> Result<Cases<W>> {
        let mut next = Cases::with_capacity_and_hasher(2 * cases.len(), FxBuildHasher);
        let mut known: Option<Rc<[CreatureFate<W>]>> = None;
        for (row, weight) in cases {
            if is_fault(row[0]) {
                merge(&mut next, row.clone(), weight)?;
                continue;
            }
            let fates = match known.take_if(|_| going.crowd.sums_read.is_empty()) {
                Some(same) => same,
                None => self.fates(going, memory, &row[..going.sums])?,
            };
            let fates = known.insert(fates);
            let steps = 3 * STEPS_TO_MERGE + row.len();
            self.budget.spend(fates.len().saturating_mul(steps))?;
            self.budget.weigh(2 * fates.len(), weight)?;
            for fate in fates.iter() {
                let row = going.after(row, fate);
                merge(&mut next, row, &weight.times(&fate.chance))?;
            }
            if next.len() > MOST_ROSTERS {
                return Err(TOO_MANY);
            }
        }
        Ok(next)
    }

    fn fates(
        &mut self,
        going: &Going,
        memory: i64,
        so_far: &[i64],
    ) -> Result<Rc<[CreatureFate<W>]>> {
        let mut reads = going.shared.clone();
        reads.push(memory);
        reads.extend(going.crowd.sums_read.iter().map(|&sum| so_far[sum]));
        let key = (going.id, reads);
        if let Some(fates) = self.rosters.fates.get(&key) {
            return Ok(fates.clone());
        }
        self.so_far = so_far.into();
        self.memory = self.rosters.memories[memory as usize].clone();
        let cases = self.one_creature(going.crowd)?;
        self.stored += cases.len();
        Budget::hold_like(self.stored, going.sums, &cases[0])?;
        let fates: Rc<[CreatureFate<W>]> = cases
            .into_iter()
            .map(|(outputs, chance)| self.fate(going, &outputs, chance))
            .collect();
        self.rosters.fates.insert(key, fates.clone());
        Ok(fates)
    }

    /// `outputs` are the adds, the writes, and whether the creature is kept.
    fn fate(&mut self, going: &Going, outputs: &[i64], chance: W) -> CreatureFate<W> {
        if let Some(fault) = fault_among(outputs) {
            return CreatureFate {
                adds: smallvec![fault],
                memory: None,
                chance,
            };
        }
        let (adds, written) = outputs.split_at(going.sums);
        let is_kept = outputs[outputs.len() - 1] == 1;
        let mut memory = self.memory.clone();
        for (&(place, _), &value) in going.pass.writes.iter().zip(written) {
            memory[place] = value;
        }
        CreatureFate {
            adds: adds.into(),
            memory: is_kept.then(|| self.rosters.memories.insert_full(memory).0 as i64),
            chance,
        }
    }
}

impl Going<'_> {
    /// A case with one creature more.
    fn after<W>(&self, before: &CaseRow, fate: &CreatureFate<W>) -> CaseRow {
        if let Some(fault) = fault_among(&fate.adds) {
            return smallvec![fault];
        }
        let mut row = CaseRow::from_slice(before);
        for (sum, add) in row.iter_mut().zip(&fate.adds) {
            *sum += add;
        }
        let Some(memory) = fate.memory.filter(|_| !self.forgets) else {
            return row;
        };
        let start = self.sums.max(1);
        let runs: &[[i64; 2]] = row[start..].as_chunks().0;
        let found = match runs.last() {
            _ if !self.is_ordered => runs.binary_search_by_key(&memory, |run| run[0]),
            Some(last) if last[0] == memory => Ok(runs.len() - 1),
            _ => Err(runs.len()),
        };
        match found {
            Ok(run) => row[start + 2 * run + 1] += 1,
            Err(run) => row.insert_from_slice(start + 2 * run, &[memory, 1]),
        }
        row
    }
}
