//! The simulator: rolls encounters on every core, and tallies them in whole numbers.

mod columns;
mod interval;
mod tally;
mod trial;

use std::hash::Hash;

use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

pub use columns::Vectors;
pub use interval::{chance, could_be, likely_range, trials_for};
pub use tally::Tally;
pub use trial::{Dice, Rolled, Trial};

use crate::encounter::Encounter;
use crate::error::Result;
use columns::Programs;

/// Trials run in chunks of this size, each with its own generators, so that a result does not
/// depend on which thread ran what.
const CHUNK: u64 = 1 << 17;

#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    pub trials: u64,
    pub seed: u64,
    /// `None` runs the one-trial interpreter, even where the column program could serve.
    pub vectors: Option<Vectors>,
    /// Whether to count how often each number of creatures is removed.
    pub histogram: bool,
}

/// Where a chunk's generators come from.
#[derive(Clone, Copy)]
pub struct Seed(u128);

impl Seed {
    pub fn of(seed: u64, encounter: &Encounter) -> Self {
        let mut hasher = Xxh3Default::new();
        seed.hash(&mut hasher);
        encounter.fingerprint(&mut hasher);
        Self(hasher.digest128())
    }

    /// An unrelated seed for each number. PCG's own streams and jumps are not unrelated enough.
    pub fn part(self, number: u64) -> Self {
        Self(xxhash_rust::xxh3::xxh3_128_with_seed(
            &self.0.to_le_bytes(),
            number,
        ))
    }

    pub fn generator(self) -> Pcg64Mcg {
        Pcg64Mcg::new(self.0)
    }
}

impl Simulation {
    /// `progress` is told of each chunk's trials.
    pub fn run(&self, encounter: &Encounter, progress: &(dyn Fn(u64) + Sync)) -> Result<Tally> {
        let empty = || Tally::new(encounter, self.histogram);
        if encounter.limit == Some(0) {
            progress(self.trials);
            return Ok(empty().of_no_attempts(self.trials));
        }
        let programs = self
            .vectors
            .and_then(|vectors| Programs::compile(encounter, vectors));
        self.chunks(encounter, empty, Tally::merge, |seed, trials, tally| {
            match &programs {
                Some(programs) => programs.run(seed, trials, tally)?,
                None => trial::run(encounter, seed, trials, tally)?,
            }
            progress(trials);
            Ok(())
        })
    }

    /// Runs every chunk into a sum.
    pub fn chunks<T: Send>(
        &self,
        encounter: &Encounter,
        empty: impl Fn() -> T + Sync + Send,
        merge: impl Fn(T, T) -> T + Sync + Send,
        run: impl Fn(Seed, u64, &mut T) -> Result<()> + Sync + Send,
    ) -> Result<T> {
        let seed = Seed::of(self.seed, encounter);
        let add = |mut sum, chunk: usize| {
            let trials = CHUNK.min(self.trials - chunk as u64 * CHUNK);
            run(seed.part(chunk as u64), trials, &mut sum).map(|()| sum)
        };
        let chunks = (0..self.trials.div_ceil(CHUNK) as usize).into_par_iter();
        // Short runs of chunks let an idle thread take over from one that the system holds up.
        chunks
            .with_max_len(16)
            .try_fold(&empty, add)
            .try_reduce(&empty, |a, b| Ok(merge(a, b)))
    }
}

/// Whether the column program can run this encounter, and in lanes of how many bits.
#[cfg(test)]
pub fn lane_bits(encounter: &Encounter) -> Option<u32> {
    Programs::compile(encounter, Vectors::PORTABLE).map(|programs| programs.lane_bits())
}
