//! CSV and TSV files.

use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::cell::Cell;
use super::limits::{MOST_COLUMNS, MOST_ROWS};
use super::sheet::{Origin, SheetRow, Worksheet, Worksheets};
use crate::error::{Error, Result};

/// Bounds the memory that one row's cells can take.
const LONGEST_ROW: u64 = 1 << 20;
/// The size of a whole spreadsheet, some of which save all their empty rows.
const LAST_ROW: usize = 1 << 20;

pub const SEPARATORS: [u8; 4] = *b",\t;|";

/// The text split at each separator that it may use. The right one is the one that shows a header.
/// Lines must end in `\n` alone.
pub fn sheets<'a>(file: &'a str, text: &'a str) -> Worksheets<'a> {
    // A spreadsheet obeys a first line such as `sep=;`, and does not count it as a row.
    let (first, rest) = text.split_once('\n').unwrap_or_default();
    let (separators, text) = match first.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => (vec![*separator], rest),
        _ => (SEPARATORS.to_vec(), text),
    };
    let split = move |separator| {
        let mut rows = DelimitedRows::new(file, text, separator);
        Ok(Worksheet {
            name: file.into(),
            tab: String::new(),
            origin: Origin::Delimited { separator },
            rows: Box::new(std::iter::from_fn(move || rows.next().transpose())),
            count_below: Box::new(move |header| {
                DelimitedRows::new(file, text, separator).count_below(header)
            }),
            left_out: Vec::new(),
        })
    };
    Box::new(separators.into_iter().map(split))
}

/// Each row's cells as they were written, and the place of its first line among the text's.
pub fn lines<'a>(
    file: &'a str,
    text: &'a str,
    separator: u8,
) -> impl Iterator<Item = Result<(usize, Vec<String>)>> {
    let mut rows = DelimitedRows::new(file, text, separator);
    std::iter::from_fn(move || {
        let start = rows.reader.position().clone();
        let rest = text.get(start.byte() as usize..).unwrap_or_default();
        let blank_lines = rest.len() - rest.trim_start_matches('\n').len();
        let index = start.line() as usize - 1 + blank_lines;
        let found = rows.advance().map(|is_found| {
            is_found.then(|| (index, rows.record.iter().map(String::from).collect()))
        });
        found.transpose()
    })
}

struct DelimitedRows<'a> {
    file: &'a str,
    text: &'a str,
    separator: u8,
    reader: Reader<Take<&'a [u8]>>,
    record: StringRecord,
    number: usize,
}

impl<'a> DelimitedRows<'a> {
    fn new(file: &'a str, text: &'a str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes().take(LONGEST_ROW));
        Self {
            file,
            text,
            separator,
            reader,
            record: StringRecord::new(),
            number: 0,
        }
    }

    fn count_below(mut self, header: usize) -> Result<usize> {
        let mut count = 0;
        while count <= MOST_ROWS && self.advance()? {
            count += usize::from(self.number > header && !self.record.as_slice().trim().is_empty());
        }
        Ok(count)
    }

    fn next(&mut self) -> Result<Option<SheetRow>> {
        while self.advance()? {
            let cells = self.record.iter().enumerate();
            let cells: Vec<_> = cells
                .filter_map(|(at, text)| Some((at, Cell::new(text)?)))
                .collect();
            if !cells.is_empty() {
                return Ok(Some(SheetRow {
                    number: self.number,
                    width: self.record.len(),
                    cells,
                    flaw: None,
                }));
            }
        }
        Ok(None)
    }

    /// Reads the next record, if there is one.
    fn advance(&mut self) -> Result<bool> {
        let start = self.reader.position().byte() as usize;
        self.reader.get_mut().set_limit(LONGEST_ROW);
        let found = self.reader.read_record(&mut self.record);
        let end = self.reader.position().byte() as usize;
        let written = self.text.get(start..end).unwrap_or_default();
        // The reader passes over blank lines, but a spreadsheet numbers them.
        let lines = written.trim_start_matches('\n');
        self.number += 1 + written.len() - lines.len();
        let fault =
            |cause: &str| Error::new(format!("{}, row {}: {cause}", self.file, self.number));
        if self.swallows_rows(lines) {
            return Err(
                fault("a quotation mark is not closed, so it swallows the rows after it")
                    .help("remove the `\"` that begins the cell, or add one at its end"),
            );
        }
        if self.reader.get_ref().limit() == 0 {
            return Err(fault("the row is longer than the limit of 1 MiB"));
        }
        if self.record.len() > MOST_COLUMNS {
            return Err(fault("the row has more than the limit of 16,384 cells"));
        }
        if self.number > LAST_ROW + 1 {
            return Err(fault(
                "the file has more than the limit of 1,048,576 rows, counting empty ones",
            ));
        }
        found.map_err(|error| fault(&error.to_string()))
    }

    /// A cell may run over several lines, but so does one that begins with a stray `"`.
    fn swallows_rows(&self, lines: &str) -> bool {
        let mut rest = lines;
        for cell in self.record.iter().filter(|cell| cell.contains('\n')) {
            match rest.split_once(&format!("\"{}\"", cell.replace('"', "\"\""))) {
                Some((_, after)) => rest = after,
                None => return true,
            }
        }
        // A second stray mark can close the first. Then every line is a whole row by itself.
        let separator = char::from(self.separator);
        let is_row = |line: &str| {
            line.split(separator).count() == self.record.len()
                && line
                    .split(separator)
                    .any(|cell| cell.trim_matches(['"', ' ']).starts_with(char::is_numeric))
        };
        let lines = || lines.lines().filter(|line| !line.is_empty());
        lines().count() > 1 && lines().all(is_row)
    }
}
