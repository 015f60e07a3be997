//! Rows of cells, whatever kind of file they came from.

use super::cell::Cell;
use crate::error::Result;

/// One place where the creatures may be: a workbook's sheet, or a text split at one separator.
pub struct Sheet<'a> {
    /// For messages: the file, and in a workbook the sheet.
    pub name: String,
    pub separator: Option<u8>,
    /// Only those with something in them.
    pub rows: Box<dyn Iterator<Item = Result<Row>> + 'a>,
    /// How many of them lie below a row. It is quick, and may stop once past the limit.
    pub count_below: Box<dyn Fn(usize) -> Result<usize> + 'a>,
}

pub struct Row {
    /// As a spreadsheet shows it.
    pub number: usize,
    /// How many cells were written, empty ones included.
    pub width: usize,
    /// Those that are not empty, each with its column.
    pub cells: Vec<(usize, Cell)>,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let found = self.cells.iter().find(|(at, _)| *at == column);
        found.map(|(_, cell)| cell)
    }

    pub fn text(&self, column: usize) -> Option<&str> {
        self.cell(column)?.text()
    }

    pub fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .filter_map(|(at, cell)| Some((*at, cell.text()?)))
    }
}
