//! Any content, written in any format that can hold it.

use std::io::{self, Write};

use super::chart::Chart;
use super::document::{self, Document};
use super::docx;
use super::format::{Format, FormatWriter};
use super::page::{self, Setup};
use super::picture::Rendered;
use super::records::{Record, RecordFormat, Records};
use crate::error::{Error, Result};

pub enum Content<'a> {
    Document(Document),
    Chart(Chart),
    /// A header, and what writes the rest.
    Records(Vec<String>, Box<WriteRows<'a>>),
    Tree(serde_json::Value),
    Verbatim(String),
}

type WriteRows<'a> = dyn FnOnce(&mut Records) -> Result<(), WriteError> + 'a;

/// Why some content was not written whole.
pub enum WriteError {
    Refused(Error),
    /// The fault lies with the destination, which only the shell can name.
    Io(io::Error),
}

pub struct Printer {
    pub format: Format,
    pub setup: Setup,
    /// The columns that plain text may take.
    pub width: usize,
    /// Whether the bytes become a file, which a spreadsheet may open, and not text for another program.
    pub to_file: bool,
}

impl<'a> Content<'a> {
    /// Records that are made as they are written, since there may be too many to hold as text.
    pub fn streamed(
        header: &[impl AsRef<str>],
        write: impl FnOnce(&mut Records) -> Result<(), WriteError> + 'a,
    ) -> Self {
        let header = header.iter().map(|name| name.as_ref().into()).collect();
        Self::Records(header, Box::new(write))
    }

    /// A header, and records that are all to hand.
    pub fn records((header, all): (Vec<impl AsRef<str>>, Vec<Record>)) -> Self {
        Self::streamed(&header, move |records| {
            Ok(records.write(0..all.len(), &|row| vec![all[row].clone()])?)
        })
    }
}

impl Printer {
    /// Gives the characters that no font has, which an SVG leaves to its reader's fonts.
    pub fn print(&self, content: Content, out: &mut dyn Write) -> Result<Vec<char>, WriteError> {
        let printed = match (content, self.format.writer()) {
            (Content::Document(document), writer) => self.document(&document, writer)?,
            (Content::Chart(chart), FormatWriter::Picture(medium)) => {
                chart.print(medium, self.setup.style, self.setup.font.as_deref())?
            }
            (Content::Records(header, write), FormatWriter::Records(format)) => {
                let mut records = Records::new(format, &header, out);
                write(&mut records)?;
                records.finish()?;
                return Ok(Vec::new());
            }
            (Content::Tree(tree), _) => text(format!("{tree:#}\n")),
            (Content::Verbatim(verbatim), _) => text(verbatim),
            (Content::Chart(_) | Content::Records(..), _) => return Err(self.cannot_hold()),
        };
        out.write_all(&printed.bytes)?;
        Ok(printed.missing)
    }

    fn document(&self, document: &Document, writer: FormatWriter) -> Result<Rendered, WriteError> {
        Ok(match writer {
            FormatWriter::Terminal => text(document::terminal::text(document, self.width)),
            FormatWriter::Markdown(dialect) => text(dialect.text(document)),
            FormatWriter::Bbcode(forum) => text(forum.text(document)),
            FormatWriter::Html => text(document::html::page(document)?),
            FormatWriter::Docx => binary(docx::bytes(document, &self.setup)?),
            FormatWriter::Picture(medium) => page::print(document, medium, &self.setup)?,
            FormatWriter::Records(format) => match format {
                RecordFormat::Csv if self.to_file => text(document::csv::file(document)?),
                RecordFormat::Csv => text(document::csv::text(document)?),
                RecordFormat::Xlsx => binary(document::workbook::bytes(document)?),
                RecordFormat::Json => return Err(self.cannot_hold()),
            },
        })
    }

    fn cannot_hold(&self) -> WriteError {
        Error::new(format!("this cannot be written as {}", self.format)).into()
    }
}

fn text(text: String) -> Rendered {
    binary(text.into_bytes())
}

fn binary(bytes: Vec<u8>) -> Rendered {
    let missing = Vec::new();
    Rendered { bytes, missing }
}

impl From<Error> for WriteError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<io::Error> for WriteError {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}
