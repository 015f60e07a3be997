//! Standard error: notes, warnings and progress.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::study::options::Options;
use crate::study::sweep::Progress;
use crate::text::printable;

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

/// Text that goes to a file or a pipe is not wrapped, unless `COLUMNS` asks.
pub fn width(is_stdout: bool) -> usize {
    let asked = std::env::var("COLUMNS")
        .ok()
        .and_then(|it| it.parse().ok())
        .filter(|&columns| is_stdout && columns > 0);
    asked.unwrap_or_else(|| {
        if is_stdout && std::io::stdout().is_terminal() {
            textwrap::termwidth()
        } else {
            usize::MAX
        }
    })
}

/// Does some work on this many cells under a progress bar, and says early if it will be long.
pub fn watch<T>(cells: usize, options: &Options, work: impl FnOnce(Progress) -> T) -> T {
    const TICK: Duration = Duration::from_millis(250);
    const LONG: Duration = Duration::from_secs(180);
    let total = cells as f64 * options.work() as f64;
    // What the threads have in hand but have not yet reported, so that the estimate errs low.
    let in_hand = (options.work().min(1 << 17) * rayon::current_num_threads() as u64) as f64;
    let (done, start) = (&AtomicU64::new(0), Instant::now());
    let (finished, waiting) = mpsc::channel::<()>();
    let watcher = move || {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
        let bar = ProgressBar::new(10_000)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let mut has_warned = false;
        while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let done = done.load(Relaxed) as f64;
            bar.set_position((done / total * 10_000.0) as u64);
            let whole = Duration::try_from_secs_f64(
                start.elapsed().as_secs_f64() * total / (done + in_hand),
            );
            let whole = whole.unwrap_or(Duration::MAX);
            if whole > LONG
                && start.elapsed() > TICK * 3 / 2
                && !std::mem::replace(&mut has_warned, true)
            {
                bar.suspend(|| {
                    note(format!(
                        "this run will take about {}, or more. {}",
                        HumanDuration(whole),
                        remedy(options)
                    ))
                });
            }
        }
        bar.finish_and_clear();
    };
    std::thread::scope(|scope| {
        // The work matters more than the watching.
        _ = std::thread::Builder::new().spawn_scoped(scope, watcher);
        let _until_the_work_ends = finished;
        work(&|more| _ = done.fetch_add(more, Relaxed))
    })
}

fn remedy(options: &Options) -> &'static str {
    match options.always_simulates() {
        true => {
            "Fewer --trials, fewer cells, or only one --engine (exact or simulate) would shorten it."
        }
        false => "Fewer cells, fewer creatures, or --engine simulate would shorten it.",
    }
}
