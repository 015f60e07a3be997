//! A figure's mean over some cells, which is a figure too.

use std::collections::BTreeMap;

use super::counted;
use crate::metric::{Estimate, Figure, Metric};
use crate::study::cells::Cells;
use crate::study::sweep::Sweep;

/// From the lowest up.
pub fn levels(cells: &Cells) -> Vec<i64> {
    let mut levels = cells.levels().to_vec();
    levels.sort_unstable();
    levels
}

pub fn of_grid(sweep: &Sweep, metric: &Metric) -> Figure {
    let figures = counted(&sweep.cells).map(|cell| sweep.figure(cell, metric));
    of(&Vec::from_iter(figures))
}

pub fn by_level(sweep: &Sweep, metric: &Metric) -> BTreeMap<i64, Figure> {
    let means = along(sweep, metric, sweep.cells.level_axis());
    sweep.cells.levels().iter().copied().zip(means).collect()
}

/// At each place along an axis.
pub fn along(sweep: &Sweep, metric: &Metric, axis: usize) -> Vec<Figure> {
    let mut figures = vec![Vec::new(); sweep.cells.axes[axis].len()];
    for cell in counted(&sweep.cells) {
        figures[sweep.cells.along(axis, cell)].push(sweep.figure(cell, metric));
    }
    figures.iter().map(|figures| of(figures)).collect()
}

/// Each cell rolls dice of its own, so their margins add as squares.
fn of(figures: &[&Figure]) -> Figure {
    let values: Vec<f64> = figures.iter().filter_map(|figure| figure.value()).collect();
    if values.is_empty() {
        return Figure::default();
    }
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let estimates = Vec::from_iter(figures.iter().filter_map(|figure| figure.only_estimate()));
    let Some(first) = estimates.first() else {
        let is_possible = figures.iter().any(|figure| figure.is_possible());
        let least = if is_possible { f64::MIN_POSITIVE } else { 0.0 };
        let is_certain = figures.iter().all(|figure| figure.is_certain());
        return Figure::known(mean.max(least), is_certain);
    };
    let arm = |of: fn(&Estimate) -> f64| {
        let arms = estimates.iter().map(|estimate| of(estimate));
        arms.fold(0.0, f64::hypot) / count
    };
    let estimate = Estimate {
        mean,
        low: mean - arm(|estimate| estimate.mean - estimate.low),
        high: mean + arm(|estimate| estimate.high - estimate.mean),
        variance: arm(|estimate| estimate.variance.sqrt()).powi(2),
        ..**first
    };
    Figure {
        exact: None,
        estimate: Some(estimate.into()),
    }
}
