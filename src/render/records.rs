//! Rows of typed fields as CSV or JSON, formatted on every core and written a block at a time.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::Value;

use super::document::csv::cell;

#[derive(Clone, Debug)]
pub enum Field {
    /// Not computed.
    Empty,
    /// Spelled as in JSON. It is kept as text, since it may be too small for an `f64`.
    Number(String),
    /// Such as `-7/2`: text in JSON, but of our own making.
    Fraction(String),
    Text(String),
}

pub type Record = Vec<Field>;

impl Field {
    pub fn of(number: impl ToString) -> Self {
        Self::Number(number.to_string())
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
}

pub struct Records<W> {
    out: W,
    /// For CSV, until it is written.
    header: Option<Record>,
    /// For JSON, each column's quoted name.
    keys: Option<Vec<String>>,
    is_empty: bool,
}

impl<W: Write> Records<W> {
    /// The header waits for the first records, so that a run which fails at once writes nothing.
    pub fn csv(out: W, header: &[&str]) -> Self {
        Self {
            out,
            header: Some(header.iter().map(|name| Field::text(name)).collect()),
            keys: None,
            is_empty: true,
        }
    }

    /// An array of objects, one to a line.
    pub fn json(out: W, header: &[&str]) -> Self {
        Self {
            out,
            header: None,
            keys: Some(
                header
                    .iter()
                    .map(|&name| Value::from(name).to_string())
                    .collect(),
            ),
            is_empty: true,
        }
    }

    pub fn write(&mut self, records: impl ParallelIterator<Item = Record>) -> io::Result<()> {
        let Some(keys) = &self.keys else {
            let new = || csv::Writer::from_writer(Vec::new());
            let records = self.header.take().into_par_iter().chain(records);
            let blocks = records.try_fold(new, |mut block, record| {
                csv_line(&mut block, &record).map(|()| block)
            });
            let blocks: Vec<_> = blocks
                .map(|block| block?.into_inner().map_err(|it| it.into_error()))
                .collect();
            return blocks
                .into_iter()
                .try_for_each(|block| self.out.write_all(&block?));
        };
        let blocks: Vec<String> = records
            .fold(String::new, |block, record| json_line(block, keys, &record))
            .collect();
        for block in blocks.iter().filter(|block| !block.is_empty()) {
            self.out.write_all(if std::mem::take(&mut self.is_empty) {
                b"["
            } else {
                b","
            })?;
            self.out.write_all(block.as_bytes())?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        if self.keys.is_some() {
            self.out
                .write_all(if self.is_empty { b"[]\n" } else { b"\n]\n" })?;
        }
        Ok(self.out)
    }
}

fn csv_line(block: &mut csv::Writer<Vec<u8>>, record: &Record) -> io::Result<()> {
    for field in record {
        match field {
            Field::Empty => block.write_field(""),
            Field::Number(text) | Field::Fraction(text) => block.write_field(text),
            Field::Text(text) => block.write_field(&*cell(text)),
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
