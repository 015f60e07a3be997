//! Lining up text in type of a fixed width.

use textwrap::core::display_width;

use super::Align;

/// Adds spaces to `text` until it is `width` wide.
pub fn pad(text: &str, width: usize, align: Align) -> String {
    let spare = width.saturating_sub(display_width(text));
    let before = (spare as f32 * align.share()) as usize;
    let after = spare.saturating_sub(before);
    [&" ".repeat(before), text, &" ".repeat(after)].concat()
}

/// The widest text in each column.
pub fn widths(columns: usize, rows: &[Vec<impl AsRef<str>>]) -> Vec<usize> {
    let mut widths = vec![0; columns];
    for row in rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = display_width(text.as_ref()).max(*width);
        }
    }
    widths
}
