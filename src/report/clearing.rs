//! The chance to clear the group, creature by creature, at a few levels.

use super::Brief;
use crate::error::Result;
use crate::metric::Metric;
use crate::present::chart::curves;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::place;
use crate::progress::Progress;
use crate::render::chart::Chart;
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::study::layout::Layout;
use crate::study::sweep::{Sweep, changing};

const MOST_LEVELS: usize = 4;

/// `None` unless the grid has several sizes or kinds of creature.
pub fn chart(brief: &Brief, progress: Progress) -> Result<Option<Chart>> {
    // Each rule gives a creature its own Turn number, so that only real creatures are shown.
    let axes = brief.cells.axes.iter();
    let axes = axes.filter(|axis| axis.name != AxisName::Turn);
    let cells = Cells {
        axes: axes.cloned().collect(),
        ..brief.cells.clone()
    };
    let creatures = cells
        .axis(&AxisName::Hd)
        .or(cells.axis(&AxisName::Creature));
    let Some(columns) = creatures.filter(|&axis| cells.axes[axis].len() > 1) else {
        return Ok(None);
    };
    let level = cells.level_axis();
    let levels = cells
        .line(level, 0)
        .map(|cell| cells.situation(cell).0.level);
    let cells = cells.with(level, Points::Numbers(spread_out(levels.collect())));

    let options = brief.options.solving(&[Metric::Cleared]);
    // A rule that only the grid's Turn numbers suit is no reason to fail the whole report.
    let sweeps = Sweep::of_each(brief.rules, &cells, &options, progress);
    progress.advance(0)?;
    let Ok(sweeps) = sweeps else {
        return Ok(None);
    };
    let mut further = changing(&sweeps, &options.metrics, &options, progress)?;
    further.retain(|axis| ![level, columns].contains(axis));
    further.insert(0, level);
    let layout = Layout {
        panels: cells.across(&[level]),
        cells,
        rows: level,
        columns,
        further,
    };
    let lexicon = Lexicon::of_sweeps(&sweeps);
    let title = MetricWords::of(&Metric::Cleared, &lexicon).title();
    let by = place::noun(&layout.cells.axes[columns], &lexicon);
    Ok(Some(Chart {
        title: format!("{title}, by {by}"),
        ..curves(&sweeps, &Metric::Cleared, &layout, false)
    }))
}

/// The middle one of each of a few equal runs.
fn spread_out(levels: Vec<i64>) -> Vec<i64> {
    let runs = levels.len().min(MOST_LEVELS);
    let middle = |run: usize| levels[(2 * run + 1) * levels.len() / (2 * runs)];
    (0..runs).map(middle).collect()
}
