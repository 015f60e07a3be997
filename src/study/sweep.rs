//! Runs the engines over a grid.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::cells::Cells;
use super::options::{Engine, Options};
use crate::encounter::Encounter;
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Unsolved};
use crate::metric::{Exact, Figure, Metric};
use crate::number::Number;
use crate::rule::{Bound, Rule};
use crate::text::{counted, listed, thousands};

/// Is told of work as it is done, in the units of [`Options::work`].
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

pub struct Sweep<'a> {
    pub rule: &'a Rule,
    pub cells: &'a Cells,
    pub metrics: Vec<Metric>,
    /// The cells that were run.
    pub range: Range<usize>,
    answers: Vec<Answer>,
}

pub struct Answer {
    /// One for each metric. It is empty if the rule has no such result.
    pub figures: Box<[Figure]>,
    pub turn: Option<Number>,
    pub reads_turn: bool,
    /// The most attempts that the rule and `--rounds` allow.
    pub limit: Option<i64>,
    /// The foe and the definition of each input whose default was a guess.
    guessed: Box<[(usize, usize)]>,
    too_large: Option<&'static str>,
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
pub fn changing(sweeps: &[&Sweep], metrics: &[Metric], options: &Options) -> Result<Vec<usize>> {
    if options.engine == Some(Engine::Simulate) {
        let options = options.solving(metrics).glancing();
        let solved = sweeps
            .iter()
            .map(|sweep| Sweep::run(sweep.rule, sweep.cells, &options, &|_| ()));
        return changing(
            &Vec::from_iter(&solved.collect::<Result<Vec<_>>>()?),
            metrics,
            &options,
        );
    }
    let same = |a, b| {
        sweeps.iter().all(|it| {
            metrics
                .iter()
                .all(|metric| it.figure(a, metric).equals(it.figure(b, metric)))
        })
    };
    Ok(sweeps[0].cells.changing(same))
}

fn too_large(budget: &str) -> Error {
    Error::new(format!(
        "this is too large to solve exactly: it passes the exact engine's limit of {budget}"
    ))
    .help("--engine simulate estimates it")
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
        for fractions in [true, false].into_iter().skip(usize::from(!self.fractions)) {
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
            let tally = self.simulation.run(
                encounter,
                if self.always_simulates() {
                    progress
                } else {
                    &|_| ()
                },
            )?;
            figures
                .iter_mut()
                .zip(tally.estimates())
                .for_each(|(figure, it)| figure.estimate = Some(it.into()));
        }
        if !self.always_simulates() {
            progress(1);
        }
        let exact: Vec<Exact> = exact.unwrap_or_default();
        figures
            .iter_mut()
            .zip(exact)
            .for_each(|(figure, it)| figure.exact = Some(it));
        Ok((figures, limit))
    }
}

impl<'a> Sweep<'a> {
    pub fn run(
        rule: &'a Rule,
        cells: &'a Cells,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        Self::part(rule, cells, 0..cells.len(), options, progress)
    }

    pub fn of_each(
        rules: &'a [Rule],
        cells: &'a Cells,
        options: &Options,
        progress: Progress,
    ) -> Result<Vec<Self>> {
        rules
            .iter()
            .map(|rule| Self::run(rule, cells, options, progress))
            .collect()
    }

    pub fn part(
        rule: &'a Rule,
        cells: &'a Cells,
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
        let answers = each_cell(rule, cells, range.clone(), |cell| {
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

            Ok(Answer {
                figures: wanted.iter().map(take).collect(),
                turn: kind.and_then(|kind| kind.turn.or(situation.foes[kind.foe].turn)),
                reads_turn: bound.kinds.iter().any(|kind| kind.reads_turn),
                limit: bound.encounter.limit,
                guessed: guesses(&bound),
                too_large,
            })
        })?;
        Ok(Self {
            rule,
            cells,
            metrics: options.metrics.clone(),
            range,
            answers,
        })
    }

    pub fn answer(&self, cell: usize) -> &Answer {
        &self.answers[cell - self.range.start]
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
            .map_or(&NONE, |at| &self.answer(cell).figures[at])
    }

    /// Whether an axis of Turn numbers hides a formula that the rule's author wrote.
    pub fn ignores_own_turn(&self) -> bool {
        self.rule.has_own_turn()
            && self
                .cells
                .axis("turn")
                .is_some_and(|axis| self.cells.axes[axis].len() > 1)
    }

    /// What a reader of these figures must know.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Notes::default();
        notes.add(self);
        notes.sentences(self.rule)
    }
}

fn guesses(bound: &Bound) -> Box<[(usize, usize)]> {
    bound
        .kinds
        .iter()
        .flat_map(|kind| kind.guessed.iter().map(|&input| (kind.foe, input)))
        .collect()
}

/// Gathered over the parts of one rule's sweep.
#[derive(Default)]
pub struct Notes {
    /// By input, the named creatures for which it was guessed.
    guessed: IndexMap<usize, IndexSet<String>>,
    /// By limit and by whether only the fraction is missing, the number of cells.
    too_large: IndexMap<(&'static str, bool), usize>,
    ignores_own_turn: bool,
}

impl Notes {
    /// For a grid of one encounter, with no engine run.
    pub fn of_cell(rule: &Rule, cells: &Cells) -> Result<Self> {
        let ((situation, view), mut notes) = (cells.situation(0), Self::default());
        notes.guess(cells, 0, &guesses(&rule.bind(&situation, view)?));
        Ok(notes)
    }

    fn guess(&mut self, cells: &Cells, cell: usize, guessed: &[(usize, usize)]) {
        for &(foe, input) in guessed {
            let names = self.guessed.entry(input).or_default();
            if let Some(name) = cells.situation(cell).0.foes[foe]
                .name
                .filter(|it| !names.contains(*it))
            {
                names.insert(name.into());
            }
        }
    }

    pub fn add(&mut self, sweep: &Sweep) {
        self.ignores_own_turn |= sweep.ignores_own_turn();
        for (cell, answer) in sweep.range.clone().zip(&sweep.answers) {
            self.guess(sweep.cells, cell, &answer.guessed);
            if let Some(limit) = answer.too_large {
                *self
                    .too_large
                    .entry((limit, answer.figures.iter().any(|it| it.exact.is_some())))
                    .or_default() += 1;
            }
        }
    }

    pub fn sentences(&self, rule: &Rule) -> Vec<String> {
        const MOST_NAMES: usize = 12;
        let guesses = self.guessed.iter().filter_map(|(&input, names)| {
            let note = rule.spell(&[], &[], |speller| {
                Some(speller.prose(rule.input(rule.name_at(input))?.note.as_ref()?))
            })?;
            let more = names
                .len()
                .checked_sub(MOST_NAMES)
                .filter(|&it| it > 0)
                .map(|it| format!("{} more", thousands(it)));
            let whom = listed(names.iter().take(MOST_NAMES).chain(&more));
            Some(if names.is_empty() {
                format!("{}: {note}", rule.name)
            } else {
                format!("{}, for {whom}: {note}", rule.name)
            })
        });
        let limits = self.too_large.iter().map(|(&(limit, is_solved), &cells)| {
            let instead = if is_solved {
                "given without fractions"
            } else {
                "simulated"
            };
            format!(
                "{}: {} passed the exact engine's limit of {limit}, and had to be {instead}.",
                rule.name,
                counted(cells, "cell")
            )
        });
        let own_turn = self.ignores_own_turn.then(|| {
            format!(
                "{}: Its own formula for the Turn number is not used, since the Turn number is an axis here. \
                 To use it, give --hd and no --turn.",
                rule.name
            )
        });
        own_turn.into_iter().chain(guesses).chain(limits).collect()
    }
}
