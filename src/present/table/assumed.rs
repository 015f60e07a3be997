//! What one row of a table rests on, for a format that has no small print.

use indexmap::IndexSet;

use super::layer::Layer;
use crate::study::table::Entries;
use crate::text::thousands;

/// `columns` has each heading, with the cells of the grid that the row shows under it.
pub fn of_row(layer: &Layer, columns: &[(&str, Vec<usize>)]) -> String {
    let of_side = |entries: &Entries| {
        let words = of_rule(entries, columns);
        match layer.base {
            Some(_) if !words.is_empty() => format!("{}: {words}", entries.rule().name),
            _ => words,
        }
    };
    joined(layer.sides().map(of_side))
}

fn of_rule(entries: &Entries, columns: &[(&str, Vec<usize>)]) -> String {
    let of_cell = |&cell: &usize| entries.sweep.assumed(entries.worked(cell));
    let each = columns
        .iter()
        .map(|(_, cells)| joined(cells.iter().map(of_cell)));
    let each: Vec<String> = each.collect();
    let differs = each.iter().any(|words| *words != each[0]);
    let headed = each.into_iter().zip(columns).map(|(words, (heading, _))| {
        match differs && !words.is_empty() {
            true => format!("under {heading}: {words}"),
            false => words,
        }
    });
    let trials = |&cell: &usize| {
        let figures = entries.sweep.at(entries.worked(cell)).figures.iter();
        let mut estimates = figures.filter(|figure| figure.exact.is_none());
        estimates.find_map(|figure| Some(figure.estimate.as_ref()?.trials))
    };
    let mut cells = columns.iter().flat_map(|(_, cells)| cells);
    let simulated = cells
        .find_map(trials)
        .map(|trials| format!("simulated from {} trials", thousands(trials)));
    joined(headed.chain(simulated))
}

/// Each phrase once.
pub fn joined(phrases: impl Iterator<Item = String>) -> String {
    let phrases: IndexSet<String> = phrases.filter(|phrase| !phrase.is_empty()).collect();
    Vec::from_iter(phrases).join("; ")
}
