//! Rows of typed fields as CSV, JSON or a workbook, formatted on every core and written a block at a time.

use std::io::{self, Write};
use std::ops::Range;

use compact_str::{CompactString, ToCompactString};
use rayon::prelude::*;
use serde_json::Value;

use super::document::csv::inert;
use super::xlsx::{self, CellValue, Workbook, XlsxCell};

/// A grid has millions, nearly all short enough to need no memory of their own.
#[derive(Clone, Debug)]
pub enum Field {
    /// Not computed.
    Empty,
    /// Spelled as in JSON. It is kept as text, since it may be too small for an `f64`.
    Number(CompactString),
    /// Such as `-7/2`: text in JSON, but of our own making.
    Fraction(CompactString),
    Text(CompactString),
}

pub type Record = Vec<Field>;

impl Field {
    pub fn of(number: impl ToCompactString) -> Self {
        Self::Number(number.to_compact_string())
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn json(&self) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Number(number) => serde_json::from_str(number).unwrap_or_default(),
            Self::Fraction(text) | Self::Text(text) => text.as_str().into(),
        }
    }

    fn in_workbook(self) -> CellValue {
        /// A spreadsheet keeps 15 digits, which would change a seed.
        const LARGEST_WHOLE: f64 = 1e15;
        match self {
            Self::Empty => CellValue::Empty,
            Self::Number(text) => {
                let number: f64 = text.parse().unwrap_or(f64::NAN);
                let is_zero = !text.contains(|digit| matches!(digit, '1'..='9'));
                let is_long = number.abs() >= LARGEST_WHOLE && !text.contains(['.', 'e']);
                match (number.is_normal() && !is_long) || (number == 0.0 && is_zero) {
                    true => CellValue::Number(number),
                    false => CellValue::Text(text.into()),
                }
            }
            Self::Fraction(text) | Self::Text(text) => CellValue::Text(text.into()),
        }
    }
}

#[derive(Clone, Copy)]
pub enum RecordFormat {
    Csv,
    /// An array of objects, one to a line.
    Json,
    Xlsx,
}

/// The records of one cell of a grid.
type OfCell<'a> = &'a (dyn Fn(usize) -> Vec<Record> + Sync);

pub struct Records<'a> {
    format: RecordFormat,
    header: Vec<String>,
    out: &'a mut dyn Write,
    /// The header waits for the first records, so that a run which fails at once writes nothing.
    has_begun: bool,
    workbook: Workbook,
}

impl<'a> Records<'a> {
    pub fn new(format: RecordFormat, header: &[impl AsRef<str>], out: &'a mut dyn Write) -> Self {
        Self {
            format,
            header: header.iter().map(|name| name.as_ref().into()).collect(),
            out,
            has_begun: false,
            workbook: Workbook::new(),
        }
    }

    pub fn write(&mut self, cells: Range<usize>, of_cell: OfCell) -> io::Result<()> {
        match self.format {
            RecordFormat::Csv => self.write_csv(cells, of_cell),
            RecordFormat::Json => self.write_json(cells, of_cell),
            RecordFormat::Xlsx => self.write_xlsx(cells, of_cell),
        }
    }

    fn write_csv(&mut self, cells: Range<usize>, of_cell: OfCell) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_begun, true) {
            let mut header = csv::Writer::from_writer(&mut self.out);
            header.write_record(self.header.iter().map(|name| inert(name).into_owned()))?;
            header.flush()?;
        }
        let new = || csv::Writer::from_writer(Vec::new());
        let blocks = cells.into_par_iter().try_fold(new, |mut block, cell| {
            for record in of_cell(cell) {
                csv_line(&mut block, &record)?;
            }
            io::Result::Ok(block)
        });
        for block in blocks.collect::<Vec<_>>() {
            let bytes = block?.into_inner().map_err(|error| error.into_error())?;
            self.out.write_all(&bytes)?;
        }
        Ok(())
    }

    fn write_json(&mut self, cells: Range<usize>, of_cell: OfCell) -> io::Result<()> {
        let quoted = |name: &String| Value::from(name.as_str()).to_string();
        let keys: Vec<String> = self.header.iter().map(quoted).collect();
        let blocks = cells.into_par_iter().fold(String::new, |block, cell| {
            let add = |block, record| json_line(block, &keys, &record);
            of_cell(cell).into_iter().fold(block, add)
        });
        for block in blocks.collect::<Vec<_>>() {
            if !block.is_empty() {
                let before = if self.has_begun { "," } else { "[" };
                write!(self.out, "{before}{block}")?;
                self.has_begun = true;
            }
        }
        Ok(())
    }

    fn write_xlsx(&mut self, cells: Range<usize>, of_cell: OfCell) -> io::Result<()> {
        for record in cells.flat_map(of_cell) {
            // What one worksheet cannot hold goes on to the next.
            if !self.has_begun || self.workbook.rows() == xlsx::MOST_ROWS {
                self.start_worksheet()?;
            }
            let values = record.into_iter().map(Field::in_workbook);
            self.workbook.row(values.map(XlsxCell::plain).collect())?;
        }
        Ok(())
    }

    fn start_worksheet(&mut self) -> io::Result<()> {
        self.has_begun = true;
        let name = match self.workbook.worksheets() {
            0 => "Figures".into(),
            before => format!("Figures {}", before + 1),
        };
        let widths = Vec::from_iter(self.header.iter().map(|name| name.len().max(9)));
        self.workbook.start_worksheet(&name, &widths, true)?;
        let headings = self.header.iter().map(|name| XlsxCell::text(name).bold());
        self.workbook.row(headings.collect())
    }

    pub fn finish(mut self) -> io::Result<()> {
        match self.format {
            RecordFormat::Csv => Ok(()),
            RecordFormat::Json if self.has_begun => self.out.write_all(b"\n]\n"),
            RecordFormat::Json => self.out.write_all(b"[]\n"),
            RecordFormat::Xlsx => {
                if !self.has_begun {
                    self.start_worksheet()?;
                }
                self.out.write_all(&self.workbook.finish()?)
            }
        }
    }
}

fn csv_line(block: &mut csv::Writer<Vec<u8>>, record: &Record) -> io::Result<()> {
    for field in record {
        match field {
            Field::Empty => block.write_field(""),
            Field::Number(text) | Field::Fraction(text) => block.write_field(text.as_bytes()),
            Field::Text(text) => block.write_field(&*inert(text)),
        }?;
    }
    Ok(block.write_record(None::<&[u8]>)?)
}

fn json_line(mut block: String, keys: &[String], record: &Record) -> String {
    block += if block.is_empty() { "\n" } else { ",\n" };
    for (at, (key, field)) in keys.iter().zip(record).enumerate() {
        block.extend([if at == 0 { "{" } else { "," }, key, ":"]);
        match field {
            Field::Number(number) => block += number,
            other => block += &other.json().to_string(),
        }
    }
    block + "}"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workbook_keeps_as_text_only_the_numbers_that_it_would_change() {
        let numbers = ["0", "0.25", "-3e-20", "1e-400", "18446744073709551615"];
        let mut bytes = Vec::new();
        let mut records = Records::new(RecordFormat::Xlsx, &["value"], &mut bytes);
        let of_cell = |cell: usize| vec![vec![Field::of(numbers[cell])]];
        records.write(0..numbers.len(), &of_cell).unwrap();
        records.finish().unwrap();
        let expected = [
            CellValue::Text("value".into()),
            CellValue::Number(0.0),
            CellValue::Number(0.25),
            CellValue::Number(-3e-20),
            CellValue::Text(numbers[3].into()),
            CellValue::Text(numbers[4].into()),
        ];
        assert_eq!(xlsx::read_back(bytes).concat().concat(), expected);
    }
}
