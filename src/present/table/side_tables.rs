//! The rule's own tables, and how a creature's row and Turn number are found.

use super::inputs::Included;
use super::rolls::DASH;
use super::statement::anywhere;
use crate::render::document::{Entry, Tabular};
use crate::rule::{Input, LookupTable, Role, Rule, heading, row_heading};
use crate::study::table::Entries;
use crate::text::listed;

/// Those that the sheet's words have `named`, and others that are `wanted`, but for a table that
/// the sheet itself shows.
pub fn of(entries: &Entries, named: &[String], wanted: impl Fn(&str) -> bool) -> Vec<Tabular> {
    let rule = entries.rule();
    let describer = rule.describe_within(anywhere(rule, &entries.cells));
    // With a modifier worked in, the sheet's numbers are not the table's.
    let is_redrawn = entries.shown_rolls().is_some() && describer.adds_nothing();
    let shown = rule
        .book_table()
        .filter(|table| is_redrawn && !named.iter().any(|name| name == table));
    let here = entries.describer();
    let modifiers = listed(Included::of(entries, &here).modifiers);
    let is_modified = !here.adds_nothing() && !modifiers.is_empty();
    let mut tables = Vec::new();
    for (name, definition) in &rule.definitions {
        match &definition.role {
            _ if !wanted(name) && !named.contains(name) => {}
            Role::Table(table) if shown != Some(name) || table.columns.len() == 1 => {
                let mut title = heading(&rule.noun(name));
                if is_modified && rule.book_table() == Some(name) {
                    title += &format!(", before {modifiers}");
                }
                tables.push(lookup(rule, name, title, table));
            }
            Role::Input(input) if describer.goes_by_size(name) => {
                tables.push(ladder(rule, name, input));
            }
            _ => {}
        }
    }
    if wanted("turn") {
        let caption = format!("Finding the {}", rule.words.turn);
        let steps = describer.turn_steps().into_iter().map(|step| [step]);
        tables.push(Tabular::new(caption, &[""], 1, steps));
    }
    tables
}

/// The row of a creature that no row names.
fn ladder(rule: &Rule, name: &str, input: &Input) -> Tabular {
    let noun = heading(&rule.noun(name));
    let rows = input
        .ladder()
        .into_iter()
        .map(|(sizes, row)| [sizes, row.unwrap_or(DASH).into()]);
    Tabular::new(format!("{noun} by Hit Dice"), &["HD", &noun], 2, rows)
}

fn lookup(rule: &Rule, name: &str, title: String, table: &LookupTable) -> Tabular {
    let keys = rule.key_nouns(name);
    let columns = table.columns.iter().map(|column| match column.band {
        Some(_) => row_heading(column),
        None if rule.input(&column.text).is_some() => heading(&rule.noun(&column.text)),
        None => heading(&row_heading(column)),
    });
    let corner = keys[0].clone().unwrap_or(table.corner.replace('_', " "));
    let header: Vec<String> = [heading(&corner)].into_iter().chain(columns).collect();
    let rows = std::iter::zip(&table.rows, table.cells.chunks(table.columns.len()));
    let rows = rows.map(|(row, cells)| {
        let label = Entry::from(heading(&row_heading(row)));
        [label]
            .into_iter()
            .chain(cells.iter().map(|cell| table_entry(cell)))
    });
    Tabular {
        spanner: keys[1].as_deref().map(heading).unwrap_or_default(),
        ..Tabular::new(title, &header, 1, rows)
    }
}

fn table_entry(text: &str) -> Entry {
    match crate::number::parse(text) {
        Some(number) => Entry::figure(text.replace('-', "−"), crate::number::to_f64(number)),
        None if text == "-" => DASH.into(),
        None => text.into(),
    }
}
