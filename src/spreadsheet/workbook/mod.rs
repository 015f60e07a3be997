//! Excel and OpenDocument workbooks.

mod percent;
mod unpacked;

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::cell::Cell;
use super::date;
use super::limits::{MOST_BYTES, MOST_ROWS, MOST_TITLE_ROWS, shortened, too_large_unpacked};
use super::sheet::{Origin, SheetRow, Worksheet, Worksheets};
use crate::error::{Error, Result};
use unpacked::{CELL_BYTES, Packing};

type Bytes<'a> = Cursor<&'a [u8]>;

/// The visible sheets, in order. Each is read only when asked for.
pub fn sheets<'a>(file: &'a str, bytes: &'a [u8]) -> Result<Worksheets<'a>> {
    match unpacked::measure(bytes).map_err(|error| damaged(file, error))? {
        Some(Packing::Xlsx) => open(file, bytes, fill_from_xlsx),
        Some(Packing::Ods) => open(file, bytes, fill_from_ods),
        None => Err(too_large_unpacked(file)),
    }
}

fn open<'a, Book: Reader<Bytes<'a>, Error: Display> + 'a>(
    file: &'a str,
    bytes: &'a [u8],
    fill: fn(&mut Book, &str, &mut Filling) -> Result<()>,
) -> Result<Worksheets<'a>> {
    let mut book = Book::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let mut filling = Filling {
        file,
        bytes,
        percentages: percent::Places::new(),
        rows: Vec::new(),
        size: 0,
    };
    let read = move |sheet: calamine::Sheet| {
        fill(&mut book, &sheet.name, &mut filling)?;
        let rows = std::mem::take(&mut filling.rows);
        let numbers: Vec<usize> = rows.iter().map(|row| row.number).collect();
        let count_below = move |header| Ok(numbers.iter().filter(|row| **row > header).count());
        Ok(Worksheet {
            name: format!("{file}, sheet {}", shortened(&sheet.name)),
            tab: shortened(&sheet.name),
            origin: Origin::Workbook,
            rows: Box::new(rows.into_iter().map(Ok)),
            count_below: Box::new(count_below),
            left_out: Vec::new(),
        })
    };
    Ok(Box::new(sheets.into_iter().map(read)))
}

/// Goes cell by cell, since a whole range would hold every empty cell up to the farthest.
fn fill_from_xlsx(book: &mut Xlsx<Bytes>, sheet: &str, filling: &mut Filling) -> Result<()> {
    const UNSAVED: &str =
        "its formula has no saved result; open the file in a spreadsheet and save it";
    let file = filling.file;
    let damaged = |error| damaged(file, error);
    filling.percentages = percent::in_xlsx(book, sheet).map_err(damaged)?;
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while !filling.is_full()
        && let Some(found) = cells.next_cell_with_formula_metadata().map_err(damaged)?
    {
        let (row, column) = (found.pos.0 as usize, found.pos.1 as usize);
        let cell = match Data::from(found.value) {
            Data::Empty if found.formula.is_some() => Some(Cell::Spoiled(UNSAVED.into())),
            data => filling.cell(&data, (row, column))?,
        };
        filling.put(row, column, cell);
    }
    Ok(())
}

fn fill_from_ods(book: &mut Ods<Bytes>, sheet: &str, filling: &mut Filling) -> Result<()> {
    let range = book
        .worksheet_range(sheet)
        .map_err(|error| damaged(filling.file, error))?;
    filling.percentages =
        percent::in_ods(filling.bytes, sheet).map_err(|error| damaged(filling.file, error))?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        let (row, column) = (top as usize + row, left as usize + column);
        let cell = filling.cell(data, (row, column))?;
        filling.put(row, column, cell);
    }
    Ok(())
}

/// The rows of the sheet being read.
struct Filling<'a> {
    file: &'a str,
    bytes: &'a [u8],
    percentages: percent::Places,
    rows: Vec<SheetRow>,
    /// Of all the sheets so far. A workbook stores a text once, however many cells show it.
    size: u64,
}

impl Filling<'_> {
    fn cell(&mut self, data: &Data, place: (usize, usize)) -> Result<Option<Cell>> {
        self.size += match data {
            Data::Empty => 1,
            Data::String(text) => CELL_BYTES.max(text.len() as u64),
            _ => CELL_BYTES,
        };
        if self.size > MOST_BYTES {
            return Err(too_large_unpacked(self.file));
        }
        Ok(match data {
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
                Some(Cell::Spoiled(date::CAUSE.into()))
            }
            Data::Error(code) => Some(Cell::error(&shortened(&code.to_string()))),
            Data::Float(stored) if self.percentages.contains(&place) => {
                Cell::new(&format!("{}%", shown(stored * 100.0)))
            }
            Data::Float(stored) => Cell::new(&shown(*stored).to_string()),
            _ => Cell::new(&data.to_string()),
        })
    }

    fn put(&mut self, row: usize, column: usize, cell: Option<Cell>) {
        let Some(cell) = cell else { return };
        let number = row + 1;
        match self.rows.last_mut() {
            Some(last) if last.number == number => {
                last.width = column + 1;
                last.cells.push((column, cell));
            }
            _ => self.rows.push(SheetRow {
                number,
                width: column + 1,
                cells: vec![(column, cell)],
                flaw: None,
            }),
        }
    }

    /// Whether there are rows enough to refuse the sheet, should it be the bestiary.
    fn is_full(&self) -> bool {
        self.rows.len() > MOST_TITLE_ROWS + 1 + MOST_ROWS
    }
}

/// A spreadsheet shows 15 digits, so its 3 may be stored as 2.9999999999999996.
fn shown(stored: f64) -> f64 {
    format!("{stored:.14e}").parse().unwrap_or(stored)
}

fn damaged(file: &str, error: impl Display) -> Error {
    Error::new(format!("{file} cannot be read as an xlsx or ods workbook"))
        .note(shortened(&error.to_string()))
        .help("save it again as xlsx, ods or CSV, with no password")
}
