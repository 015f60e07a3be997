//! How a shell takes charge of a sweep's cells, to remember them or to share them among workers.

use std::ops::Range;

use super::Progress;
use crate::error::Result;

/// A hash of all that decides a sweep's results: the rule, the cells and the options.
pub type SweepId = u128;

/// One cell's result, packed so that it can be kept or sent.
pub type PackedCell = Vec<u8>;

/// A sweep's cells, on offer.
pub struct Job<'a> {
    pub id: SweepId,
    pub cells: Range<usize>,
    /// The progress that each cell makes.
    pub units: u64,
    /// Works one cell out, and tells of its progress.
    pub work: &'a dyn Fn(usize) -> Result<PackedCell>,
}

pub trait Executor {
    /// Every cell of the job in order, or the error of the first that fails. A cell may come from
    /// any job with the same id, and then the executor tells of its progress.
    fn run(&self, job: &Job, progress: Progress) -> Result<Vec<PackedCell>>;
}
