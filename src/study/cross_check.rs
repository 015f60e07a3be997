//! The two engines, held against each other.

#[cfg(test)]
mod tests;

use super::sweep::Sweep;
use crate::metric::{Estimate, Exact, Metric, ROUNDING};
use crate::simulate::could_be;

/// The chance that sound engines are found to disagree anywhere in one run.
pub const FALSE_ALARM: f64 = 1e-4;

#[derive(Debug, Default)]
pub struct CrossCheck {
    /// The figures that both engines gave.
    pub checked: usize,
    /// Those of them that the dice have a say in, and how many of their intervals hold the exact value.
    pub uncertain: usize,
    pub covered: usize,
    /// What chance cannot explain.
    pub disagreements: Vec<Disagreement>,
}

#[derive(Debug, PartialEq)]
pub struct Disagreement {
    pub rule: String,
    pub place: String,
    pub metric: Metric,
    pub exact: f64,
    pub estimate: f64,
}

impl CrossCheck {
    pub fn of(sweeps: &[Sweep]) -> Self {
        let mut check = Self::default();
        let figures = sweeps
            .iter()
            .map(|sweep| sweep.range.len() * sweep.metrics.len())
            .sum();
        sweeps.iter().for_each(|sweep| check.add(sweep, figures));
        check
    }

    /// `figures` is the number in the whole run, among which the risk of a false alarm is shared.
    pub fn add(&mut self, sweep: &Sweep, figures: usize) {
        for cell in sweep.range.clone() {
            for (metric, figure) in sweep.metrics.iter().zip(&sweep.at(cell).figures) {
                if let (Some(exact), Some(estimate)) = (&figure.exact, &figure.estimate)
                    && !self.agree(metric, exact, estimate, figures)
                {
                    self.disagreements.push(Disagreement {
                        rule: sweep.rule.name.clone(),
                        place: sweep.cells.describe(cell, 0..sweep.cells.axes.len()),
                        metric: metric.clone(),
                        exact: exact.value(),
                        estimate: estimate.mean,
                    });
                }
            }
        }
    }

    pub fn agree(
        &mut self,
        metric: &Metric,
        exact: &Exact,
        estimate: &Estimate,
        figures: usize,
    ) -> bool {
        let truth = exact.value();
        let is_event = metric.is_chance() && *metric != Metric::Denied;
        let is_fixed = match is_event {
            true => exact.certain || !exact.possible(),
            false => estimate.variance == 0.0 && (estimate.mean - truth).abs() <= ROUNDING * truth,
        };
        self.checked += 1;
        self.uncertain += usize::from(!is_fixed);
        self.covered += usize::from(!is_fixed && (estimate.low..=estimate.high).contains(&truth));
        let is_impossible = !exact.possible() && estimate.mean > 0.0;
        !is_impossible && could_be(estimate, truth, is_event, FALSE_ALARM / figures as f64)
    }
}
