//! The whole distribution of a number of creatures or attempts, in each cell of a grid.

use super::cell_result::is_meant;
use super::cells::Cells;
use super::chances::{self, Chances};
use super::compare::sort_key;
use super::cross_check::{CrossCheck, Disagreement};
use super::figures::Worked;
use super::luck;
use super::mixture::Mixture;
use super::notes::{Notes, TooLarge};
use super::options::{Engine, Options};
use super::solutions::Solutions;
use super::sweep::{Sweep, each_cell};
use super::weighing;
use crate::encounter::Encounter;
use crate::error::Result;
use crate::metric::{Exact, Figure, Metric};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::simulate::mean_of_hits;

pub struct Spread {
    pub metric: Metric,
    /// It has the chance to clear where `of_all` needs that, and otherwise no figures.
    pub sweep: Sweep,
    by_cell: Vec<Worked<Chances<i64>>>,
    means: Vec<Figure>,
}

impl Spread {
    /// The metric is one of the rule's means.
    pub fn of(
        rule: &Rule,
        metric: &Metric,
        cells: &Cells,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let is_rolled = (0..cells.len()).any(|cell| creatures(cells, cell).is_none());
        let cleared = (is_rolled && *metric == Metric::Removed).then_some(Metric::Cleared);
        let beside = options.clone().only(cleared);
        let sweep = Sweep::run(rule, cells, &beside, progress.uncounted())?;
        let options = options.for_one_of(cells.len());
        let solutions = Solutions::default();
        let work = |cell| in_cell(rule, metric, cells, cell, &options, &solutions, progress);
        let found = each_cell(rule, cells, 0..cells.len(), work)?;
        let (by_cell, means) = found.into_iter().unzip();
        Ok(Self {
            metric: metric.clone(),
            sweep,
            by_cell,
            means,
        })
    }

    /// A value that is not here is impossible, or came up in no trial.
    pub fn at(&self, cell: usize) -> &Chances<i64> {
        &self.by_cell[cell].found
    }

    pub fn mean(&self, cell: usize) -> &Figure {
        &self.means[cell]
    }

    /// The chance of a value, and of at least that, whether or not it is among the cell's.
    pub fn of_value(&self, cell: usize, value: i64) -> [Figure; 2] {
        chances::of_value(self.at(cell), value)
    }

    /// The chance that every creature is counted. Where their number is rolled, that is known
    /// only of those removed.
    pub fn of_all(&self, cell: usize) -> Option<Figure> {
        if !matches!(
            self.metric,
            Metric::Removed | Metric::Destroyed | Metric::Affected
        ) {
            return None;
        }
        let Some(creatures) = self.creatures(cell) else {
            return self.sweep.at(cell).figures.first().cloned();
        };
        let [all, _] = self.of_value(cell, creatures);
        Some(all)
    }

    /// The value that comes up most often, or the least of several that do. From trials, it is
    /// every value that luck could have kept from the top.
    pub fn likeliest(&self, cell: usize) -> Vec<i64> {
        let chances = self.at(cell);
        let widening = luck::widening(chances.len());
        let bound = |[chance, _]: &[Figure; 2], way: f64| {
            let blur = luck::margin(chance).unwrap_or_default() * widening;
            sort_key(chance.value().unwrap_or_default() + way * blur)
        };
        let surest = chances.values().map(|chance| bound(chance, -1.0)).max();
        let tops = (chances.iter()).filter(|(_, chance)| Some(bound(chance, 1.0)) >= surest);
        let mut values: Vec<i64> = tops.map(|(value, _)| *value).collect();
        if chances
            .values()
            .all(|[chance, _]| luck::margin(chance).is_none())
        {
            values.truncate(1);
        }
        values
    }

    pub fn creatures(&self, cell: usize) -> Option<i64> {
        creatures(&self.sweep.cells, cell)
    }

    pub fn notes(&self) -> Notes {
        let mut notes = Notes::of(&self.sweep);
        notes.too_large.clear();
        for worked in &self.by_cell {
            if let Some(limit) = worked.too_large {
                let mut chances = worked.found.values();
                let is_solved = chances.any(|[chance, _]| chance.exact.is_some());
                let too_large = TooLarge { limit, is_solved };
                *notes.too_large.entry(too_large).or_default() += 1;
            }
        }
        notes
    }
}

/// The distribution, and its mean.
fn in_cell(
    rule: &Rule,
    metric: &Metric,
    cells: &Cells,
    cell: usize,
    options: &Options,
    solutions: &Solutions,
    progress: Progress,
) -> Result<(Worked<Chances<i64>>, Figure)> {
    let (situation, view) = cells.situation(cell);
    if !is_meant(metric, &situation, view) {
        return Ok(Default::default());
    }
    let appearing = cells.appearing(cell);
    let mixture = Mixture::new(rule, &situation, view, &appearing)?
        .measuring(|encounter| Vec::from_iter(rule.measure(metric, encounter)));
    let glance = || (options.glancing()).figures(&mixture, solutions, progress.uncounted());
    // Trials could miss a rare fault, and cannot show that an encounter might never end.
    let is_simulated = options.engine == Some(Engine::Simulate);
    if is_simulated {
        glance()?;
    }
    let spread = options.spread(&mixture, solutions, progress)?;
    let mut mean = mean(&spread.found, mixture.largest());
    // A mean can be solved where the values have no end.
    if mean.exact.is_none() && !is_simulated {
        mean.exact = glance()?.found.remove(0).exact;
    }
    Ok((spread, mean))
}

fn mean(chances: &Chances<i64>, encounter: &Encounter) -> Figure {
    let solved = chances.iter().filter_map(|(&value, [chance, _])| {
        Some((chance.exact.as_ref()?, Exact::new(value as f64, false)))
    });
    let solved: Vec<_> = solved.collect();
    if !solved.is_empty() {
        let weighed = solved.iter().map(|(chance, value)| (*chance, value));
        return Figure {
            exact: Some(weighing::mean(weighed)),
            estimate: None,
        };
    }
    let hits = chances.iter().filter_map(|(&value, [chance, _])| {
        let estimate = chance.estimate.as_ref()?;
        Some((
            value,
            (estimate.mean * estimate.trials as f64).round() as u64,
        ))
    });
    Figure {
        exact: None,
        estimate: Some(mean_of_hits(&hits.collect(), encounter).into()),
    }
}

fn are_same(one: &Chances<i64>, other: &Chances<i64>) -> bool {
    let mut chances = one.values().zip(other.values());
    one.keys().eq(other.keys()) && chances.all(|([a, _], [b, _])| a.equals(b))
}

/// How many creatures a cell speaks of, unless that is rolled.
fn creatures(cells: &Cells, cell: usize) -> Option<i64> {
    let (_, view) = cells.situation(cell);
    let kinds = cells.appearing(cell).into_iter().enumerate();
    let seen = kinds.filter(|(foe, _)| view.only.is_none_or(|only| only == *foe));
    seen.map(|(_, number)| (!number.is_rolled()).then(|| number.most()))
        .sum()
}

/// The axes along which any of these spreads changes, as far as exact figures can tell.
pub fn changing(spreads: &[Spread]) -> Vec<usize> {
    let same = |one, other| (spreads.iter()).all(|it| are_same(it.at(one), it.at(other)));
    spreads[0].sweep.cells.changing(same)
}

/// Some of those axes, found before the work from a few pairs of cells along each. The first two
/// cells are usually the quickest, and enough.
pub fn surely_changing(
    rule: &Rule,
    metric: &Metric,
    cells: &Cells,
    options: &Options,
    progress: Progress,
) -> Result<Vec<usize>> {
    let options = options.for_one_of(cells.len());
    let solutions = Solutions::default();
    let chances = |cell| in_cell(rule, metric, cells, cell, &options, &solutions, progress);
    let mut axes = Vec::new();
    for axis in (0..cells.axes.len()).filter(|&axis| cells.axes[axis].len() > 1) {
        let ends = |through| {
            let first = cells.first_along(axis, through);
            [first, cells.line(axis, first).last().unwrap_or(first)]
        };
        let lines = [0, cells.len() / 2, cells.len() - 1].map(ends);
        for pair in [[0, cells.stride(axis)]].into_iter().chain(lines) {
            let [one, other] = pair.map(|cell| each_cell(rule, cells, cell..cell + 1, chances));
            if !are_same(&one?[0].0.found, &other?[0].0.found) {
                axes.push(axis);
                break;
            }
        }
    }
    Ok(axes)
}

/// Holds the chance of every value against the trials, where both engines ran.
pub fn cross_check(spreads: &[Spread]) -> CrossCheck {
    let by_cell = spreads.iter().flat_map(|spread| &spread.by_cell);
    let figures = by_cell.map(|worked| worked.found.len()).sum();
    let mut check = CrossCheck::default();
    for spread in spreads {
        let cells = &spread.sweep.cells;
        for cell in 0..cells.len() {
            let chances = spread.at(cell);
            let is_solved = chances.values().any(|[chance, _]| chance.exact.is_some());
            for (value, [chance, _]) in chances.iter().filter(|_| is_solved) {
                let exact = &chance.exact.clone().unwrap_or(Exact::IMPOSSIBLE);
                if let Some(estimate) = &chance.estimate
                    && !check.agree(&Metric::Success, exact, estimate, figures)
                {
                    let place = cells.describe(cell, 0..cells.axes.len());
                    check.disagreements.push(Disagreement {
                        rule: spread.sweep.rule.name.clone(),
                        place: format!("{place}, in the chance of {value}"),
                        metric: spread.metric.clone(),
                        exact: exact.value(),
                        estimate: estimate.mean,
                    });
                }
            }
        }
    }
    check
}
