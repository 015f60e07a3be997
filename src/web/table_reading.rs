//! How the table in a grid was read, which of its cells are amiss, and how to correct it.

use serde::Serialize;

use super::page::diagnostic;
use super::texts::{Texts, load};
use crate::api::Diagnostic;
use crate::error::{Error, Severity, Span};
use crate::number::Number;
use crate::rule::{LookupTable, Rule, number_and_mark};
use crate::text::{counted, listed};

type GridRows = Vec<Vec<String>>;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableReading {
    /// It may be empty.
    summary: String,
    doubts: Vec<TableDoubt>,
    corrections: Vec<TableCorrection>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TableDoubt {
    problem: Diagnostic,
    /// Each is a row and a column of the grid.
    cells: Vec<(usize, usize)>,
}

/// The grid as it would be under another reading.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TableCorrection {
    label: String,
    rows: GridRows,
}

impl TableReading {
    pub fn of(file: &str, files: &Texts, name: &str, grid: &GridRows) -> Self {
        let mut reading = Self::default();
        match load(file, files) {
            Ok(rule) => {
                if let Some(table) = rule.table(name) {
                    reading.mind_reach(&rule, name, table, grid);
                    reading.describe(&rule, name, table, grid);
                    if rule.definitions[name].span.source.name != file {
                        reading.summary += " This table is inherited. If you change it, this rule \
                            gets a copy of its own, which no longer follows the original.";
                    }
                }
            }
            Err(error) => {
                let span = error.details().span.as_ref();
                let cells = span.map(|span| cells_at(span, grid)).unwrap_or_default();
                if !cells.is_empty() {
                    reading.doubt(&error, cells);
                }
            }
        }
        reading
    }

    fn doubt(&mut self, error: &Error, cells: Vec<(usize, usize)>) {
        let problem = diagnostic(error);
        self.doubts.push(TableDoubt { problem, cells });
    }

    fn offer(&mut self, label: &str, rows: GridRows) {
        let label = label.into();
        self.corrections.push(TableCorrection { label, rows });
    }

    /// A table for a d20 may have been pasted over one for 2d6.
    fn mind_reach(&mut self, rule: &Rule, name: &str, table: &LookupTable, grid: &GridRows) {
        let Some((dice, most)) = rule.dice_against(name) else {
            return;
        };
        let beyond = |(cell, span)| {
            let (number, _) = number_and_mark(cell);
            number
                .filter(|&number| number > Number::from(most))
                .zip(Some(span))
        };
        let beyond: Vec<(Number, Span)> = table.placed_cells().filter_map(beyond).collect();
        let Some(highest) = beyond.iter().map(|(number, _)| *number).max() else {
            return;
        };
        let cause = format!(
            "`{}` rolls at most {most}, so with no bonus the marked entries cannot be reached",
            dice.text()
        );
        let mut error = Error::new(cause).with_severity(Severity::Warning);
        if let Some(sides) = [20, 100].into_iter().find(|&sides| highest <= sides.into()) {
            let die = format!("1d{sides}");
            error = error.mend(format!("Roll {die}"), [(dice.clone(), die)]);
        }
        let cells = beyond.iter().flat_map(|(_, span)| cells_at(span, grid));
        self.doubt(&error, cells.collect());
    }

    fn describe(&mut self, rule: &Rule, name: &str, table: &LookupTable, grid: &GridRows) {
        let Some((input, levels)) = rule.row_input(name).zip(table.levels()) else {
            return;
        };
        let kinds = table.kinds();
        let has_sizes = !input.row_sizes.is_empty();
        let nameless = kinds
            .iter()
            .filter(|kind| input.size_of(&kind.text).is_none());
        let by_name = listed(nameless.map(|kind| &kind.text));
        let matched = match (has_sizes, by_name.as_str()) {
            (false, _) => "Creatures go by name alone.".into(),
            (true, "") => "Creatures go by name, or else by Hit Dice.".into(),
            (true, names) => {
                format!("Creatures go by name, or else by Hit Dice; {names} only by name.")
            }
        };
        let span = |first: &str, last: &str| format!("from “{first}” to “{last}”");
        self.summary = format!(
            "Read as {} of creature, {}, and levels {}. {matched}",
            counted(kinds.len(), "kind"),
            span(&kinds[0].text, &kinds[kinds.len() - 1].text),
            span(&levels[0].text, &levels[levels.len() - 1].text),
        );

        // Any titles and notes are rows of one cell.
        let body = || -> GridRows { grid.iter().filter(|row| row.len() > 1).cloned().collect() };
        let Some(header) = body().into_iter().next() else {
            return;
        };
        let is_numbered = kinds.iter().all(|kind| kind.band.is_some());
        if is_numbered
            && kinds
                .iter()
                .chain(levels)
                .all(|heading| heading.unit.is_none())
        {
            self.offer("Swap rows and columns", transposed(&body()));
            if table.runs_backwards() {
                let cause = "read this way round, a higher level does worse than a lower one";
                self.doubt(
                    &Error::new(cause).with_severity(Severity::Warning),
                    Vec::new(),
                );
            }
        }
        if !has_sizes && is_numbered {
            let mut rows = body();
            rows[0][0] = "HD".into();
            self.offer("The creatures’ numbers are Hit Dice", rows);
        } else if !has_sizes {
            let is_across = header.contains(&kinds[0].text);
            let mut rows = if is_across {
                transposed(&body())
            } else {
                body()
            };
            if !rows[0][1..].iter().any(|heading| heading == "HD") {
                rows.iter_mut().for_each(|row| row.insert(1, String::new()));
                rows[0][1] = "HD".into();
                self.offer("Add a column of Hit Dice", rows);
            }
        }
    }
}

fn transposed(rows: &GridRows) -> GridRows {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |row: &Vec<String>, at: usize| row.get(at).cloned().unwrap_or_default();
    let column = |at| rows.iter().map(|row| cell(row, at)).collect();
    (0..width).map(column).collect()
}

/// The cells of the grid that were written at a span. For a whole line, they are its gaps if it has
/// any.
fn cells_at(span: &Span, grid: &GridRows) -> Vec<(usize, usize)> {
    let letters = |text: &str| {
        text.replace(
            |sign: char| sign.is_whitespace() || "|;,\"\\".contains(sign),
            "",
        )
    };
    let (before, after) = span.source.text.split_at(span.range.start);
    let before = letters(before.rsplit('\n').next().unwrap_or_default());
    let line = before.clone() + &letters(after.lines().next().unwrap_or_default());
    let Some(row) = grid.iter().position(|row| letters(&row.concat()) == line) else {
        return Vec::new();
    };
    let cells = &grid[row];
    let columns: Vec<usize> = if letters(span.text()) == line {
        let width = grid.iter().find(|row| row.len() > 1).map_or(0, Vec::len);
        let gaps = (0..width).filter(|&at| cells.get(at).is_none_or(String::is_empty));
        match Vec::from_iter(gaps) {
            gaps if gaps.is_empty() => (0..cells.len()).collect(),
            gaps => gaps,
        }
    } else {
        let is_past = |&at: &usize| letters(&cells[..=at].concat()).len() > before.len();
        Vec::from_iter((0..cells.len()).find(is_past))
    };
    columns.into_iter().map(|column| (row, column)).collect()
}
