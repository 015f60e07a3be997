//! How the gap between two rules runs along one axis.

use super::{Pair, mean_gap};
use crate::metric::Metric;
use crate::study::luck;

/// The signed gaps, other less base, in the cells at one place along the axis.
pub struct Slice {
    pub place: usize,
    pub mean: f64,
    pub least: f64,
    pub most: f64,
    /// The widest 95% margin of any of them, unless all are exact.
    pub margin: Option<f64>,
    /// The widest gap that luck could make.
    pub blur: f64,
    /// How much the widest gap beyond that matters, if there is one.
    pub weight: Option<f64>,
    /// Whether any figure rests on trials, even if its gap is known to be 0.
    pub is_estimated: bool,
}

/// A place is left out if it has no such figure.
pub fn along(pair: &Pair, axis: usize, metric: &Metric) -> Vec<Slice> {
    let cells = &pair.base.cells;
    let mut by_place = vec![Vec::new(); cells.axes[axis].len()];
    for cell in 0..cells.len() {
        by_place[cells.along(axis, cell)].push(cell);
    }
    let widening = pair.widening();
    let slice = |(place, cells): (usize, Vec<usize>)| {
        let differences = cells
            .iter()
            .filter_map(|&cell| pair.difference(cell, metric));
        let gaps: Vec<f64> = differences.collect();
        let least = gaps.iter().copied().reduce(f64::min)?;
        let most = gaps.iter().copied().reduce(f64::max)?;
        let margins = cells.iter().filter_map(|&cell| pair.margin(cell, metric));
        let margin = margins.reduce(f64::max);
        let blur = margin.unwrap_or_default() * widening;
        let weight = |&cell: &usize| {
            let gap = pair
                .difference(cell, metric)
                .filter(|gap| gap.abs() > blur)?;
            Some(pair.weight(cell, metric, gap))
        };
        let mut figures = cells.iter().flat_map(|&cell| pair.figures(cell, metric));
        Some(Slice {
            place,
            mean: mean_gap(&gaps),
            least,
            most,
            margin,
            blur,
            weight: cells.iter().filter_map(weight).reduce(f64::max),
            is_estimated: figures.any(|figure| luck::margin(figure).is_some()),
        })
    };
    by_place.into_iter().enumerate().filter_map(slice).collect()
}
