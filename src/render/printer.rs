//! Any content, written in any format that can hold it.

use std::io::{self, Write};

use rayon::prelude::*;

use super::chart::Chart;
use super::document::bbcode::Forum;
use super::document::markdown::Markdown;
use super::document::{self, Document};
use super::docx;
use super::format::Format;
use super::page::{self, Setup};
use super::picture::{Medium, Printed};
use super::records::{Record, Records};
use crate::error::{Error, Result};

pub enum Content<'a> {
    Document(Document),
    Chart(Chart),
    Records(Rows<'a>),
    Tree(serde_json::Value),
    Verbatim(String),
}

/// Records that are made as they are written, since there may be too many to hold as text.
pub struct Rows<'a> {
    header: Vec<String>,
    write: Box<WriteRows<'a>>,
}

type WriteRows<'a> = dyn FnOnce(&mut Records<&mut dyn Write>) -> Result<(), WriteError> + 'a;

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

impl<'a> Rows<'a> {
    pub fn new(
        header: &[impl AsRef<str>],
        write: impl FnOnce(&mut Records<&mut dyn Write>) -> Result<(), WriteError> + 'a,
    ) -> Self {
        Self {
            header: header.iter().map(|name| name.as_ref().into()).collect(),
            write: Box::new(write),
        }
    }

    /// For records that are all to hand.
    pub fn of(header: &[impl AsRef<str>], all: Vec<Record>) -> Self {
        Self::new(header, |records| Ok(records.write(all.into_par_iter())?))
    }
}

impl Printer {
    /// Gives the characters that no font has, which an SVG leaves to its reader's fonts.
    pub fn print(&self, content: Content, out: &mut dyn Write) -> Result<Vec<char>, WriteError> {
        let printed = match content {
            Content::Document(document) => self.document(&document)?,
            Content::Chart(chart) => self.chart(&chart)?,
            Content::Tree(tree) => text(format!("{tree:#}\n")),
            Content::Verbatim(verbatim) => text(verbatim),
            Content::Records(rows) => return self.records(rows, out).map(|()| Vec::new()),
        };
        out.write_all(&printed.bytes)?;
        Ok(printed.missing)
    }

    fn document(&self, document: &Document) -> Result<Printed, WriteError> {
        Ok(match self.format {
            Format::Text => text(document::terminal::text(document, self.width)),
            Format::Markdown => text(Markdown::GITHUB.text(document)),
            Format::Discourse => text(Markdown::DISCOURSE.text(document)),
            Format::Reddit => text(Markdown::REDDIT.text(document)),
            Format::Discord => text(document::discord::text(document)),
            Format::Bbcode | Format::Xenforo => text(Forum::Xenforo.text(document)),
            Format::Phpbb => text(Forum::Phpbb.text(document)),
            Format::Smf => text(Forum::Smf.text(document)),
            Format::Html => text(document::html::page(document)?),
            Format::Homebrewery => text(document::homebrewery::text(document)),
            Format::Docx => binary(docx::bytes(document, &self.setup)?),
            Format::Csv if self.to_file => text(document::csv::file(document)?),
            Format::Csv => text(document::csv::text(document)?),
            Format::Xlsx => binary(document::workbook::bytes(document)?),
            Format::Svg => page::print(document, Medium::Svg, &self.setup)?,
            Format::Png => page::print(document, Medium::Png, &self.setup)?,
            Format::Pdf => page::print(document, Medium::Pdf, &self.setup)?,
            Format::Json => return Err(self.cannot_hold("a document").into()),
        })
    }

    fn chart(&self, chart: &Chart) -> Result<Printed> {
        let font = self.setup.font.as_deref();
        match self.format {
            Format::Svg => chart.print(Medium::Svg, self.setup.style, font),
            Format::Png => chart.print(Medium::Png, self.setup.style, font),
            Format::Pdf => chart.print(Medium::Pdf, self.setup.style, font),
            Format::Text
            | Format::Markdown
            | Format::Bbcode
            | Format::Html
            | Format::Csv
            | Format::Xlsx
            | Format::Json
            | Format::Docx
            | Format::Homebrewery
            | Format::Phpbb
            | Format::Xenforo
            | Format::Smf
            | Format::Discourse
            | Format::Reddit
            | Format::Discord => Err(self.cannot_hold("a chart")),
        }
    }

    fn records(&self, rows: Rows, out: &mut dyn Write) -> Result<(), WriteError> {
        let header: Vec<&str> = rows.header.iter().map(String::as_str).collect();
        let mut records = match self.format {
            Format::Csv => Records::csv(out, &header),
            Format::Xlsx => Records::xlsx(out, &header),
            Format::Json => Records::json(out, &header),
            Format::Text
            | Format::Markdown
            | Format::Bbcode
            | Format::Html
            | Format::Pdf
            | Format::Svg
            | Format::Png
            | Format::Docx
            | Format::Homebrewery
            | Format::Phpbb
            | Format::Xenforo
            | Format::Smf
            | Format::Discourse
            | Format::Reddit
            | Format::Discord => return Err(self.cannot_hold("records").into()),
        };
        (rows.write)(&mut records)?;
        records.finish()?;
        Ok(())
    }

    fn cannot_hold(&self, content: &str) -> Error {
        Error::new(format!("{content} cannot be written as {}", self.format))
    }
}

fn text(text: String) -> Printed {
    binary(text.into_bytes())
}

fn binary(bytes: Vec<u8>) -> Printed {
    let missing = Vec::new();
    Printed { bytes, missing }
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
