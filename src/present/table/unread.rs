//! The places of creatures that could not be read. They have no figures, and the small print
//! has each cause in full.

use std::ops::Range;

use crate::creature::UnreadCreature;
use crate::render::document::{Entry, Tabular};

/// A dash would say that it cannot be turned.
pub const NO_FIGURE: &str = "?";

/// `rows` are the creatures that each row stands for.
pub fn add_rows(table: &mut Tabular, rows: &[Range<usize>], unread: &[UnreadCreature]) {
    if unread.is_empty() {
        return;
    }
    let cause_at = table.labels;
    table.labels += 1;
    table.header.insert(cause_at, "Not read".into());
    for row in &mut table.rows {
        row.insert(cause_at, Entry::default());
    }
    for creature in unread.iter().rev() {
        let mut row = vec![Entry::default(); table.labels];
        row[0] = creature.name.as_str().into();
        row[cause_at] = in_brief(&creature.cause).into();
        row.resize(table.header.len(), NO_FIGURE.into());
        table.rows.insert(place(rows, creature), row);
        table.assumed.insert(place(rows, creature), String::new());
    }
}

pub fn add_columns(table: &mut Tabular, columns: &[Range<usize>], unread: &[UnreadCreature]) {
    for creature in unread.iter().rev() {
        let at = table.labels + place(columns, creature);
        let heading = format!("{} (not read)", creature.name);
        table.header.insert(at, heading);
        for row in &mut table.rows {
            row.insert(at, NO_FIGURE.into());
        }
    }
}

fn place(runs: &[Range<usize>], creature: &UnreadCreature) -> usize {
    runs.partition_point(|run| run.start < creature.after)
}

/// What could not be read, without the why and the remedy.
fn in_brief(cause: &str) -> String {
    let first = cause.split([':', ';']).next().unwrap_or(cause);
    let what = first.trim_start_matches("cannot read the ");
    what.trim_start_matches("cannot read ").replace('`', "")
}
