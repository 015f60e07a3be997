//! Runs the engines over a grid.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexSet;
use rayon::prelude::*;

use super::axis::AxisName;
use super::cells::Cells;
use super::options::{Engine, Options};
use crate::encounter::Encounter;
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Unsolved};
use crate::metric::{Exact, Figure, Metric};
use crate::number::Number;
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::rule::{Bound, Rule};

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

pub struct CellResult {
    /// One for each metric. It is empty if the rule has no such result.
    pub figures: Box<[Figure]>,
    pub turn: Option<Number>,
    pub reads_turn: bool,
    /// The most attempts that the rule and the grid's rounds allow.
    pub limit: Option<i64>,
    /// The foe and the definition of each input whose default was a guess.
    pub(super) guessed: Box<[(usize, usize)]>,
    /// The exact engine's limit, if it was passed.
    pub(super) too_large: Option<&'static str>,
}

/// Refuses a metric that none of the rules has.
pub fn known_metrics<'r>(
    rules: impl IntoIterator<Item = &'r Rule>,
    options: &Options,
) -> Result<()> {
    let known: Vec<Metric> = rules.into_iter().flat_map(Rule::metrics).collect();
    let names: IndexSet<&str> = known.iter().map(Metric::name).collect();
    match options
        .metrics
        .iter()
        .find(|metric| !known.contains(metric))
    {
        Some(metric) => Err(
            Error::new(format!("there is no metric `{}`", metric.name()))
                .suggest(metric.name(), names),
        ),
        None => Ok(()),
    }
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
        sweeps.iter().all(|sweep| {
            metrics.iter().all(|metric| {
                sweep
                    .figure(one, metric)
                    .equals(sweep.figure(other, metric))
            })
        })
    };
    Ok(sweeps[0].cells.changing(same))
}

fn too_large(budget: &str) -> Error {
    Error::new(format!(
        "this is too large to solve exactly: it passes the exact engine's limit of {budget}"
    ))
    .help(phrase![
        control("engine").set_to("simulate"),
        " estimates it"
    ])
}

impl Options {
    /// Runs `solve` if the engine calls for it. Gives the limit instead if it is passed, and
    /// simulation may step in.
    pub(super) fn try_exact<T>(
        &self,
        solve: impl Fn(bool) -> Result<T, Unsolved>,
    ) -> Result<(Option<T>, Option<&'static str>)> {
        if self.engine == Some(Engine::Simulate) {
            return Ok((None, None));
        }
        let mut limit = None;
        let tries: &[bool] = if self.fractions {
            &[true, false]
        } else {
            &[false]
        };
        for &fractions in tries {
            match solve(fractions) {
                Ok(solved) => return Ok((Some(solved), limit)),
                Err(Unsolved::Fault(error)) => return Err(error),
                Err(Unsolved::TooLarge(budget)) if self.engine == Some(Engine::Exact) => {
                    return Err(too_large(budget));
                }
                Err(Unsolved::TooLarge(budget)) => limit = Some(budget),
            }
        }
        Ok((None, limit))
    }

    /// Every metric of an encounter in the engines' order, and any limit that was passed.
    pub(super) fn figures(
        &self,
        encounter: &Encounter,
        progress: Progress,
    ) -> Result<(Vec<Figure>, Option<&'static str>)> {
        let may_fail = encounter.may_fail();
        // Trials could miss a rare fault, and cannot show that an encounter might never end.
        if self.engine == Some(Engine::Simulate)
            && may_fail
            && let Err(Unsolved::Fault(error)) = exact::solve(encounter, false, Budget::GLANCE)
        {
            return Err(error);
        }
        let first_only = !may_fail && self.metrics.iter().all(Metric::is_of_first_attempt);
        let shortened = first_only.then(|| encounter.first_attempt());
        let (exact, limit) = self.try_exact(|fractions| {
            exact::solve(
                shortened.as_ref().unwrap_or(encounter),
                fractions,
                self.budget,
            )
        })?;
        let mut figures =
            vec![Figure::default(); Metric::STANDARD.len() + encounter.effect.results.len()];
        if self.always_simulates() || exact.is_none() {
            let trials = if self.always_simulates() {
                progress
            } else {
                progress.uncounted()
            };
            let tally = self
                .simulation
                .run(encounter, &|done| _ = trials.advance(done))?;
            progress.advance(0)?;
            figures
                .iter_mut()
                .zip(tally.estimates())
                .for_each(|(figure, it)| figure.estimate = Some(it.into()));
        }
        if !self.always_simulates() {
            progress.advance(1)?;
        }
        let exact: Vec<Exact> = exact.unwrap_or_default();
        figures
            .iter_mut()
            .zip(exact)
            .for_each(|(figure, it)| figure.exact = Some(it));
        Ok((figures, limit))
    }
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
        let known = rule.metrics();
        let wanted: Vec<_> = options
            .metrics
            .iter()
            .map(|metric| known.iter().position(|it| it == metric))
            .collect();
        let results = each_cell(rule, cells, range.clone(), |cell| {
            let (situation, view) = cells.situation(cell);
            let bound = rule.bind(&situation, view)?;
            let (mut figures, too_large) = options.figures(&bound.encounter, progress)?;
            // Attempts belong to the encounter, not to one of its kinds.
            let is_meant = |at: &usize| view.only.is_none() || known[*at] != Metric::Attempts;
            let take = |at: &Option<usize>| {
                at.filter(is_meant)
                    .map(|at| std::mem::take(&mut figures[at]))
                    .unwrap_or_default()
            };
            let kind = bound
                .kinds
                .iter()
                .find(|kind| bound.kinds.len() == 1 || view.only == Some(kind.foe));

            Ok(CellResult {
                figures: wanted.iter().map(take).collect(),
                turn: kind.and_then(|kind| kind.turn.or(situation.foes[kind.foe].turn)),
                reads_turn: bound.kinds.iter().any(|kind| kind.reads_turn),
                limit: bound.encounter.limit,
                guessed: guesses(&bound),
                too_large,
            })
        })?;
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
            .position(|it| it == metric)
            .map_or(&NONE, |at| &self.at(cell).figures[at])
    }

    /// Whether an axis of Turn numbers hides a formula that the rule's author wrote.
    pub fn ignores_own_turn(&self) -> bool {
        self.rule.has_own_turn() && self.cells.varies(&AxisName::Turn)
    }
}

pub(super) fn guesses(bound: &Bound) -> Box<[(usize, usize)]> {
    bound
        .kinds
        .iter()
        .flat_map(|kind| kind.guessed.iter().map(|&input| (kind.foe, input)))
        .collect()
}
