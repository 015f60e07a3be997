//! Levels that gain nothing against anything.

use super::oddity::Oddity;
use super::proof::Proof;

pub fn find(proof: &Proof) -> Vec<Oddity> {
    let axis = proof.cells().level_axis();
    let metrics = &proof.sweep.metrics;
    let starts = proof.starts(axis, metrics);
    let mut cells = Vec::new();
    for pair in proof.levels().windows(2) {
        let may_gain = |&start: &usize| {
            let from = proof.cell(start, axis, pair[0].0);
            let to = proof.cell(start, axis, pair[1].0);
            metrics.iter().any(|metric| {
                let rise = proof.rise(from, to, metric).unwrap_or_default();
                rise + proof.doubt(from, to, metric) > 0.0
            })
        };
        if !starts.iter().any(may_gain) {
            cells.extend((starts.iter()).map(|&start| proof.cell(start, axis, pair[1].0)));
        }
    }
    Vec::from_iter((!cells.is_empty()).then_some(Oddity::Dead(cells)))
}
