//! Levels that gain nothing against anything.

use super::Review;
use super::oddity::Oddity;

pub fn find(review: &Review) -> Vec<Oddity> {
    let axis = review.cells().level_axis();
    let metrics = &review.sweep.metrics;
    let starts = review.starts(axis, metrics);
    let mut cells = Vec::new();
    for pair in review.levels().windows(2) {
        let may_gain = |&start: &usize| {
            let from = review.cell(start, axis, pair[0].0);
            let to = review.cell(start, axis, pair[1].0);
            metrics.iter().any(|metric| {
                let rise = review.rise(from, to, metric).unwrap_or_default();
                rise + review.doubt(from, to, metric) > 0.0
            })
        };
        if !starts.iter().any(may_gain) {
            cells.extend((starts.iter()).map(|&start| review.cell(start, axis, pair[1].0)));
        }
    }
    Vec::from_iter((!cells.is_empty()).then_some(Oddity::Dead(cells)))
}
