//! Rows of cells, whatever kind of file they came from.

use super::cell::Cell;
use super::limits::MOST_TITLE_ROWS;
use crate::error::Result;

/// Where a sheet's cells came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Workbook,
    Delimited {
        separator: u8,
    },
    Markdown,
    /// JSON or YAML.
    Tree,
}

/// One place where the cells may be: a workbook's sheet, a text split at one separator, or
/// the tables of a document.
pub struct Worksheet<'a> {
    /// For messages: the file, and in a workbook the sheet.
    pub name: String,
    /// What a workbook calls it.
    pub tab: String,
    pub origin: Origin,
    /// Only those with something in them.
    pub rows: Box<dyn Iterator<Item = Result<SheetRow>> + 'a>,
    /// How many of them lie below a row. It is quick, and may stop once past the limit.
    pub count_below: Box<dyn Fn(usize) -> Result<usize> + 'a>,
    /// The document's other tables: where each is, and its header.
    pub left_out: Vec<(String, SheetRow)>,
}

pub type Worksheets<'a> = Box<dyn Iterator<Item = Result<Worksheet<'a>>> + 'a>;

#[derive(Clone, Default)]
pub struct SheetRow {
    /// As a spreadsheet or an editor shows it.
    pub number: usize,
    /// How many cells were written, empty ones included.
    pub width: usize,
    /// Those that are not empty, each with its column.
    pub cells: Vec<(usize, Cell)>,
    /// Why its cells cannot be trusted to be in their columns.
    pub flaw: Option<&'static str>,
}

impl Origin {
    /// Spreadsheets separate with semicolons where the comma is the decimal mark.
    pub fn has_decimal_commas(self) -> bool {
        self == Self::Delimited { separator: b';' }
    }

    /// What a row's number counts.
    pub fn row_noun(self) -> &'static str {
        match self {
            Self::Workbook | Self::Delimited { .. } => "row",
            Self::Markdown => "line",
            Self::Tree => "item",
        }
    }
}

impl Worksheet<'_> {
    /// Reads on to the header, past any titles.
    pub fn find_header(&mut self, is_header: impl Fn(&SheetRow) -> bool) -> Option<SheetRow> {
        let top = self.rows.by_ref().take(MOST_TITLE_ROWS + 1);
        top.map_while(Result::ok).find(is_header)
    }
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let (_, cell) = self.cells.iter().find(|(at, _)| *at == column)?;
        Some(cell)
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
