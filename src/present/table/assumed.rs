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
    let of_column = |(_, cells): &(&str, Vec<usize>)| joined(cells.iter().map(of_cell));
    let each = Vec::from_iter(columns.iter().map(of_column));
    let differs = each.iter().any(|words| *words != each[0]);
    let headed = each.into_iter().zip(columns).map(|(words, (heading, _))| {
        match differs && !words.is_empty() {
            true => format!("under {heading}: {words}"),
            false => words,
        }
    });
    let mut cells = columns.iter().flat_map(|(_, cells)| cells);
    let trials = cells.find_map(|&cell| entries.trials_in(entries.worked(cell)));
    let simulated = trials.map(|trials| format!("simulated from {} trials", thousands(trials)));
    joined(headed.chain(simulated))
}

/// Each phrase once.
pub fn joined(phrases: impl Iterator<Item = String>) -> String {
    let phrases: IndexSet<String> = phrases.filter(|phrase| !phrase.is_empty()).collect();
    Vec::from_iter(phrases).join("; ")
}
