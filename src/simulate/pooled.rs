//! Trials of several encounters, taken as one sample.

use rayon::prelude::*;

use super::observed::Observed;
use super::tally::Tally;
use super::{Seed, Simulation};
use crate::encounter::Encounter;
use crate::error::Result;
use crate::metric::Estimate;
use crate::progress::Progress;

impl Simulation {
    /// An estimate for each measure, over so many trials of each encounter. The trials must have
    /// been dealt out at random, and the encounters must have like measures.
    pub fn run_pooled(
        &self,
        dealt: &[(&Encounter, u64)],
        progress: Progress,
    ) -> Result<Vec<Estimate>> {
        let observe = |&(encounter, trials): &(&Encounter, u64)| {
            let measures = &encounter.measures;
            let mut tally = Tally::for_measures(measures);
            // One that never came up still bounds what a trial could have given.
            if trials > 0 {
                tally = Self { trials, ..*self }.fill(tally, encounter, progress)?;
            }
            let observed = measures
                .iter()
                .map(|measure| tally.observed(measure, encounter));
            Ok(observed.collect())
        };
        let parts: Vec<Vec<Observed>> = dealt.par_iter().map(observe).collect::<Result<_>>()?;
        let estimate = |measure: usize| {
            let pooled = parts
                .iter()
                .map(|part| part[measure])
                .reduce(Observed::pool);
            pooled.expect("there is an encounter").estimate()
        };
        Ok((0..parts[0].len()).map(estimate).collect())
    }
}

impl Seed {
    /// For one of the rolls that deal trials out among encounters.
    pub fn for_numbers_appearing(self, roll: u64) -> u64 {
        self.part(u64::MAX - 1).part(roll).0 as u64
    }
}
