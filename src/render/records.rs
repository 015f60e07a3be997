//! Rows of typed fields as CSV, JSON or a workbook, formatted on every core and written a block at a time.

use std::io::{self, Write};

use compact_str::{CompactString, ToCompactString};
use rayon::prelude::*;
use serde_json::Value;

use super::document::csv::inert;
use super::xlsx::{self, CellStyle, Workbook};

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

    fn in_workbook(self) -> xlsx::CellValue {
        /// A spreadsheet keeps 15 digits, which would change a seed.
        const LARGEST_WHOLE: f64 = 1e15;
        match self {
            Self::Empty => xlsx::CellValue::Empty,
            Self::Number(text) => {
                let number: f64 = text.parse().unwrap_or(f64::NAN);
                let is_zero = !text.contains(|digit| matches!(digit, '1'..='9'));
                let is_long = number.abs() >= LARGEST_WHOLE && !text.contains(['.', 'e']);
                match (number.is_normal() && !is_long) || (number == 0.0 && is_zero) {
                    true => xlsx::CellValue::Number(number),
                    false => xlsx::CellValue::Text(text.into()),
                }
            }
            Self::Fraction(text) | Self::Text(text) => xlsx::CellValue::Text(text.into()),
        }
    }
}

pub struct Records<W> {
    out: W,
    header: Vec<String>,
    encoding: Encoding,
    /// The header waits for the first records, so that a run which fails at once writes nothing.
    has_begun: bool,
}

enum Encoding {
    Csv,
    /// An array of objects, one to a line.
    Json,
    Xlsx(Box<Workbook>),
}

impl<W: Write> Records<W> {
    pub fn csv(out: W, header: &[&str]) -> Self {
        Self::new(out, header, Encoding::Csv)
    }

    pub fn json(out: W, header: &[&str]) -> Self {
        Self::new(out, header, Encoding::Json)
    }

    pub fn xlsx(out: W, header: &[&str]) -> Self {
        Self::new(out, header, Encoding::Xlsx(Box::new(Workbook::new())))
    }

    fn new(out: W, header: &[&str], encoding: Encoding) -> Self {
        Self {
            out,
            header: header.iter().map(|&name| name.into()).collect(),
            encoding,
            has_begun: false,
        }
    }

    pub fn write(&mut self, records: impl ParallelIterator<Item = Record>) -> io::Result<()> {
        match &mut self.encoding {
            Encoding::Csv => self.write_csv(records),
            Encoding::Json => self.write_json(records),
            Encoding::Xlsx(workbook) => {
                for record in records.collect::<Vec<_>>() {
                    // What one worksheet cannot hold goes on to the next.
                    if workbook.worksheets() == 0 || workbook.rows() == xlsx::MOST_ROWS {
                        start_worksheet(workbook, &self.header)?;
                    }
                    let values = record.into_iter().map(Field::in_workbook);
                    workbook.row(values.map(|value| (value, CellStyle::default())))?;
                }
                Ok(())
            }
        }
    }

    fn write_csv(&mut self, records: impl ParallelIterator<Item = Record>) -> io::Result<()> {
        let header = self.header.iter().map(|name| Field::text(name));
        let header: Option<Record> = (!self.has_begun).then(|| header.collect());
        self.has_begun = true;
        let records = header.into_par_iter().chain(records);
        let new = || csv::Writer::from_writer(Vec::new());
        let blocks = records.try_fold(new, |mut block, record| {
            csv_line(&mut block, &record).map(|()| block)
        });
        for block in blocks.collect::<Vec<_>>() {
            let bytes = block?.into_inner().map_err(|error| error.into_error())?;
            self.out.write_all(&bytes)?;
        }
        Ok(())
    }

    fn write_json(&mut self, records: impl ParallelIterator<Item = Record>) -> io::Result<()> {
        let quoted = |name: &String| Value::from(name.as_str()).to_string();
        let keys: Vec<String> = self.header.iter().map(quoted).collect();
        let blocks = records.fold(String::new, |block, record| {
            json_line(block, &keys, &record)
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

    pub fn finish(mut self) -> io::Result<W> {
        match self.encoding {
            Encoding::Csv => {}
            Encoding::Json if self.has_begun => self.out.write_all(b"\n]\n")?,
            Encoding::Json => self.out.write_all(b"[]\n")?,
            Encoding::Xlsx(mut workbook) => {
                if workbook.worksheets() == 0 {
                    start_worksheet(&mut workbook, &self.header)?;
                }
                self.out.write_all(&workbook.finish()?)?;
            }
        }
        Ok(self.out)
    }
}

fn start_worksheet(workbook: &mut Workbook, header: &[String]) -> io::Result<()> {
    let name = match workbook.worksheets() {
        0 => "Figures".into(),
        before => format!("Figures {}", before + 1),
    };
    let widths: Vec<usize> = header.iter().map(|name| name.len().max(9)).collect();
    workbook.start_worksheet(&name, &widths, true)?;
    let bold = CellStyle {
        bold: true,
        ..CellStyle::default()
    };
    workbook.row(
        header
            .iter()
            .map(|name| (xlsx::CellValue::Text(name.clone()), bold)),
    )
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
        let mut records = Records::xlsx(Vec::new(), &["value"]);
        let rows = numbers.map(|number| vec![Field::of(number)]);
        records.write(rows.into_par_iter()).unwrap();
        let expected = [
            xlsx::CellValue::Text("value".into()),
            xlsx::CellValue::Number(0.0),
            xlsx::CellValue::Number(0.25),
            xlsx::CellValue::Number(-3e-20),
            xlsx::CellValue::Text(numbers[3].into()),
            xlsx::CellValue::Text(numbers[4].into()),
        ];
        let worksheets = xlsx::read_back(records.finish().unwrap());
        assert_eq!(worksheets.concat().concat(), expected);
    }
}
