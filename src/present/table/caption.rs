//! What a matrix is of: its rule, its metric, and its place in the grid.

use super::layer::Layer;
use crate::present::lexicon::Lexicon;
use crate::present::{figure, place};
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::table::{Style, Tabulation};
use crate::text::{capital, joined};

pub fn caption(tabulation: &Tabulation, layer: &Layer, panel: usize) -> String {
    let layout = &tabulation.layout;
    let cells = &layer.entries.cells;
    let rule = layer.entries.rule();
    let what = layer.metric().map(|metric| {
        let name = layer.words(metric).title();
        match layer.entries.style {
            Style::Percent if metric.is_chance() => format!("{name} (%)"),
            Style::Difference if metric.is_chance() => format!("{name} (points)"),
            _ => name,
        }
    });
    // The number of creatures seldom bears on the first roll.
    let fixed = layout.fixed();
    let fixed = fixed.filter(|&axis| cells.axes[axis].name != AxisName::Count || what.is_some());
    let axes = layout.further.iter().copied().chain(fixed);
    let place = Vec::from_iter(axes.map(|axis| place(rule, cells, axis, panel))).join(", ");
    let rest = joined([&what.unwrap_or_default(), &place], ", ");
    match layer.base {
        _ if tabulation.entries.len() == 1 || layout.rule_axis().is_some() => capital(&rest),
        None => joined([&rule.full_title(), &rest], ": "),
        Some(base) => {
            let pair = format!("{} minus {}", rule.called(), base.rule().called());
            joined([&capital(&pair), &rest], ": ")
        }
    }
}

/// Such as `level 3`, or `with a bonus of +1`.
fn place(rule: &Rule, cells: &Cells, axis: usize, cell: usize) -> String {
    let tag = || place::tag(cells, cell, &[axis], &Lexicon::new([rule]));
    match cells.axes[axis].name {
        AxisName::Input(_) => format!("with {}", tag()),
        AxisName::Count => against(cells, axis, cell),
        AxisName::Creature => cells.label(axis, cell),
        _ => tag(),
    }
}

/// Such as `against 1,000 creatures`, along the axis of their number.
pub fn against(cells: &Cells, axis: usize, cell: usize) -> String {
    let number = figure::grouped(&cells.label(axis, cell));
    format!("against {}", AxisName::Count.phrase(&number))
}
