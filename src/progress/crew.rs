//! Shares long sweeps among workers that have no memory in common, and hear nothing while busy.
//!
//! Every worker is asked the same question, and so meets the same sweeps in the same order. The
//! leader starts alone. When a sweep turns out to be long, it hands over the cells that it has, and
//! stops. Each helper then works out its share of the rest, and hands that over. The leader starts
//! again with all that was found, and itself works out any cell that is still missing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::Progress;
use crate::error::{Error, Result};

/// How long a sweep is watched before its pace is believed. New code starts slowly.
const FIRST_PATIENCE_MS: f64 = 250.0;
const LATER_PATIENCE_MS: f64 = 25.0;
/// About what it takes to start the helpers, and to pass their findings on.
const MUSTER_MS: f64 = 200.0;

/// One worker's view of the crew, for the length of one call.
pub struct Crew {
    size: usize,
    /// Which helper this is, unless it is the leader.
    helper: Option<usize>,
    known: Vec<Found>,
    /// In milliseconds.
    now: fn() -> f64,
    began: f64,
    sweeps: AtomicUsize,
    handed_over: OnceLock<Vec<u8>>,
}

/// Some cells of one sweep. Packed, these can be joined end to end.
#[derive(Serialize, Deserialize)]
struct Found {
    /// How many sweeps the question has before it.
    sweep: usize,
    /// So that they are never taken for another sweep's.
    name: String,
    cells: Vec<u8>,
}

/// A sweep, as far as a crew needs to know it.
pub struct Task {
    pub name: String,
    pub cells: Range<usize>,
    /// The progress that each cell makes.
    pub units: u64,
}

impl Crew {
    /// `handed_over` is all that any worker has handed over for this question.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn new(size: usize, helper: Option<usize>, handed_over: &[u8], now: fn() -> f64) -> Self {
        let began = now();
        let mut known = Vec::new();
        let mut rest = handed_over;
        while let Ok((found, more)) = postcard::take_from_bytes(rest) {
            known.push(found);
            rest = more;
        }
        Self {
            size,
            helper,
            known,
            now,
            began,
            sweeps: AtomicUsize::new(0),
            handed_over: OnceLock::new(),
        }
    }

    /// Once there is something here, this worker's answer is not wanted.
    pub fn handed_over(&self) -> Option<&[u8]> {
        self.handed_over.get().map(Vec::as_slice)
    }

    /// What `run` gives for all of the task's cells, unless this worker hands over and stops.
    pub fn share<T: Serialize + DeserializeOwned>(
        &self,
        task: &Task,
        progress: Progress,
        run: impl Fn(Range<usize>) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let sweep = self.sweeps.fetch_add(1, Relaxed);
        let mut results = self.known_of(sweep, task);
        progress.advance(task.units.saturating_mul(results.len() as u64))?;
        let mut missing: Vec<usize> = task.cells.clone().collect();
        missing.retain(|cell| !results.contains_key(cell));
        let run_one = |cell: usize| run(cell..cell + 1).map(|mut one| (cell, one.remove(0)));

        let last_shared = self.known.iter().map(|found| found.sweep).max();
        if let Some(helper) = self.helper.filter(|_| last_shared == Some(sweep)) {
            missing.retain(|&cell| self.helper_for(cell) == helper);
            // A cell that fails is left to the leader, which knows whether it is the first.
            let share = missing.into_iter().map_while(|cell| run_one(cell).ok());
            return Err(self.hand_over(sweep, task, &share.collect()));
        }

        let may_hand_over = self.helper.is_none() && last_shared < Some(sweep);
        let began = (self.now)();
        for (done, &cell) in (1..).zip(&missing) {
            results.extend([run_one(cell)?]);
            if may_hand_over && self.would_gain(began, done, missing.len() - done) {
                return Err(self.hand_over(sweep, task, &results));
            }
        }
        Ok(results.into_values().collect())
    }

    fn known_of<T: DeserializeOwned>(&self, sweep: usize, task: &Task) -> BTreeMap<usize, T> {
        let known = self.known.iter();
        known
            .filter(|found| found.sweep == sweep && found.name == task.name)
            .filter_map(|found| postcard::from_bytes::<BTreeMap<usize, T>>(&found.cells).ok())
            .flatten()
            .collect()
    }

    /// Each deal starts one helper further on, so that none gets all the dear cells of a column.
    fn helper_for(&self, cell: usize) -> usize {
        (cell + cell / self.size) % self.size
    }

    /// Whether help with the cells that are left would save more time than it costs.
    fn would_gain(&self, sweep_began: f64, done: usize, left: usize) -> bool {
        let spent = (self.now)() - sweep_began;
        let patience = match self.known.is_empty() {
            true => FIRST_PATIENCE_MS,
            false => LATER_PATIENCE_MS,
        };
        let spared_cells = left - left.div_ceil(self.size);
        let saved = spent / done as f64 * spared_cells as f64;
        // The helpers, and then the leader, must do again all that came before this sweep.
        let cost = MUSTER_MS + 2.0 * (sweep_began - self.began);
        spent >= patience && saved > cost
    }

    fn hand_over<T: Serialize>(
        &self,
        sweep: usize,
        task: &Task,
        cells: &BTreeMap<usize, T>,
    ) -> Error {
        self.handed_over.get_or_init(|| {
            packed(&Found {
                sweep,
                name: task.name.clone(),
                cells: packed(cells),
            })
        });
        Error::stopped()
    }
}

fn packed(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be packed")
}

/// Reads words that are one of the program's own few constants, keeping one copy of each for good.
pub fn constant<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'static str>, D::Error> {
    thread_local! {
        static KEPT: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    let keep = |words: String| {
        KEPT.with_borrow_mut(|kept| {
            let known = kept.iter().copied().find(|known| *known == words);
            known.unwrap_or_else(|| *kept.push_mut(words.leak()))
        })
    };
    Ok(Option::<String>::deserialize(from)?.map(keep))
}
