//! Levels that gain nothing against anything.

use super::oddity::Oddity;
use super::table::ReviewTable;

pub fn find(table: &ReviewTable) -> Vec<Oddity> {
    let axis = table.cells().level_axis();
    let metrics = &table.sweep.metrics;
    let starts = table.starts(axis, metrics);
    let mut cells = Vec::new();
    for pair in table.levels().windows(2) {
        let may_gain = |&start: &usize| {
            let from = table.cell(start, axis, pair[0].0);
            let to = table.cell(start, axis, pair[1].0);
            metrics.iter().any(|metric| {
                let rise = table.rise(from, to, metric).unwrap_or_default();
                rise + table.doubt(from, to, metric) > 0.0
            })
        };
        if !starts.iter().any(may_gain) {
            cells.extend((starts.iter()).map(|&start| table.cell(start, axis, pair[1].0)));
        }
    }
    Vec::from_iter((!cells.is_empty()).then_some(Oddity::Dead(cells)))
}
