//! Lining up cells in type of a fixed width.

use textwrap::core::display_width;

use super::{Align, Table};

/// Adds spaces to `text` until it is `width` wide.
pub fn pad(text: &str, width: usize, align: Align) -> String {
    let spare = width.saturating_sub(display_width(text));
    let before = (spare as f32 * align.share()) as usize;
    let after = spare.saturating_sub(before);
    [&" ".repeat(before), text, &" ".repeat(after)].concat()
}

/// The widest cell in each of the table's columns, among these rows.
pub fn widths(table: &Table, rows: &[Vec<String>]) -> Vec<usize> {
    let mut widths = vec![0; table.header.len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(table.cells(row)) {
            *width = display_width(&cell).max(*width);
        }
    }
    widths
}
