//! Standard error: notes, warnings and progress.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::api::{Shell, Workload};
use crate::error::Error;
use crate::progress::Watcher;
use crate::text::printable;

const TICK: Duration = Duration::from_millis(250);
/// About how many units a thread may have under way, and so not yet have told of, in slow work.
const UNITS_IN_HAND: u64 = 1 << 11;
const LONG_RUN: Duration = Duration::from_secs(180);
/// Cells differ greatly in cost, and the first pay for solving what later ones share. So nothing is
/// foretold until so many trials have outweighed that, or so long has passed.
const FAIR_SAMPLE: (f64, Duration) = (5e7, Duration::from_secs(10));
const BAR_STEPS: u64 = 10_000;

/// A closed standard error is no reason to stop.
pub fn say(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}

pub fn note(text: impl AsRef<str>) {
    say(format_args!("note: {}", printable(text.as_ref())));
}

pub fn warn(text: impl AsRef<str>) {
    say(format_args!("warning: {}", printable(text.as_ref())));
}

/// Text that goes to a pipe is not wrapped, unless `COLUMNS` asks.
pub fn width() -> usize {
    let asked = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok());
    match asked {
        Some(columns @ 1..) => columns,
        _ if std::io::stdout().is_terminal() => textwrap::termwidth(),
        _ => usize::MAX,
    }
}

struct Terminal {
    bar: ProgressBar,
    /// With the time at which it started.
    workload: OnceLock<(Workload, Instant)>,
    done: AtomicU64,
}

/// Does some work under a progress bar, and says early if it will be long.
pub fn watch<T>(work: impl FnOnce(&dyn Shell) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
    let terminal = &Terminal {
        bar: ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is sound")),
        workload: OnceLock::new(),
        done: AtomicU64::new(0),
    };
    let (working, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        // The work matters more than the watching.
        _ = std::thread::Builder::new().spawn_scoped(scope, || terminal.show_progress(ended));
        let _until_the_work_ends = working;
        work(terminal)
    })
}

impl Terminal {
    fn show_progress(&self, ended: Receiver<()>) {
        let mut has_warned = false;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let Some(&(workload, start)) = self.workload.get() else {
                continue;
            };
            let total = workload.cells as f64 * workload.units_per_cell as f64;
            let done = self.done.load(Relaxed) as f64;
            self.bar
                .set_position((done / total * BAR_STEPS as f64) as u64);
            // Counting what the threads have in hand makes the estimate err low.
            let in_hand =
                workload.units_per_cell.min(UNITS_IN_HAND) * rayon::current_num_threads() as u64;
            let whole = start.elapsed().as_secs_f64() * total / (done + in_hand as f64);
            let whole = Duration::try_from_secs_f64(whole).unwrap_or(Duration::MAX);
            let (trials, time) = FAIR_SAMPLE;
            let is_fair = done >= trials || start.elapsed() > time;
            if whole > LONG_RUN && is_fair && start.elapsed() > TICK * 3 / 2 && !has_warned {
                has_warned = true;
                self.bar.suspend(|| note(long_run(whole, workload)));
            }
        }
        self.bar.finish_and_clear();
    }
}

fn long_run(whole: Duration, workload: Workload) -> String {
    let remedy = if workload.simulates {
        "Fewer --trials, fewer cells, or only one --engine (exact or simulate)"
    } else {
        "Fewer cells, fewer creatures, or --engine simulate with few --trials"
    };
    format!(
        "this run will take about {}, or more. {remedy} would shorten it.",
        HumanDuration(whole)
    )
}

impl Watcher for Terminal {
    fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }
}

impl Shell for Terminal {
    fn tell(&self, message: Error) {
        self.bar.suspend(|| say(message));
    }

    fn expect(&self, workload: Workload) {
        _ = self.workload.set((workload, Instant::now()));
    }
}
