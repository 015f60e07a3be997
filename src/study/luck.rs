//! What the luck of the trials could explain. No finding, winner or sentence rests on less.

use statrs::distribution::{ContinuousCDF, Normal};

use super::sweep::Sweep;
use crate::metric::{Estimate, Figure, Metric};

/// The chance that luck passes for a finding, anywhere in one answer.
pub const RISK: f64 = 0.01;

/// How many times its 95% margin each of this many estimates may be off. The risk is shared among
/// them (Bonferroni).
pub fn widening(estimates: usize) -> f64 {
    let beyond = |risk: f64| Normal::standard().inverse_cdf(1.0 - risk / 2.0);
    beyond(RISK / estimates.max(1) as f64) / beyond(0.05)
}

/// A figure's 95% margin, if it rests on trials.
pub fn margin(figure: &Figure) -> Option<f64> {
    figure.only_estimate().map(Estimate::half_width)
}

/// Whether one figure is above another by more than `slack`, and by more than luck could put it.
pub fn is_above(one: &Figure, other: &Figure, widening: f64, slack: f64) -> bool {
    let margins = [one, other].into_iter().filter_map(margin);
    let blur = margins.fold(0.0, f64::hypot) * widening;
    let gap = one.value().zip(other.value());
    gap.is_some_and(|(one, other)| one - other > slack + blur)
}

impl Sweep {
    /// Whether its estimate is of the very same thing as another rule's.
    pub fn is_like(&self, other: &Self, cell: usize, metric: &Metric) -> bool {
        let likeness = self.likeness(cell, metric);
        likeness.is_some() && likeness == other.likeness(cell, metric)
    }

    /// Whether two of its cells are known to have the same figure, even if it is only estimated.
    pub fn is_known_same(&self, one: usize, other: usize, metric: &Metric) -> bool {
        let likeness = self.likeness(one, metric);
        self.is_same(one, other, metric)
            || likeness.is_some() && likeness == self.likeness(other, metric)
    }

    /// How far off `minus` may be, unless it is known.
    pub fn margin_from(&self, other: &Self, cell: usize, metric: &Metric) -> Option<f64> {
        let figures = [self, other].map(|sweep| sweep.figure(cell, metric));
        let margins = figures.into_iter().filter_map(margin).reduce(f64::hypot);
        margins.filter(|_| !self.is_like(other, cell, metric))
    }

    /// Estimates that have the same are of the very same thing, which no trials could show.
    pub fn likeness(&self, cell: usize, metric: &Metric) -> Option<u128> {
        margin(self.figure(cell, metric))?;
        match metric.is_of_first_attempt() {
            true => self.at(cell).first_likeness,
            false => self.at(cell).likeness,
        }
    }

    /// The widest 95% margin of any of its figures, unless all are exact.
    pub fn widest_margin(&self) -> Option<f64> {
        let figures = self.range.clone().flat_map(|cell| &self.at(cell).figures);
        figures.filter_map(margin).reduce(f64::max)
    }
}
