//! Any number of rules on one grid, in order of strength. The first is the baseline.

mod mean;
pub mod order;
pub mod variation;
mod worth;

use std::ops::Range;

use super::axis::{AxisName, Points};
use super::cells::Cells;
use super::compare::{Lineup, mean_gap};
use super::limits::MOST_CELLS;
use super::luck;
use super::options::Options;
use super::sweep::Sweep;
use crate::error::{Error, Result};
use crate::metric::{Figure, Metric};
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::text::thousands;
use worth::LevelCurve;

pub const MOST_RULES: usize = 200;

/// Means that are this near are level.
const LEVEL_WITHIN: f64 = 1e-9;

pub struct Ranking {
    pub sweeps: Vec<Sweep>,
    /// Whether the first of them is the baseline, which may have been left out for a mistake.
    pub has_baseline: bool,
    pub metrics: Vec<Metric>,
    /// The grid's levels, from the lowest up.
    pub levels: Vec<i64>,
    /// For each metric, then each sweep.
    pub scores: Vec<Vec<Score>>,
    /// How many times its margin a difference between two means must be.
    widening: f64,
}

/// One rule in one metric.
pub struct Score {
    pub mean: Figure,
    /// The mean at each of the ranking's levels.
    pub by_level: Vec<Figure>,
    pub advantage: Option<Advantage>,
    /// What the rule is worth in levels.
    pub worth: Option<f64>,
    pub rank: usize,
    pub is_estimated: bool,
}

/// A rule minus the baseline, cell by cell.
#[derive(Clone, Copy)]
pub struct Advantage {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
}

impl Advantage {
    /// Whether every cell equals the baseline's.
    pub fn is_nil(self) -> bool {
        self.least == 0.0 && self.most == 0.0
    }
}

/// The metrics that are ranked unless others are named.
pub fn usual_metrics(cells: &Cells) -> Vec<Metric> {
    let mut metrics = vec![
        Metric::Success,
        Metric::Destroy,
        Metric::Cleared,
        Metric::Removed,
    ];
    metrics.extend(cells.axis(&AxisName::Fight).map(|_| Metric::Denied));
    metrics
}

/// A fight goes by the rounds that are denied, and anything else by the first metric that was
/// named, or by the number removed.
pub fn ordering_metric(metrics: &[Metric], are_named: bool) -> Metric {
    match metrics.first().filter(|_| are_named) {
        _ if metrics.contains(&Metric::Denied) => Metric::Denied,
        Some(first) => first.clone(),
        None => Metric::Removed,
    }
}

/// The cells that count. A mixed group counts as a whole, and not again for each of its kinds.
pub fn counted(cells: &Cells) -> Range<usize> {
    match cells.axes[0].points {
        Points::Group(_) => 0..cells.stride(0),
        _ => 0..cells.len(),
    }
}

/// An outcome is one kind's, so a mixed group as a whole has none.
pub fn can_rank(metric: &Metric, cells: &Cells) -> bool {
    !metric.is_outcome() || cells.situation(0).0.foes.len() == 1
}

pub fn few_enough_rules(rules: u128) -> Result<()> {
    if rules <= MOST_RULES as u128 {
        return Ok(());
    }
    Err(Error::new(format!(
        "there are {} rules to rank, past the limit of {MOST_RULES}",
        thousands(rules)
    )))
}

/// For this many rules, and the baseline at other levels.
pub fn few_enough_cells(rules: usize, cells: &Cells) -> Result<()> {
    few_enough_rules(rules as u128)?;
    let each = counted(cells).len();
    let at_one_level = each / cells.axes[cells.level_axis()].len();
    let in_all = rules * each + worth::other_levels(&mean::levels(cells)).len() * at_one_level;
    if in_all as u128 <= MOST_CELLS {
        return Ok(());
    }
    let cause = format!(
        "the ranking takes {} cells in all, past the limit of {}",
        thousands(in_all),
        thousands(MOST_CELLS)
    );
    Err(Error::new(cause).help(phrase![
        "rank fewer rules, or narrow the grid, as with ",
        control("hd").set_to("1..4")
    ]))
}

impl Ranking {
    /// With no worth in levels yet. Each sweep must have the cells that count.
    pub fn of(sweeps: Vec<Sweep>, has_baseline: bool, metrics: &[Metric]) -> Self {
        let pairs = sweeps.len() * (sweeps.len() - 1) / 2;
        let mut ranking = Self {
            levels: mean::levels(&sweeps[0].cells),
            widening: luck::widening(pairs * metrics.len()),
            sweeps,
            has_baseline,
            metrics: metrics.into(),
            scores: Vec::new(),
        };
        ranking.scores = metrics.iter().map(|of| ranking.scores_in(of)).collect();
        ranking
    }

    /// In those of the `named` metrics that every rule has, or else in those of the usual ones that
    /// were worked out.
    pub fn of_lineup(lineup: &Lineup, named: Option<&[Metric]>) -> Self {
        let cells = lineup.cells();
        let mut metrics = named.map_or_else(|| usual_metrics(cells), Vec::from);
        metrics.retain(|metric| {
            let has_it = |sweep: &Sweep| sweep.has(metric) && sweep.metrics.contains(metric);
            can_rank(metric, cells) && lineup.sweeps.iter().all(has_it)
        });
        Self::of(lineup.sweeps.clone(), true, &metrics)
    }

    fn scores_in(&self, metric: &Metric) -> Vec<Score> {
        let sweeps = self.sweeps.iter();
        let means: Vec<Figure> = sweeps.map(|sweep| mean::of_grid(sweep, metric)).collect();
        let score = |(sweep, mean): (&Sweep, &Figure)| {
            let is_higher = |other: &&Figure| self.is_above(other, mean);
            // Its rank also rests on the trials of any rule that they could not tell from it.
            let bears = |(at, other): &(usize, &Figure)| {
                *at == 0 && self.has_baseline
                    || !self.is_above(other, mean) && !self.is_above(mean, other)
            };
            let mut bearing = means.iter().enumerate().filter(bears);
            Score {
                mean: mean.clone(),
                by_level: mean::by_level(sweep, metric).into_values().collect(),
                advantage: self.advantage(sweep, metric),
                worth: None,
                rank: 1 + means.iter().filter(is_higher).count(),
                is_estimated: bearing.any(|(_, mean)| luck::margin(mean).is_some()),
            }
        };
        self.sweeps.iter().zip(&means).map(score).collect()
    }

    fn advantage(&self, sweep: &Sweep, metric: &Metric) -> Option<Advantage> {
        let baseline = self.sweeps.first().filter(|_| self.has_baseline)?;
        let cells = counted(&sweep.cells);
        let gaps = cells.filter_map(|cell| sweep.minus(baseline, cell, metric));
        let gaps: Vec<f64> = gaps.collect();
        let least = gaps.iter().copied().reduce(f64::min)?;
        let most = gaps.iter().copied().reduce(f64::max)?;
        Some(Advantage {
            mean: mean_gap(&gaps),
            least,
            most,
        })
    }

    /// Works the baseline out at other levels, unless every rule is just like it.
    pub fn with_worth(mut self, options: &Options, progress: Progress) -> Result<Self> {
        let options = &options.for_one_engine(&self.metrics);
        let mut leads = self
            .scores
            .iter()
            .flatten()
            .filter_map(|score| score.advantage);
        let curves = match leads.any(|lead| !lead.is_nil()) {
            true => LevelCurve::of_each(&self.sweeps[0], options, progress)?,
            false => Vec::new(),
        };
        for (metric, scores) in self.scores.iter_mut().enumerate() {
            for score in scores {
                match score.advantage {
                    None => {}
                    Some(lead) if lead.is_nil() => score.worth = Some(0.0),
                    Some(_) => {
                        score.worth = curves[metric].worth(&self.levels, &score.by_level);
                        score.is_estimated |= curves[metric].is_estimated();
                    }
                }
            }
        }
        Ok(self)
    }

    pub fn cells(&self) -> &Cells {
        &self.sweeps[0].cells
    }

    /// Whether one mean is higher than another by more than rounding or luck could make it.
    pub fn is_above(&self, one: &Figure, other: &Figure) -> bool {
        luck::is_above(one, other, self.widening, LEVEL_WITHIN)
    }

    /// The rules from the highest in a metric down. Those that are level stay as they were given.
    pub fn in_order(&self, metric: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.sweeps.len());
        order.sort_by_key(|&rule| self.scores[metric][rule].rank);
        order
    }
}
