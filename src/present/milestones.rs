//! The levels at which turning becomes possible, certain, and certain to destroy.

use super::target::DASH;

use crate::metric::{Figure, Metric};
use crate::render::document::Document;
use crate::study::contrast::Contrast;
use crate::study::sweep::Sweep;

const MOST_ROWS: usize = 50;

/// The sweeps must have `success` and `destroy`. Trials cannot show certainty, so without exact
/// figures nothing is added.
pub fn add(document: &mut Document, contrast: &Contrast) {
    let sweeps = contrast.pair.sweeps();
    let cells = &sweeps[0].cells;
    let level = cells.level_axis();
    let is_exact = |sweep: &&Sweep| {
        sweep
            .range
            .clone()
            .all(|cell| sweep.figure(cell, &Metric::Success).exact.is_some())
    };
    if cells.axes[level].len() == 1 || !sweeps.iter().all(is_exact) {
        return;
    }
    let mut axes = contrast.changing.clone();
    axes.retain(|&axis| axis != level);
    let starts = cells.across(&axes);
    if starts.len() > MOST_ROWS {
        let rows = crate::text::thousands(starts.len());
        document.paragraph(format!("The levels at which turning becomes possible and certain would take {rows} rows. A grid that needs at most {MOST_ROWS} shows them."));
        return;
    }
    let levels: Vec<i64> = cells
        .line(level, 0)
        .map(|cell| cells.situation(cell).0.level)
        .collect();
    let first = |start, metric: Metric, holds: fn(&Figure) -> bool| {
        let of = |sweep: &Sweep| {
            let reached = cells
                .line(level, start)
                .zip(&levels)
                .filter(|(cell, _)| holds(sweep.figure(*cell, &metric)));
            match reached.map(|(_, level)| *level).min() {
                Some(first) if first == 1 || levels.contains(&(first - 1)) => first.to_string(),
                Some(first) => format!("≤{first}"),
                None => DASH.into(),
            }
        };
        sweeps.map(of).join(" / ")
    };
    let rows = starts.iter().map(|&start| {
        let labels = axes
            .iter()
            .map(|&axis| cells.axes[axis].label(cells.along(axis, start)));
        let levels = [
            first(start, Metric::Success, Figure::is_possible),
            first(start, Metric::Success, Figure::is_certain),
            first(start, Metric::Destroy, Figure::is_certain),
        ];
        labels.chain(levels).collect()
    });
    let header = axes.iter().map(|&axis| cells.axes[axis].title()).chain([
        "Possible",
        "Certain",
        "Certain to destroy",
    ]);
    let names = sweeps.map(|sweep| sweep.rule.name()).join(" / ");
    let caption = format!("The first level for each, as {names}; a dash is none in this grid");
    document.table(caption, &Vec::from_iter(header), axes.len(), rows.collect());
}
