//! Odds as a matrix on a sheet, with its legend and small print.

mod entries;
mod matrix;

use super::{grid, legend};
use crate::render::document::Sheet;
use crate::study::axis::AxisName;
use crate::study::table::Tabulation;
use crate::text::{capital, joined, listed};
use matrix::Matrix;

/// What a sheet says besides its figures.
#[derive(Clone, Debug, Default)]
pub struct Trimmings {
    /// The decimal places of a percentage.
    pub places: i32,
    pub title: Option<String>,
    pub credit: Option<String>,
    pub bare: bool,
    /// The command that would make it again.
    pub made_with: Option<String>,
}

/// What the sheet's reader must know. The footer says that too, unless it is bare.
pub fn notes(tabulation: &Tabulation) -> Vec<String> {
    let notes = |own| entries::notes(own, tabulation.request.style);
    tabulation.entries.iter().flat_map(notes).collect()
}

pub fn sheet(tabulation: &Tabulation, trimmings: &Trimmings) -> Sheet {
    let layout = &tabulation.layout;
    let cells = &layout.cells;
    let several = tabulation.entries.len() > 1;
    let mut matrices = Vec::new();
    let mut sheet = Sheet::default();
    for own in &tabulation.entries {
        matrices.extend((0..own.layers()).map(|layer| Matrix {
            entries: own,
            layout,
            layer,
            merge: tabulation.request.merge,
            places: trimmings.places,
        }));
        let rule = &own.sweep.rule;
        let named = |text: String| {
            if several {
                format!("{}: {text}", rule.name)
            } else {
                text
            }
        };
        sheet.legend.extend(
            entries::legend(own)
                .into_iter()
                .map(|(term, meaning)| (named(term), meaning)),
        );
        sheet
            .footer
            .extend(legend::small_print(rule, cells).into_iter().map(named));
    }
    for &panel in &layout.panels {
        sheet.groups.push(
            matrices
                .iter()
                .map(|matrix| matrix.table(panel, several))
                .collect(),
        );
    }
    sheet.footer.extend(notes(tabulation));
    let count = cells.describe(
        0,
        layout
            .fixed()
            .filter(|&axis| cells.axes[axis].name == AxisName::Count),
    );
    let scope = joined([&count, &grid::alike(layout).unwrap_or_default()], "; ");
    let scope = if count.is_empty() {
        scope
    } else {
        format!("against {scope}")
    };
    let made_with = trimmings
        .made_with
        .as_ref()
        .map(|command| format!("Made with: {command}"));
    sheet.footer.push(joined(
        [&capital(&scope), &made_with.unwrap_or_default()],
        ". ",
    ));
    if trimmings.bare {
        sheet.footer.clear();
    } else {
        let mut rules = tabulation.entries.iter().map(|own| &own.sweep.rule);
        sheet.title = listed(rules.clone().map(|rule| &rule.title));
        if let Some(rule) = rules.find(|rule| !several && rule.name.contains(':')) {
            sheet.subtitle = rule.name.clone();
        }
    }
    sheet.title = trimmings.title.clone().unwrap_or(sheet.title);
    sheet.footer.splice(0..0, trimmings.credit.clone());
    sheet
}
