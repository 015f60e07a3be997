//! The ways of reading along the figures under review.

use super::Review;
use crate::metric::Metric;
use crate::study::cells::Cells;
use crate::study::luck;

/// A smaller change is rounding, or nothing that a table could ever show.
pub const HAIR: f64 = 1e-9;

impl Review {
    pub(super) fn cells(&self) -> &Cells {
        &self.sweep.cells
    }

    /// The axes along which any of these metrics changes, in grid order.
    pub(super) fn bearing_on_any(&self, metrics: &[Metric]) -> Vec<usize> {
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
    pub(super) fn starts(&self, axis: usize, metrics: &[Metric]) -> Vec<usize> {
        let mut others = self.bearing_on_any(metrics);
        others.retain(|&other| other != axis);
        self.cells().across(&others)
    }

    /// The cell at a place along the line that has this start.
    pub(super) fn cell(&self, start: usize, axis: usize, place: usize) -> usize {
        start + place * self.cells().stride(axis)
    }

    /// The places along the level's axis, lowest level first, each with its level.
    pub(super) fn levels(&self) -> Vec<(usize, i64)> {
        let mut levels = Vec::from_iter(self.cells().levels().iter().copied().enumerate());
        levels.sort_by_key(|(_, level)| *level);
        levels
    }

    pub(super) fn value(&self, cell: usize, metric: &Metric) -> Option<f64> {
        self.sweep.figure(cell, metric).value()
    }

    /// How much a figure rises from one cell to another.
    pub(super) fn rise(&self, from: usize, to: usize, metric: &Metric) -> Option<f64> {
        if self.sweep.is_known_same(from, to, metric) {
            return Some(0.0);
        }
        Some(self.value(to, metric)? - self.value(from, metric)?)
    }

    /// How far off that may be.
    pub(super) fn doubt(&self, from: usize, to: usize, metric: &Metric) -> f64 {
        match self.sweep.is_known_same(from, to, metric) {
            true => 0.0,
            false => self.blur(from, metric) + self.blur(to, metric),
        }
    }

    /// How far off one figure may be.
    pub(super) fn blur(&self, cell: usize, metric: &Metric) -> f64 {
        luck::margin(self.sweep.figure(cell, metric)).unwrap_or_default() * self.widening
    }
}
