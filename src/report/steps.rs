//! Figures that go only by how far the Turn number is above the level.

use std::collections::BTreeMap;

use crate::metric::Metric;
use crate::number::printed;
use crate::study::region;
use crate::study::sweep::Sweep;
use crate::text::only_if;

/// A cell for each step, over the stretch where the figures change.
pub struct Steps {
    pub cells: Vec<(i64, usize)>,
    /// Whether the grid has more beyond each end, all alike.
    has_lower: bool,
    has_higher: bool,
}

impl Steps {
    /// `None` unless the step alone settles the metric, under all these rules.
    pub fn of(sweeps: &[&Sweep], metric: &Metric) -> Option<Self> {
        let is_same = |one, other| sweeps.iter().all(|sweep| sweep.is_same(one, other, metric));
        let mut steps = BTreeMap::new();
        for cell in sweeps.first()?.range.clone() {
            let first = *steps.entry(region::steps(sweeps, cell)?).or_insert(cell);
            if !is_same(first, cell) {
                return None;
            }
        }
        let steps: Vec<(i64, usize)> = steps.into_iter().collect();
        let changes = |pair: &[(i64, usize)]| !is_same(pair[0].1, pair[1].1);
        let first = steps.windows(2).position(changes)?;
        let last = steps.windows(2).rposition(changes)? + 1;
        Some(Self {
            cells: steps[first..=last].into(),
            has_lower: first > 0,
            has_higher: last + 1 < steps.len(),
        })
    }

    /// The first and the last are followed by these words, if they stand for others too.
    pub fn label(&self, step: i64, [lower, higher]: [&str; 2]) -> String {
        let is_at = |end: Option<&(i64, usize)>| end.is_some_and(|end| end.0 == step);
        printed(step.into())
            + only_if(self.has_lower && is_at(self.cells.first()), lower)
            + only_if(self.has_higher && is_at(self.cells.last()), higher)
    }
}
