//! The figures under review, and the ways of reading along them.

use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::luck;
use crate::study::options::Options;
use crate::study::sweep::Sweep;

/// A smaller change is rounding, or nothing that a table could ever show.
pub const HAIR: f64 = 1e-9;

pub struct ReviewTable {
    pub sweep: Sweep,
    /// For each of the sweep's metrics, the axes along which it changes.
    pub changing: Vec<Vec<usize>>,
    /// The metrics of which more is better for the priest.
    pub merits: Vec<Metric>,
    /// The chances that a book would print.
    pub chances: Vec<Metric>,
    /// How many times its margin any of the sweep's estimates may be off.
    widening: f64,
}

impl ReviewTable {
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
            chances = vec![Metric::Success, Metric::Destroy];
            // A better priest may destroy or stun fewer, because more have already fled.
            merits = vec![Metric::Success, Metric::Destroy, Metric::Affected];
            if cells.axis(&AxisName::Fight).is_some() {
                // Who is away in a fight's last round says little, since creatures come back.
                merits.insert(0, Metric::Denied);
                metrics.push(Metric::Denied);
                chances.push(Metric::Denied);
            } else {
                merits.extend([Metric::Cleared, Metric::Removed]);
            }
        }
        let sweep = Sweep::run(rule, cells, &options.for_one_engine(&metrics), progress)?;
        let changing = |metric| cells.changing(|one, other| is_same(&sweep, one, other, metric));
        Ok(Self {
            changing: metrics.iter().map(changing).collect(),
            widening: luck::widening(cells.len() * metrics.len()),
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
        if self.is_same(from, to, metric) {
            return Some(0.0);
        }
        Some(self.value(to, metric)? - self.value(from, metric)?)
    }

    /// How far off that may be.
    pub fn doubt(&self, from: usize, to: usize, metric: &Metric) -> f64 {
        match self.is_same(from, to, metric) {
            true => 0.0,
            false => self.blur(from, metric) + self.blur(to, metric),
        }
    }

    /// How far off one figure may be.
    pub fn blur(&self, cell: usize, metric: &Metric) -> f64 {
        luck::margin(self.sweep.figure(cell, metric)).unwrap_or_default() * self.widening
    }

    pub fn is_same(&self, one: usize, other: usize, metric: &Metric) -> bool {
        is_same(&self.sweep, one, other, metric)
    }
}

/// Whether two cells are known to have the same figure, even if it is only estimated.
fn is_same(sweep: &Sweep, one: usize, other: usize, metric: &Metric) -> bool {
    let likeness = sweep.likeness(one, metric);
    sweep.is_same(one, other, metric)
        || likeness.is_some() && likeness == sweep.likeness(other, metric)
}
