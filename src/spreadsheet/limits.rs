//! How large a file may be.

use crate::error::Error;
use crate::text::thousands;

pub const MOST_BYTES: u64 = 64 << 20;
pub const MOST_ROWS: usize = 100_000;
pub const MOST_COLUMNS: usize = 1 << 14;
/// Above the header.
pub const MOST_TITLE_ROWS: usize = 100;
/// In a cell that is used. Names are copied to each creature of a range, and into messages.
pub const MOST_CHARACTERS: usize = 200;

pub fn too_large(file: &str) -> Error {
    let most = MOST_BYTES >> 20;
    Error::new(format!("{file} is larger than the limit of {most} MiB"))
        .help("save only the sheet and the columns that are needed")
}

pub fn too_large_unpacked(file: &str) -> Error {
    let most = MOST_BYTES >> 20;
    Error::new(format!(
        "{file} unpacks to more than the limit of {most} MiB"
    ))
    .help("copy the creatures to a new workbook, or save their sheet as CSV")
}

pub fn too_many(file: &str, things: &str) -> Error {
    let most = thousands(MOST_ROWS);
    Error::new(format!("{file} has more than the limit of {most} {things}"))
        .help("split it into smaller files")
}

/// As much of a text as a message should quote.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
