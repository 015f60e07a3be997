//! The figures under review, and the ways of reading along them.

use crate::error::Result;
use crate::metric::{Figure, Metric};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::options::Options;
use crate::study::sweep::Sweep;

/// A smaller change is rounding, or nothing that a table could ever show.
pub const HAIR: f64 = 1e-9;

pub struct Proof {
    pub sweep: Sweep,
    /// For each of the sweep's metrics, the axes along which it changes.
    pub changing: Vec<Vec<usize>>,
    /// The metrics of which more is better for the priest.
    pub merits: Vec<Metric>,
    /// The chances that a book would print.
    pub chances: Vec<Metric>,
}

impl Proof {
    pub fn new(
        rule: &Rule,
        cells: &Cells,
        chosen: &[Metric],
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let mut metrics = chosen.to_vec();
        metrics.retain(|metric| *metric != Metric::Attempts);
        let mut merits = metrics.clone();
        let mut chances = metrics.clone();
        chances.retain(Metric::is_chance);
        if metrics.is_empty() {
            metrics = rule.metrics();
            metrics.retain(|metric| *metric != Metric::Attempts);
            // A better priest may destroy or stun fewer, because more have already fled.
            merits = vec![
                Metric::Success,
                Metric::Destroy,
                Metric::Affected,
                Metric::Cleared,
                Metric::Removed,
            ];
            chances = vec![Metric::Success, Metric::Destroy];
        }
        let sweep = Sweep::run(rule, cells, &options.solving(&metrics), progress)?;
        let changing = |metric| cells.changing(|one, other| sweep.is_same(one, other, metric));
        Ok(Self {
            changing: metrics.iter().map(changing).collect(),
            sweep,
            merits,
            chances,
        })
    }

    pub fn cells(&self) -> &Cells {
        &self.sweep.cells
    }

    /// The axes along which any of these metrics changes, in grid order.
    pub fn bearing_on(&self, metrics: &[Metric]) -> Vec<usize> {
        let all = self.sweep.metrics.iter().zip(&self.changing);
        let mut axes: Vec<usize> = all
            .filter(|(metric, _)| metrics.contains(metric))
            .flat_map(|(_, axes)| axes.iter().copied())
            .collect();
        axes.sort_unstable();
        axes.dedup();
        axes
    }

    /// The first cell of each line along an axis, but for lines that only repeat another.
    pub fn starts(&self, axis: usize, metrics: &[Metric]) -> Vec<usize> {
        let mut others = self.bearing_on(metrics);
        others.retain(|&other| other != axis);
        self.cells().across(&others)
    }

    /// The cell at a place along the line that has this start.
    pub fn cell(&self, start: usize, axis: usize, place: usize) -> usize {
        start + place * self.cells().stride(axis)
    }

    /// The places along the level's axis, lowest level first, each with its level.
    pub fn levels(&self) -> Vec<(usize, i64)> {
        let axis = &self.cells().axes[self.cells().level_axis()];
        let level = |place| Some((place, axis.number(place)?.to_integer()));
        let mut levels: Vec<_> = (0..axis.len()).filter_map(level).collect();
        levels.sort_by_key(|(_, level)| *level);
        levels
    }

    pub fn value(&self, cell: usize, metric: &Metric) -> Option<f64> {
        self.sweep.figure(cell, metric).value()
    }

    /// How much a figure rises from one cell to another.
    pub fn rise(&self, from: usize, to: usize, metric: &Metric) -> Option<f64> {
        if self.sweep.is_same(from, to, metric) {
            return Some(0.0);
        }
        Some(self.value(to, metric)? - self.value(from, metric)?)
    }

    /// How far off that may be. For estimates it is twice their margins, which is about 5.5
    /// standard errors of the difference, since a table has many steps.
    pub fn doubt(&self, from: usize, to: usize, metric: &Metric) -> f64 {
        let margin = |cell| match self.sweep.figure(cell, metric) {
            Figure {
                exact: None,
                estimate: Some(estimate),
            } => estimate.half_width(),
            _ => 0.0,
        };
        HAIR + 2.0 * (margin(from) + margin(to))
    }
}
