//! The page, as the API sees it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::workers::Workers;
use crate::api::{Diagnostic, Shell, Workload};
use crate::error::Error;
use crate::phrase::Control;
use crate::progress::{Executor, Watcher};

/// A page slows down as its tables grow.
const MOST_CELLS: usize = 10_000;

pub struct Page {
    told: Mutex<Vec<Diagnostic>>,
    done: AtomicU64,
    total: AtomicU64,
    on_progress: fn(u64, u64),
    workers: Option<Workers>,
}

impl Page {
    /// `on_progress` is told the units of work that are done, and how many there are.
    pub fn new(on_progress: fn(u64, u64), workers: Option<Workers>) -> Self {
        Self {
            told: Mutex::default(),
            done: AtomicU64::new(0),
            total: AtomicU64::new(0),
            on_progress,
            workers,
        }
    }

    /// The units of work so far.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub fn handed_over(&self) -> Option<&[u8]> {
        self.workers.as_ref()?.handed_over()
    }

    /// The warnings and notes so far.
    pub fn told(&self) -> Vec<Diagnostic> {
        self.told
            .lock()
            .map(|told| told.clone())
            .unwrap_or_default()
    }
}

impl Watcher for Page {
    fn advance(&self, units: u64) {
        let done = self.done.fetch_add(units, Relaxed) + units;
        (self.on_progress)(done, self.total.load(Relaxed));
    }

    // The user stops work by having the worker ended, which needs nothing here.
    fn is_stopped(&self) -> bool {
        self.handed_over().is_some()
    }

    fn executor(&self) -> Option<&dyn Executor> {
        Some(self.workers.as_ref()?)
    }
}

impl Shell for Page {
    fn tell(&self, message: Error) {
        if let Ok(mut told) = self.told.lock() {
            told.push(diagnostic(&message));
        }
    }

    fn expect(&self, workload: Workload) {
        let units = workload
            .units_per_cell
            .saturating_mul(workload.cells as u64);
        self.total.fetch_add(units, Relaxed);
    }

    fn most_cells(&self) -> usize {
        MOST_CELLS
    }
}

pub fn diagnostic(message: &Error) -> Diagnostic {
    Diagnostic::of(message, as_label)
}

/// A control goes by the label of its box.
fn as_label(control: &Control) -> String {
    let label = match control.name.as_str() {
        "level" => "Levels",
        "hd" => "Hit Dice",
        "turn" => "Turn numbers",
        "count" => "Number",
        "fight" => "Fight lasts",
        "bestiary" | "creature" => "Creatures",
        "column" => "Columns",
        "where" => "Only rows where",
        "against" => "Against",
        "metric" | "of" => "Measure",
        "dice" => "Your own dice",
        "vary" => "Try",
        "aim" | "to" => "Goal",
        "font" => "Your own font",
        "group-by" => "Group by",
        "stats" => "Columns of your list to print",
        "cells" => "Show",
        "example-level" => "Example’s level",
        "example-creature" => "Example’s creature",
        "example-dice" => "Example’s dice",
        other => other,
    };
    match &control.value {
        Some(value) => format!("“{label}” set to `{value}`"),
        None => format!("“{label}”"),
    }
}
