//! A file's sheets from their headers down, for a reader that needs no more than that.

use super::cell::Cell;
use super::file::TabularFile;
use super::limits::{MOST_ROWS, too_many};
use super::sheet::{Origin, SheetRow};
use crate::error::Result;

pub struct HeadedRows {
    /// For messages: the file, and in a workbook the sheet.
    pub name: String,
    pub header: SheetRow,
    pub body: Vec<SheetRow>,
}

impl HeadedRows {
    /// Those of a file's sheets that have a header.
    pub fn in_file(
        file: &str,
        bytes: &[u8],
        is_header: impl Fn(&SheetRow) -> bool,
    ) -> Result<Vec<Self>> {
        let source = TabularFile::open(file, bytes)?;
        let mut found = Vec::new();
        for sheet in source.sheets(file, |row, _| is_header(row))? {
            let mut sheet = sheet?;
            let Some(header) = sheet.find_header(&is_header) else {
                continue;
            };
            if (sheet.count_below)(header.number)? > MOST_ROWS {
                return Err(too_many(&sheet.name, "rows"));
            }
            found.push(Self {
                name: sheet.name,
                header,
                body: sheet
                    .rows
                    .map(|row| row.map(spoiled))
                    .collect::<Result<_>>()?,
            });
            // A text's other sheets are the same text, split at other separators.
            if sheet.origin != Origin::Workbook {
                break;
            }
        }
        Ok(found)
    }
}

/// A row's flaw is a flaw of each of its cells.
fn spoiled(mut row: SheetRow) -> SheetRow {
    if let Some(flaw) = row.flaw {
        for (_, cell) in &mut row.cells {
            *cell = Cell::Spoiled(flaw.into());
        }
    }
    row
}
