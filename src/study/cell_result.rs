//! One rule's figures in one cell.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::appearing::Appearing;
use super::axis::AxisName;
use super::cells::Cells;
use super::mixture::Mixture;
use super::options::{Engine, Options};
use super::solutions::Solutions;
use crate::encounter::Encounter;
use crate::error::Result;
use crate::exact::Limit;
use crate::metric::{Figure, Metric};
use crate::number::Number;
use crate::progress::Progress;
use crate::rule::{Basis, Bound, Rule, Situation, View};

#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
#[derive(Clone)]
pub struct CellResult {
    /// One for each metric. It is empty if the rule has no such thing here.
    pub figures: Box<[Figure]>,
    pub turn: Option<Number>,
    pub reads_turn: bool,
    /// The most attempts that the rule and the grid's rounds allow.
    pub limit: Option<i64>,
    pub bases: Box<[Basis]>,
    /// If not, it is the same for creatures of any Hit Dice.
    reads_hit_dice: bool,
    /// The exact engine's limit, if it was passed.
    pub(super) too_large: Option<Limit>,
    /// Where some figures are only estimates, this tells whether two cells' are truly the same.
    pub(super) likeness: Option<u128>,
    /// The same, for the figures of the first attempt.
    pub(super) first_likeness: Option<u128>,
}

impl CellResult {
    /// The exact engine's limit, if that left it with no figure at all.
    pub(super) fn unsolved(&self) -> Option<Limit> {
        let mut figures = self.figures.iter();
        self.too_large
            .filter(|_| figures.all(|figure| figure.exact.is_none()))
    }
}

/// What the cells of one sweep share.
pub struct Measuring<'a> {
    rule: &'a Rule,
    cells: &'a Cells,
    options: &'a Options,
    solutions: Solutions,
    /// Results that hold for any Hit Dice, by the first of the cells that differ only in those.
    for_any_hit_dice: Mutex<FxHashMap<usize, CellResult>>,
    /// The likenesses of the cells whose exact figures have been checked by trials.
    checked: Mutex<FxHashSet<u128>>,
}

impl<'a> Measuring<'a> {
    pub fn new(rule: &'a Rule, cells: &'a Cells, options: &'a Options) -> Self {
        Self {
            rule,
            cells,
            options,
            solutions: Solutions::default(),
            for_any_hit_dice: Mutex::default(),
            checked: Mutex::default(),
        }
    }

    pub fn cell(&self, cell: usize, progress: Progress) -> Result<CellResult> {
        let shared = || locked(&self.for_any_hit_dice);
        let first = self.first_along_hit_dice(cell);
        if let Some(result) = first.and_then(|first| shared().get(&first).cloned()) {
            progress.advance(1)?;
            return Ok(result);
        }
        let result = self.measure(cell, progress)?;
        let has_trials = (result.figures.iter()).any(|figure| figure.only_estimate().is_some());
        if let Some(first) = first.filter(|_| !result.reads_hit_dice && !has_trials) {
            shared().insert(first, result.clone());
        }
        Ok(result)
    }

    /// `None` if there is nothing to share. Every cell runs its own trials.
    fn first_along_hit_dice(&self, cell: usize) -> Option<usize> {
        let cells = self.cells;
        let may_share = cells.varies(&AxisName::Hd) && !self.options.always_simulates();
        let axis = cells.axis(&AxisName::Hd).filter(|_| may_share)?;
        Some(cells.first_along(axis, cell))
    }

    fn measure(&self, cell: usize, progress: Progress) -> Result<CellResult> {
        let (situation, view) = self.cells.situation(cell);
        let bound = self.rule.bind(&situation, view)?;
        let kind = bound
            .kinds
            .iter()
            .find(|kind| bound.kinds.len() == 1 || view.only == Some(kind.foe));
        let mut result = CellResult {
            figures: vec![Figure::default(); self.options.metrics.len()].into(),
            turn: kind.and_then(|kind| kind.turn.or(situation.foes[kind.foe].turn)),
            reads_turn: bound.kinds.iter().any(|kind| kind.reads_turn),
            limit: bound.encounter.most_attempts(),
            bases: bases(&bound),
            reads_hit_dice: bound.reads_hit_dice,
            too_large: None,
            likeness: None,
            first_likeness: None,
        };
        if self.options.metrics.is_empty() {
            progress.advance(1)?;
            return Ok(result);
        }
        // Counting outcomes can take dice that nothing else needs. They get an encounter of their
        // own, so that asking for one changes no other estimate.
        let is_outcome =
            |metric: &Metric| metric.is_outcome() && is_meant(metric, &situation, view);
        let is_other = |metric: &Metric| !metric.is_outcome() && is_meant(metric, &situation, view);
        let metrics = &self.options.metrics;
        let appearing = self.cells.appearing(cell);
        let mut progress = progress;
        if metrics.iter().any(is_outcome) {
            let outcomes = Mixture::new(self.rule, &situation, view.of_outcomes(), &appearing)?;
            self.fill(&mut result, outcomes, is_outcome, progress)?;
            if !metrics.iter().any(is_other) {
                return Ok(result);
            }
            progress = progress.uncounted();
        }
        let mixture = if appearing.iter().any(Appearing::is_rolled) {
            Mixture::new(self.rule, &situation, view, &appearing)?
        } else {
            Mixture::only(bound, &appearing)
        };
        self.fill(&mut result, mixture, is_other, progress)?;
        Ok(result)
    }

    fn fill(
        &self,
        result: &mut CellResult,
        mixture: Mixture,
        is_wanted: impl Fn(&Metric) -> bool,
        progress: Progress,
    ) -> Result<()> {
        let metrics = &self.options.metrics;
        let measure =
            |place: usize, encounter: &Encounter| self.rule.measure(&metrics[place], encounter);
        let places: Vec<usize> = (0..metrics.len())
            .filter(|&place| {
                is_wanted(&metrics[place]) && measure(place, mixture.largest()).is_some()
            })
            .collect();
        let mixture = mixture.measuring(|encounter| {
            let measures = places.iter().map(|&place| measure(place, encounter));
            measures.flatten().collect()
        });
        result.reads_hit_dice |= mixture.reads_hit_dice;
        let mut worked = self.options.figures(&mixture, &self.solutions, progress)?;
        if worked.found.iter().any(|figure| figure.exact.is_none()) {
            result.likeness = Some(result.likeness.unwrap_or(0) ^ mixture.likeness());
            result.first_likeness =
                Some(result.first_likeness.unwrap_or(0) ^ mixture.first_likeness());
        } else if self.options.checks_like_cells && locked(&self.checked).insert(mixture.likeness())
        {
            let both = self.options.clone().engine(Engine::Both);
            let anywhere = mixture.in_no_cell();
            worked = both.figures(&anywhere, &self.solutions, progress.uncounted())?;
        }
        result.too_large = result.too_large.or(worked.too_large);
        for (place, figure) in places.into_iter().zip(worked.found) {
            result.figures[place] = figure;
        }
        Ok(())
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In a mixed group, attempts belong to the whole of it, and an outcome to one kind.
pub fn is_meant(metric: &Metric, situation: &Situation, view: View) -> bool {
    if metric.is_outcome() {
        situation.foes.len() == 1 || view.only.is_some()
    } else {
        *metric != Metric::Attempts || view.only.is_none()
    }
}

pub fn bases(bound: &Bound) -> Box<[Basis]> {
    let kinds = bound.kinds.iter();
    kinds.flat_map(|kind| kind.bases.iter().cloned()).collect()
}
