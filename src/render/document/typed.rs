//! Tables in type of a fixed width.

use std::borrow::Cow;

use textwrap::core::display_width;

use super::monospace::{self, Stanza, Upright, beside, pad, wrap};
use super::{Align, Tabular};
use crate::render::fit::{self, Widths};

pub const COLUMN_GAP: usize = 2;
/// Labels wrap to spare a table from splitting, but no narrower than this.
const LEAST_LABEL: usize = 18;

/// As many of a table's columns as fit across, without its caption.
pub struct Part {
    pub head: Stanza,
    pub body: Stanza,
}

struct TypedColumn {
    index: usize,
    width: usize,
    align: Align,
}

pub fn parts(table: &Tabular, figures: Align, width: usize) -> Vec<Part> {
    let headings = table.headings();
    let rows: Vec<_> = table.rows.iter().map(|row| table.texts(row)).collect();
    let widest = monospace::widths(headings.len(), &rows);
    let mut widths = Widths::default();
    for (column, heading) in headings.iter().enumerate() {
        let word = heading.split(' ').map(display_width).max().unwrap_or(0);
        let limit = if column < table.labels {
            LEAST_LABEL.min(width / 2)
        } else {
            usize::MAX
        };
        let least = widest[column].max(word).min(limit);
        let most = widest[column].max(display_width(heading));
        widths.least.push((least + COLUMN_GAP) as f32);
        widths.most.push((most + COLUMN_GAP) as f32);
    }
    let room = width.saturating_add(COLUMN_GAP) as f32;
    let mut parts = Vec::new();
    for indices in fit::split(&widths.least, table.labels, room) {
        let widths = widths.widened(&indices, room);
        let columns = indices
            .iter()
            .zip(widths)
            .map(|(&index, width)| TypedColumn {
                index,
                width: (width as usize).saturating_sub(COLUMN_GAP),
                align: align(table, index, figures),
            });
        parts.push(part(table, &Vec::from_iter(columns), width));
    }
    parts
}

/// Type of a fixed width cannot centre `5` over `10`, so plain numbers line up by their last digits.
fn align(table: &Tabular, column: usize, figures: Align) -> Align {
    match table.column(column).all(|entry| entry.number.is_some()) {
        true => table.align(column, Align::Right),
        false => table.align(column, figures),
    }
}

fn part(table: &Tabular, columns: &[TypedColumn], room: usize) -> Part {
    let row = |texts: Vec<Cow<str>>| {
        let entries = columns.iter().map(|column| Upright {
            lines: wrap(&texts[column.index], column.width),
            width: column.width,
            align: column.align,
        });
        beside(&Vec::from_iter(entries), COLUMN_GAP)
    };
    let span = |columns: &[TypedColumn]| -> usize {
        columns.iter().map(|column| column.width + COLUMN_GAP).sum()
    };
    let whole = span(columns).saturating_sub(COLUMN_GAP);
    let labels = columns.partition_point(|column| column.index < table.labels);

    let mut head = Stanza::new();
    if table.has_spanner() && labels < columns.len() {
        let indent = span(&columns[..labels]);
        for line in wrap(&table.spanner, room.saturating_sub(indent)) {
            head.push(" ".repeat(indent) + &pad(&line, whole - indent, Align::Centre));
        }
    }
    if table.has_header() {
        head.extend(row(table.headings()));
        head.push("─".repeat(whole));
    }
    let body = table
        .rows
        .iter()
        .flat_map(|entries| row(table.texts(entries)));
    Part {
        head,
        body: body.collect(),
    }
}
