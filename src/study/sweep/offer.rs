//! Offers a sweep's cells to a shell's executor.

use std::hash::Hash;
use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use crate::error::Result;
use crate::progress::{Executor, Job, Progress, SweepId};
use crate::rule::Rule;
use crate::simulate::Simulation;
use crate::study::cell_result::CellResult;
use crate::study::cells::Cells;
use crate::study::options::Options;

pub struct SweepOffer<'a> {
    pub rule: &'a Rule,
    pub cells: &'a Cells,
    pub range: Range<usize>,
    pub options: &'a Options,
}

impl SweepOffer<'_> {
    /// What `run` gives for the whole range, however the executor comes by it.
    pub fn to(
        &self,
        executor: &dyn Executor,
        run: impl Fn(Range<usize>) -> Result<Vec<CellResult>>,
        progress: Progress,
    ) -> Result<Vec<CellResult>> {
        let pack = |result| postcard::to_allocvec(&result).expect("plain data can be packed");
        let unpack = |bytes: Vec<u8>| postcard::from_bytes(&bytes).expect("it was packed here");
        let job = Job {
            id: self.id(),
            cells: self.range.clone(),
            units: self.options.work(),
            work: &|cell| Ok(pack(run(cell..cell + 1)?.remove(0))),
        };
        let packed = executor.run(&job, progress)?;
        Ok(packed.into_iter().map(unpack).collect())
    }

    fn id(&self) -> SweepId {
        // Every field is named, so that a new one cannot be forgotten.
        let Options {
            engine,
            simulation:
                Simulation {
                    trials,
                    seed,
                    vectors,
                },
            metrics,
            fractions,
            budget,
            shares_budget,
            checks_like_cells,
        } = self.options;
        let mut hasher = Xxh3::new();
        self.rule.hash_texts(&mut hasher);
        (self.cells, &self.range).hash(&mut hasher);
        (engine, metrics, fractions, budget).hash(&mut hasher);
        (shares_budget, checks_like_cells).hash(&mut hasher);
        (trials, seed, vectors.is_some()).hash(&mut hasher);
        hasher.digest128()
    }
}
