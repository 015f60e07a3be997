//! A list's narrow tables, run down the page in columns as an index is.

use super::breaks::fill;
use super::look::Look;
use super::strip::{self, Strip};
use super::table::Measured;
use super::typesetter::Typesetter;
use crate::render::picture::Picture;

pub const MOST_COLUMNS: usize = 3;
/// A column is not worth having for fewer.
const LEAST_ROWS: usize = 7;
// In ems.
const GUTTER: f32 = 1.6;
const AIR: f32 = 6.0;

/// A strip for each page. The first has `room` under what comes before it.
pub fn in_columns(
    typesetter: Typesetter,
    tables: &[Measured],
    look: Look,
    room: f32,
) -> Vec<Strip> {
    let frame = typesetter.frame;
    let gutter = GUTTER * look.size;
    let widths = tables.iter().map(|table| table.width(look));
    let fitting = (frame.width + gutter) / (widths.fold(0.0, f32::max) + gutter);
    // A caption and a header count as a row each.
    let rows: usize = tables.iter().map(|one| one.table.rows.len() + 2).sum();
    let count = (fitting as usize).min(rows / LEAST_ROWS);
    let count = count.clamp(1, MOST_COLUMNS);
    let step = (frame.width + gutter) / count as f32;
    let column = typesetter.narrowed(step - gutter);
    let each = tables.iter().map(|table| table.strips(column, look, AIR));
    let each: Vec<Vec<Strip>> = each.collect();
    let strips = each.concat();
    if count == 1 {
        return strips;
    }

    let room = room - typesetter.size;
    let first = if room < frame.height / 4.0 {
        frame.height
    } else {
        room
    };
    let full = |at| if at < count { first } else { frame.height };
    let mut columns = fill(strips.clone(), full);

    // The last page's columns are made level, but a group is parted only if it is far too long.
    let last = (columns.len() - 1) / count * count;
    let heights = columns[last..].iter().map(|column| column.height);
    let share = heights.sum::<f32>() / count as f32;
    let heights = each.iter().map(|strips| strip::height(strips));
    let mut height = match heights.fold(0.0, f32::max) {
        tallest if tallest < 1.4 * share => tallest.max(share),
        _ => share,
    };
    while height < full(last) {
        let level = fill(
            strips.clone(),
            |at| if at < last { full(at) } else { height },
        );
        if level.len() <= last + count {
            columns = level;
            break;
        }
        height += look.size;
    }
    let page = |columns: &[Picture]| {
        let mut page = Picture::default();
        for (at, column) in columns.iter().enumerate() {
            page.place(at as f32 * step, 0.0, column.clone());
        }
        Strip::of(page).after(typesetter.size)
    };
    columns.chunks(count).map(page).collect()
}
