//! The figure that is wanted in each cell, and how far a rule's is from it.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::error::{Error, Result};
use crate::metric::{Metric, ROUNDING};
use crate::number::{self, Number};
use crate::rule::Situation;
use crate::study::cells::Cells;
use crate::study::compare::sort_key;
use crate::study::fit::Candidate;
use crate::study::luck;
use crate::study::sweep::{Sweep, each_cell};

/// A formula counts in fractions, so it is given the nearest with a denominator of at most this.
const MOST_DENOMINATOR: u32 = 1_000_000;
/// That can be this far off.
const HAIR: f64 = 1e-8;

pub struct Goal {
    pub cells: Cells,
    pub metrics: Vec<Metric>,
    /// For each metric, then each cell. `None` where nothing is asked.
    wanted: Vec<Vec<Option<f64>>>,
    /// The widest 95% margin of any estimate that it rests on.
    margin: Option<f64>,
    /// A smaller miss is none.
    hair: f64,
}

/// How one figure of a rule stands to the goal.
pub struct Miss {
    pub cell: usize,
    pub metric: Metric,
    pub wanted: f64,
    /// The figure less what is wanted.
    pub by: f64,
}

/// Chances are written in percent.
pub(super) fn scale(metric: &Metric) -> f64 {
    if metric.is_chance() { 100.0 } else { 1.0 }
}

impl Goal {
    pub(super) fn new(cells: &Cells, metrics: Vec<Metric>, wanted: Vec<Vec<Option<f64>>>) -> Self {
        Self {
            cells: cells.clone(),
            metrics,
            wanted,
            margin: None,
            hair: HAIR,
        }
    }

    /// A start for an aim that reads no base.
    pub fn of_zero(cells: &Cells, metrics: &[Metric]) -> Self {
        let wanted = vec![vec![Some(0.0); cells.len()]; metrics.len()];
        Self::new(cells, metrics.into(), wanted)
    }

    pub fn of_sweep(base: &Sweep) -> Self {
        let cells = 0..base.cells.len();
        let figures = |metric| cells.clone().map(move |cell| base.figure(cell, metric));
        let values = |metric| figures(metric).map(|figure| figure.value()).collect();
        Self {
            cells: base.cells.clone(),
            metrics: base.metrics.clone(),
            wanted: base.metrics.iter().map(values).collect(),
            margin: base.widest_margin(),
            hair: 0.0,
        }
    }

    /// The goal that a formula makes of this one, from each cell, its Turn number and what is
    /// wanted there so far. `own` is of the rule to be tuned, as it stands.
    pub fn aimed(
        mut self,
        aim: impl Fn(&Situation, Option<Number>, Number) -> Result<Number> + Sync,
        own: &Sweep,
    ) -> Result<Self> {
        let cells = &self.cells;
        for (metric, wanted) in self.metrics.iter().zip(&mut self.wanted) {
            let most = if metric.is_chance() { 1.0 } else { f64::MAX };
            *wanted = each_cell(&own.rule, cells, 0..cells.len(), |cell| {
                let Some(base) = wanted[cell] else {
                    return Ok(None);
                };
                let (mut situation, view) = cells.situation(cell);
                if let Some(only) = view.only {
                    situation.foes = vec![situation.foes[only]];
                }
                let base = as_fraction(base * scale(metric))?;
                let aimed = aim(&situation, own.at(cell).turn, base)?;
                Ok(Some(
                    (number::to_f64(aimed) / scale(metric)).clamp(0.0, most),
                ))
            })?;
        }
        self.hair = HAIR;
        Ok(self)
    }

    /// Whether it asks for some chance, but for none over 1%, as if it had been given in shares of 1.
    pub fn looks_like_shares(&self) -> bool {
        let wanted = self.wanted.iter().flatten().flatten();
        let most = wanted.copied().fold(0.0, f64::max);
        self.metrics[0].is_chance() && most > 0.0 && most <= 0.01
    }

    /// Every figure that the goal covers, met or not.
    fn misses_in(&self, cells: &[usize], sweep: &Sweep) -> Vec<Miss> {
        let mut misses = Vec::new();
        for (metric, wanted) in self.metrics.iter().zip(&self.wanted) {
            for &cell in cells {
                let figure = sweep.figure(cell, metric).value();
                if let (Some(wanted), Some(figure)) = (wanted[cell], figure) {
                    let by = figure - wanted;
                    misses.push(Miss {
                        cell,
                        metric: metric.clone(),
                        wanted,
                        by: if by.abs() < self.hair.max(ROUNDING * wanted) {
                            0.0
                        } else {
                            by
                        },
                    });
                }
            }
        }
        misses
    }

    /// The same, widest first, and once for cells that differ only along other axes than these.
    pub fn misses(&self, sweep: &Sweep, axes: &[usize]) -> Vec<Miss> {
        let mut misses = self.misses_in(&self.cells.across(axes), sweep);
        misses.sort_by_key(|miss| -sort_key(miss.by.abs()));
        misses
    }

    /// The axes along which what is wanted changes.
    pub fn changing(&self) -> Vec<usize> {
        let is_same = |wanted: &Vec<Option<f64>>, one: usize, other: usize| {
            wanted[one].map(sort_key) == wanted[other].map(sort_key)
        };
        let same = |one, other| (self.wanted.iter()).all(|wanted| is_same(wanted, one, other));
        self.cells.changing(same)
    }

    pub fn judge(&self, variant: usize, sweep: &Sweep) -> Candidate {
        let misses = self.misses_in(&Vec::from_iter(0..self.cells.len()), sweep);
        let sizes = || misses.iter().map(|miss| miss.by.abs());
        let margin = |miss: &Miss| luck::margin(sweep.figure(miss.cell, &miss.metric));
        let own = misses.iter().filter_map(margin).reduce(f64::max);
        let margin = own.into_iter().chain(self.margin).reduce(f64::hypot);
        Candidate {
            variant,
            max_gap: sizes().fold(0.0, f64::max),
            mean_gap: sizes().sum::<f64>() / misses.len().max(1) as f64,
            is_exact: margin.is_none(),
            blur: margin.unwrap_or_default(),
            is_best: false,
        }
    }
}

fn as_fraction(value: f64) -> Result<Number> {
    let fraction = || {
        let exact = RBig::try_from(value).ok()?;
        let near = exact.nearest(&UBig::from(MOST_DENOMINATOR)).value();
        let top = i64::try_from(near.numerator()).ok()?;
        Some(Number::new(top, i64::try_from(near.denominator()).ok()?))
    };
    fraction().ok_or_else(|| Error::new(format!("{value} is too large for a formula")))
}
