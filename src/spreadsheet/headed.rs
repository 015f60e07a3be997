//! A sheet that is no bestiary, read with the same care as one.

use super::cell::Cell;
use super::file::TabularFile;
use super::limits::{MOST_ROWS, too_many};
use super::sheet::{Origin, SheetRow, Worksheet};
use crate::error::Result;

pub struct Spreadsheet {
    /// For messages: the file, and in a workbook the sheet.
    pub name: String,
    is_workbook: bool,
    /// From the header down, but for empty ones.
    pub lines: Vec<Line>,
}

pub struct Line {
    /// As a spreadsheet shows it.
    pub number: usize,
    /// Those that are not empty, each with its column: its text, or why that is lost.
    pub entries: Vec<(usize, Result<String, String>)>,
}

impl Spreadsheet {
    /// Those of a file's sheets that have a header.
    pub fn headed(
        file: &str,
        bytes: &[u8],
        is_header: impl Fn(&Line) -> bool,
    ) -> Result<Vec<Self>> {
        let source = TabularFile::open(file, bytes)?;
        let mut found = Vec::new();
        for sheet in source.sheets(file, |row, _| is_header(&Line::of(row)))? {
            found.extend(Self::from_header(sheet?, &is_header)?);
            // A text's other sheets are the same text, split at other separators.
            if found.first().is_some_and(|first: &Self| !first.is_workbook) {
                break;
            }
        }
        Ok(found)
    }

    fn from_header(
        mut sheet: Worksheet,
        is_header: impl Fn(&Line) -> bool,
    ) -> Result<Option<Self>> {
        let Some(header) = sheet.find_header(|row| is_header(&Line::of(row))) else {
            return Ok(None);
        };
        if (sheet.count_below)(header.number)? > MOST_ROWS {
            return Err(too_many(&sheet.name, "rows"));
        }
        let mut lines = vec![Line::of(&header)];
        for row in sheet.rows {
            lines.push(Line::of(&row?));
        }
        Ok(Some(Self {
            name: sheet.name,
            is_workbook: sheet.origin == Origin::Workbook,
            lines,
        }))
    }
}

impl Line {
    fn of(row: &SheetRow) -> Self {
        let entry = |(column, cell): &(usize, Cell)| match (row.flaw, cell) {
            (Some(flaw), _) => (*column, Err(flaw.into())),
            (None, Cell::Spoiled(why)) => (*column, Err(why.clone())),
            (None, Cell::Text(text)) => (*column, Ok(text.clone())),
        };
        Self {
            number: row.number,
            entries: row.cells.iter().map(entry).collect(),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        let entries = self.entries.iter();
        entries.filter_map(|(column, entry)| Some((*column, entry.as_deref().ok()?)))
    }
}
