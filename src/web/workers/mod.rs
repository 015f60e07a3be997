//! The page's executor. It remembers sweeps, and shares long ones among workers that have no
//! memory in common, and hear nothing while busy. The other half is the page's `workers.ts`.
//!
//! Every worker is asked the same question. The leader starts alone. When a sweep turns out to be
//! long, it hands over the cells that it has, and stops. Each helper then works out its share of
//! the rest, and hands that over. The leader starts again with all that was found, and itself works
//! out any cell that is still missing.

mod cache;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use indexmap::IndexSet;

use crate::error::{Error, Result};
use crate::progress::{Executor, Job, PackedCell, Progress, SweepId};
pub use cache::Cache;

/// How long a sweep is watched before its pace is believed. New code starts slowly.
const FIRST_PATIENCE_MS: f64 = 250.0;
const LATER_PATIENCE_MS: f64 = 25.0;
/// About what it takes to start the helpers, and to pass their findings on.
const MUSTER_MS: f64 = 200.0;

/// Some cells of one sweep, by their places in it.
type Found = BTreeMap<usize, PackedCell>;

/// One worker's view of them all, for the length of one call.
pub struct Workers {
    helpers: usize,
    /// Which helper this is, unless it is the leader.
    helper: Option<usize>,
    /// All that any worker has handed over for this question.
    found: HashMap<SweepId, Found>,
    /// The sweep that was handed over last, which is the one that helpers are called to.
    shared: Option<SweepId>,
    cache: Cache,
    /// The sweeps that this call has finished.
    finished: Mutex<IndexSet<SweepId>>,
    /// In milliseconds.
    now: fn() -> f64,
    began: f64,
    handed_over: OnceLock<Vec<u8>>,
}

impl Workers {
    /// `handed_over` is all that the workers have handed over, joined end to end.
    pub fn new(
        helpers: usize,
        helper: Option<usize>,
        handed_over: &[u8],
        cache: Cache,
        now: fn() -> f64,
    ) -> Self {
        let began = now();
        let mut found: HashMap<SweepId, Found> = HashMap::new();
        let mut shared = None;
        let mut rest = handed_over;
        while let Ok(((id, cells), more)) = postcard::take_from_bytes::<(SweepId, Found)>(rest) {
            found.entry(id).or_default().extend(cells);
            shared = Some(id);
            rest = more;
        }
        Self {
            helpers,
            helper,
            found,
            shared,
            cache,
            finished: Mutex::default(),
            now,
            began,
            handed_over: OnceLock::new(),
        }
    }

    /// Once there is something here, this worker's answer is not wanted.
    pub fn handed_over(&self) -> Option<&[u8]> {
        self.handed_over.get().map(Vec::as_slice)
    }

    /// All of a job's cells, unless this worker hands over and stops.
    fn complete(&self, job: &Job, mut cells: Found) -> Result<Vec<PackedCell>> {
        let mut missing = Vec::from_iter((0..job.cells.len()).filter(|at| !cells.contains_key(at)));
        let work = |at| (job.work)(job.cells.start + at).map(|cell| (at, cell));

        if self.helper.is_some() && self.shared == Some(job.id) {
            missing.retain(|&at| Some(self.helper_for(at)) == self.helper);
            // A cell that fails is left to the leader, which knows whether it is the first.
            let share = missing.into_iter().map_while(|at| work(at).ok());
            return Err(self.hand_over([(job.id, share.collect())]));
        }

        let may_hand_over = self.helper.is_none() && !self.found.contains_key(&job.id);
        let began = (self.now)();
        for (done, &at) in (1..).zip(&missing) {
            cells.extend([work(at)?]);
            if may_hand_over && self.would_gain(began, done, missing.len() - done) {
                return Err(self.hand_over(self.earlier().into_iter().chain([(job.id, cells)])));
            }
        }
        Ok(cells.into_values().collect())
    }

    /// Each deal starts one helper further on, so that none gets all the dear cells of a column.
    fn helper_for(&self, at: usize) -> usize {
        (at + at / self.helpers) % self.helpers
    }

    /// Whether help with the cells that are left would save more time than it costs.
    fn would_gain(&self, sweep_began: f64, done: usize, left: usize) -> bool {
        let spent = (self.now)() - sweep_began;
        let patience = match self.found.is_empty() {
            true => FIRST_PATIENCE_MS,
            false => LATER_PATIENCE_MS,
        };
        let spared_cells = left - left.div_ceil(self.helpers);
        let saved = spent / done as f64 * spared_cells as f64;
        // At worst the helpers, and then the leader, must do again all that came before this sweep.
        let cost = MUSTER_MS + 2.0 * (sweep_began - self.began);
        spent >= patience && saved > cost
    }

    /// The sweeps that helpers will meet on their way, and that they have not been given.
    fn earlier(&self) -> Vec<(SweepId, Found)> {
        let finished = self.finished.lock().unwrap_or_else(PoisonError::into_inner);
        let lacking = finished.iter().filter_map(|&id| {
            let mut cells = self.cached(id)?;
            if let Some(found) = self.found.get(&id) {
                cells.retain(|at, _| !found.contains_key(at));
            }
            Some((id, cells))
        });
        lacking.collect()
    }

    fn cached(&self, id: SweepId) -> Option<Found> {
        Some(self.cache.get(id)?.into_iter().enumerate().collect())
    }

    fn hand_over(&self, sweeps: impl IntoIterator<Item = (SweepId, Found)>) -> Error {
        let pack = |sweep| postcard::to_allocvec(&sweep).expect("plain data can be packed");
        self.handed_over
            .get_or_init(|| sweeps.into_iter().flat_map(pack).collect());
        Error::stopped()
    }
}

impl Executor for Workers {
    fn run(&self, job: &Job, progress: Progress) -> Result<Vec<PackedCell>> {
        let handed = || self.found.get(&job.id).cloned();
        let known = self.cached(job.id).or_else(handed).unwrap_or_default();
        progress.advance(job.units.saturating_mul(known.len() as u64))?;
        let cells = self.complete(job, known)?;
        // A helper lives only for a few seconds, and is given all that it needs.
        if self.helper.is_none() {
            self.cache.insert(job.id, &cells);
            let mut finished = self.finished.lock().unwrap_or_else(PoisonError::into_inner);
            finished.insert(job.id);
        }
        Ok(cells)
    }
}
