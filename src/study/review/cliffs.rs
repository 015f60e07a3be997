//! One level that changes a chance far more than its neighbours do.

use std::slice::from_ref;

use super::Review;
use super::oddity::{OddStep, Oddity, grouped, worst_first};
use super::table::HAIR;
use crate::metric::Metric;

/// A cliff is at least this high,
const LEAST_HEIGHT: f64 = 0.2;
/// and this many times as high as the step on either side.
const TIMES_NEIGHBOURS: f64 = 3.0;
/// At the table's edge, beside a chance that is stuck at 0 or 100%, it must be this high.
const LEAST_HEIGHT_ALONE: f64 = 0.5;

pub fn find(review: &Review) -> Vec<Oddity> {
    let cells = review.cells();
    let axis = cells.level_axis();
    let mut groups = Vec::new();
    for metric in &review.chances {
        let starts = review.starts(axis, from_ref(metric)).into_iter();
        let mut steps = Vec::from_iter(starts.flat_map(|start| along_line(review, start, metric)));
        steps.sort_by_key(|step| cells.along(axis, step.to));
        let steps = worst_first(steps);
        groups.extend(grouped(steps, |step| cells.along(axis, step.to)));
    }
    groups.into_iter().map(Oddity::Cliff).collect()
}

fn along_line(review: &Review, start: usize, metric: &Metric) -> Vec<OddStep> {
    let axis = review.cells().level_axis();
    let step = |pair: &[(usize, i64)]| {
        let from = review.cell(start, axis, pair[0].0);
        let to = review.cell(start, axis, pair[1].0);
        let step = OddStep {
            metric: metric.clone(),
            axis,
            from,
            to,
            size: review.rise(from, to, metric)?.abs(),
        };
        (pair[1].1 - pair[0].1 == 1).then_some(step)
    };
    let steps: Vec<Option<OddStep>> = review.levels().windows(2).map(step).collect();
    let is_stuck = |step: &OddStep| {
        let value = review.value(step.to, metric).unwrap_or_default();
        step.size < HAIR && value.min(1.0 - value) < HAIR
    };
    let doubt = |step: &OddStep| review.doubt(step.from, step.to, metric);
    let mut cliffs = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let neighbours = [steps[..at].last(), steps.get(at + 1)];
        let neighbours: Vec<&OddStep> = neighbours.into_iter().flatten().flatten().collect();
        let least = match neighbours[..] {
            [] => continue,
            [only] if is_stuck(only) => LEAST_HEIGHT_ALONE,
            _ => LEAST_HEIGHT,
        };
        let least = (neighbours.iter())
            .map(|neighbour| TIMES_NEIGHBOURS * (neighbour.size + doubt(neighbour)))
            .fold(least, f64::max);
        cliffs.extend(
            step.clone()
                .filter(|step| step.size - doubt(step) >= least - HAIR),
        );
    }
    cliffs
}
