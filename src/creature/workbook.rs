//! Excel and OpenDocument workbooks.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::cell::Cell;
use super::date;
use super::header::MOST_TITLE_ROWS;
use super::limits::{MOST_BYTES, MOST_ROWS, shortened, too_large_unpacked};
use super::sheet::{Row, Sheet};
use super::unpacked::{self, CELL_BYTES, Kind};
use crate::error::{Error, Result};

const MOST_SHEETS: usize = 100;

type Bytes<'a> = Cursor<&'a [u8]>;
type Sheets<'a> = Box<dyn Iterator<Item = Result<Sheet<'a>>> + 'a>;

/// The visible sheets, in order. Each is read only when asked for.
pub fn sheets<'a>(file: &'a str, bytes: &'a [u8]) -> Result<Sheets<'a>> {
    match unpacked::measure(bytes).map_err(|error| damaged(file, error))? {
        Some(Kind::Xlsx) => open(file, bytes, fill_from_xlsx),
        Some(Kind::Ods) => open(file, bytes, fill_from_ods),
        None => Err(too_large_unpacked(file)),
    }
}

fn open<'a, Book: Reader<Bytes<'a>, Error: Display> + 'a>(
    file: &'a str,
    bytes: &'a [u8],
    fill: fn(&mut Book, &str, &mut Grid) -> Result<()>,
) -> Result<Sheets<'a>> {
    let mut book = Book::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let mut grid = Grid {
        file,
        rows: Vec::new(),
        size: 0,
    };
    Ok(Box::new(sheets.into_iter().take(MOST_SHEETS).map(
        move |sheet| {
            fill(&mut book, &sheet.name, &mut grid)?;
            let numbers: Vec<usize> = grid.rows.iter().map(|row| row.number).collect();
            Ok(Sheet {
                count_below: Box::new(move |header| {
                    Ok(numbers.iter().filter(|row| **row > header).count())
                }),
                name: format!("{file}, sheet {}", shortened(&sheet.name)),
                separator: None,
                rows: Box::new(std::mem::take(&mut grid.rows).into_iter().map(Ok)),
            })
        },
    )))
}

/// Goes cell by cell, since a whole range would hold every empty cell up to the farthest.
fn fill_from_xlsx(book: &mut Xlsx<Bytes>, sheet: &str, grid: &mut Grid) -> Result<()> {
    let file = grid.file;
    let damaged = |error| damaged(file, error);
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while !grid.is_full()
        && let Some(found) = cells.next_cell_with_formula_metadata().map_err(damaged)?
    {
        let cell = match Data::from(found.value) {
            Data::Empty if found.formula.is_some() => Some(Cell::Spoiled(
                "its formula has no saved result; open the file in a spreadsheet and save it"
                    .into(),
            )),
            data => grid.cell(&data)?,
        };
        grid.put(found.pos.0 as usize, found.pos.1 as usize, cell);
    }
    Ok(())
}

fn fill_from_ods(book: &mut Ods<Bytes>, sheet: &str, grid: &mut Grid) -> Result<()> {
    let range = book
        .worksheet_range(sheet)
        .map_err(|error| damaged(grid.file, error))?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        let cell = grid.cell(data)?;
        grid.put(top as usize + row, left as usize + column, cell);
    }
    Ok(())
}

/// The rows of the sheet being read.
struct Grid<'a> {
    file: &'a str,
    rows: Vec<Row>,
    /// Of all the sheets so far. A workbook stores a text once, however many cells show it.
    size: u64,
}

impl Grid<'_> {
    fn cell(&mut self, data: &Data) -> Result<Option<Cell>> {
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
            // A spreadsheet shows 15 digits, so its 3 may be stored as 2.9999999999999996.
            Data::Float(number) => Cell::new(
                &format!("{number:.14e}")
                    .parse()
                    .unwrap_or(*number)
                    .to_string(),
            ),
            _ => Cell::new(&data.to_string()),
        })
    }

    fn put(&mut self, row: usize, column: usize, cell: Option<Cell>) {
        let Some(cell) = cell else { return };
        let (number, width) = (row + 1, column + 1);
        match self.rows.last_mut() {
            Some(last) if last.number == number => {
                last.width = width;
                last.cells.push((column, cell));
            }
            _ => self.rows.push(Row {
                number,
                width,
                cells: vec![(column, cell)],
            }),
        }
    }

    /// Whether there are rows enough to refuse the sheet, should it be the bestiary.
    fn is_full(&self) -> bool {
        self.rows.len() > MOST_TITLE_ROWS + 1 + MOST_ROWS
    }
}

fn damaged(file: &str, error: impl Display) -> Error {
    Error::new(format!("{file} cannot be read as an xlsx or ods workbook"))
        .note(shortened(&error.to_string()))
        .help("save it again as xlsx, ods or CSV, with no password")
}
