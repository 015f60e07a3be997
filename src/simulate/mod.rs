//! The simulator: rolls encounters on every core, and tallies them in whole numbers.

mod columns;
mod interval;
mod observed;
mod pace;
mod pooled;
mod seed;
mod tally;
mod trial;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use columns::Vectors;
pub use interval::{chance, could_be, likely_range, trials_for};
pub use seed::Seed;
pub use tally::mean_of_hits;
pub use trial::{DiceSource, Rolled, Trial};

use crate::encounter::{Encounter, Quantity};
use crate::error::Result;
use crate::metric::Estimate;
use crate::progress::Progress;
use columns::Programs;
use pace::Pace;
use tally::Tally;

/// Trials run in tasks of this size, each with its own generators, so that a result does not
/// depend on which thread ran what.
const TASK: u64 = 1 << 17;

#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    pub trials: u64,
    pub seed: u64,
    /// `None` runs the one-trial interpreter, even where the column program could serve.
    pub vectors: Option<Vectors>,
}

impl Simulation {
    /// An estimate for each of the encounter's measures.
    pub fn run(&self, encounter: &Encounter, progress: Progress) -> Result<Vec<Estimate>> {
        let measures = &encounter.measures;
        let tally = self.fill(Tally::for_measures(measures), encounter, progress)?;
        let estimate = |measure| tally.observed(measure, encounter).estimate();
        Ok(measures.iter().map(estimate).collect())
    }

    /// How many trials gave each value of a quantity. They are the same trials as `run`'s.
    pub fn spread(
        &self,
        encounter: &Encounter,
        quantity: Quantity,
        progress: Progress,
    ) -> Result<BTreeMap<i64, u64>> {
        let tally = self.fill(Tally::for_spread(quantity), encounter, progress)?;
        Ok(tally.spread.into_iter().flatten().collect())
    }

    fn fill(&self, empty: Tally, encounter: &Encounter, progress: Progress) -> Result<Tally> {
        if encounter.limit == Some(0) {
            progress.advance(self.trials)?;
            return Ok(empty.of_no_attempts(self.trials));
        }
        let programs = self
            .vectors
            .and_then(|vectors| Programs::compile(encounter, &empty.quantities, vectors));
        let run = |seed, trials, tally: &mut Tally| {
            let mut pace = Pace::new(encounter, progress);
            match &programs {
                Some(programs) => programs.run(seed, trials, tally, &mut pace)?,
                None => trial::run(encounter, seed, trials, tally, &mut pace)?,
            }
            pace.report()
        };
        self.tasks(encounter, || empty.clone(), Tally::merge, run)
    }

    /// Runs every task into a sum.
    pub fn tasks<T: Send>(
        &self,
        encounter: &Encounter,
        empty: impl Fn() -> T + Sync + Send,
        merge: impl Fn(T, T) -> T + Sync + Send,
        run: impl Fn(Seed, u64, &mut T) -> Result<()> + Sync + Send,
    ) -> Result<T> {
        let seed = Seed::of(self.seed, encounter);
        let add = |mut sum, task: u32| {
            let task = u64::from(task);
            let trials = TASK.min(self.trials - task * TASK);
            run(seed.part(task), trials, &mut sum).map(|()| sum)
        };
        let tasks = u32::try_from(self.trials.div_ceil(TASK)).expect("trials are limited");
        // Short runs of tasks let an idle thread take over from one that the system holds up.
        (0..tasks)
            .into_par_iter()
            .with_max_len(16)
            .try_fold(&empty, add)
            .try_reduce(&empty, |a, b| Ok(merge(a, b)))
    }
}

/// Whether the column program can run this encounter, and in lanes of how many bits.
#[cfg(test)]
pub fn lane_bits(encounter: &Encounter) -> Option<u32> {
    let quantities = Tally::for_measures(&encounter.measures).quantities;
    let programs = Programs::compile(encounter, &quantities, Vectors::PORTABLE)?;
    Some(programs.lane_bits)
}

/// Whether some trials come out the same in wider lanes than they need, where less can wrap.
#[cfg(test)]
pub fn is_same_in_wider_lanes(encounter: &Encounter, trials: u64) -> bool {
    let empty = Tally::for_measures(&encounter.measures);
    let Some(mut programs) = Programs::compile(encounter, &empty.quantities, Vectors::best())
    else {
        return true;
    };
    let run = |programs: &Programs| {
        let mut tally = empty.clone();
        let mut pace = Pace::new(encounter, Progress::UNWATCHED);
        let ran = programs.run(Seed(1), trials, &mut tally, &mut pace);
        ran.ok().map(|()| tally)
    };
    let narrowest = run(&programs);
    [i16::BITS, i64::BITS].into_iter().all(|bits| {
        programs.lane_bits = programs.lane_bits.max(bits);
        run(&programs) == narrowest
    })
}
