//! Runs the engines over a grid.

#[cfg(feature = "web")]
mod offer;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::axis::AxisName;
use super::cell_result::{CellResult, Measuring};
use super::cells::Cells;
use super::options::{Engine, Options};

use crate::error::{Error, Result};
use crate::metric::{Figure, Metric};
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::rule::Rule;

/// One rule's figures over a grid. It is cheap to clone.
#[derive(Clone)]
pub struct Sweep {
    pub rule: Arc<Rule>,
    pub cells: Cells,
    pub metrics: Vec<Metric>,
    /// The cells that were run.
    pub range: Range<usize>,
    results: Arc<Vec<CellResult>>,
}

/// Works on every core. If any cells fail, the error is the first one's and names it.
pub fn each_cell<T: Send>(
    rule: &Rule,
    cells: &Cells,
    range: Range<usize>,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let failed = AtomicUsize::new(usize::MAX);
    let attempt = |cell| {
        let done = (cell < failed.load(Ordering::Relaxed)).then(|| work(cell))?;
        Some(done.map_err(|error| {
            failed.fetch_min(cell, Ordering::Relaxed);
            error.note(format!(
                "under {} at {}",
                rule.name,
                cells.describe(cell, 0..cells.axes.len())
            ))
        }))
    };
    // Cells differ greatly in cost, so they are handed out a few at a time.
    let done: Vec<_> = range.into_par_iter().with_max_len(8).map(attempt).collect();
    done.into_iter().flatten().collect()
}

/// The axes along which any of these sweeps' figures change. Trials cannot show that two cells
/// are the same, so the exact engine is asked even where its figures are not wanted.
pub fn changing(
    sweeps: &[Sweep],
    metrics: &[Metric],
    options: &Options,
    progress: Progress,
) -> Result<Vec<usize>> {
    if options.engine == Some(Engine::Simulate) {
        let options = options.solving(metrics).glancing();
        let solve =
            |sweep: &Sweep| Sweep::run(&sweep.rule, &sweep.cells, &options, progress.uncounted());
        let solved: Vec<Sweep> = sweeps.iter().map(solve).collect::<Result<_>>()?;
        return changing(&solved, metrics, &options, progress);
    }
    let same = |one, other| {
        let is_same = |sweep: &Sweep, metric| sweep.is_same(one, other, metric);
        (sweeps.iter()).all(|sweep| metrics.iter().all(|metric| is_same(sweep, metric)))
    };
    Ok(sweeps[0].cells.changing(same))
}

impl Sweep {
    pub fn run(rule: &Rule, cells: &Cells, options: &Options, progress: Progress) -> Result<Self> {
        Self::part(rule, cells, 0..cells.len(), options, progress)
    }

    pub fn of_each(
        rules: &[Rule],
        cells: &Cells,
        options: &Options,
        progress: Progress,
    ) -> Result<Vec<Self>> {
        rules
            .iter()
            .map(|rule| Self::run(rule, cells, options, progress))
            .collect()
    }

    pub fn part(
        rule: &Rule,
        cells: &Cells,
        range: Range<usize>,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        if options.metrics.contains(&Metric::Denied) && cells.axis(&AxisName::Fight).is_none() {
            let cause = phrase![
                "`denied` is the share of a fight's rounds that the creatures lose, so it needs ",
                control("fight")
            ];
            return Err(Error::new(cause).help(phrase![
                "say how long the fight lasts, as with ",
                control("fight").set_to("10")
            ]));
        }
        let options = &options.for_one_of(cells.len());
        let measuring = Measuring::new(rule, cells, options);
        let work = |cell| measuring.cell(cell, progress);
        let run = |range| each_cell(rule, cells, range, work);
        let results = match progress.executor() {
            #[cfg(feature = "web")]
            Some(executor) => {
                let offer = offer::SweepOffer {
                    rule,
                    cells,
                    range: range.clone(),
                    options,
                };
                offer.to(executor, run, progress)?
            }
            _ => run(range.clone())?,
        };
        Ok(Self {
            rule: rule.clone().into(),
            cells: cells.clone(),
            metrics: options.metrics.clone(),
            range,
            results: results.into(),
        })
    }

    pub fn at(&self, cell: usize) -> &CellResult {
        &self.results[cell - self.range.start]
    }

    /// Empty if the metric was not asked for.
    pub fn figure(&self, cell: usize, metric: &Metric) -> &Figure {
        static NONE: Figure = Figure {
            exact: None,
            estimate: None,
        };
        self.metrics
            .iter()
            .position(|own| own == metric)
            .map_or(&NONE, |at| &self.at(cell).figures[at])
    }

    /// Whether its rule has such a thing to measure.
    pub fn has(&self, metric: &Metric) -> bool {
        self.rule.own_metric(metric).is_some()
    }

    /// Whether two cells are known to have the same figure, but for rounding.
    pub fn is_same(&self, one: usize, other: usize, metric: &Metric) -> bool {
        self.figure(one, metric).equals(self.figure(other, metric))
    }

    /// Whether an axis of Turn numbers hides a formula that the rule's author wrote.
    pub fn ignores_own_turn(&self) -> bool {
        self.rule.has_own_turn() && self.cells.varies(&AxisName::Turn)
    }
}
