//! Any content, written in any format that can hold it.

use std::io::{self, Write};

use rayon::prelude::*;

use super::chart::Chart;
use super::document::{self, Document};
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

type WriteRows<'a> = dyn FnOnce(&mut Records<&mut dyn Write>) -> Result<(), Unwritten> + 'a;

/// Why some content was not written whole.
pub enum Unwritten {
    Refused(Error),
    /// The fault lies with the destination, which only the shell can name.
    Io(io::Error),
}

pub struct Printer {
    pub format: Format,
    pub setup: Setup,
    /// The columns that plain text may take.
    pub width: usize,
}

impl<'a> Rows<'a> {
    pub fn new(
        header: &[&str],
        write: impl FnOnce(&mut Records<&mut dyn Write>) -> Result<(), Unwritten> + 'a,
    ) -> Self {
        Self {
            header: header.iter().map(|&name| name.into()).collect(),
            write: Box::new(write),
        }
    }

    /// For records that are all to hand.
    pub fn of(header: &[&str], all: Vec<Record>) -> Self {
        Self::new(header, |records| Ok(records.write(all.into_par_iter())?))
    }
}

impl Printer {
    /// Gives the characters that no font has, which are printed as boxes.
    pub fn print(&self, content: Content, out: &mut dyn Write) -> Result<Vec<char>, Unwritten> {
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

    fn document(&self, document: &Document) -> Result<Printed> {
        match self.format {
            Format::Text => Ok(text(document::terminal::text(document, self.width))),
            Format::Markdown => Ok(text(document::markdown::text(document))),
            Format::Bbcode => Ok(text(document::bbcode::text(document))),
            Format::Html => document::html::page(document).map(text),
            Format::Csv => document::csv::text(document).map(text),
            Format::Svg => page::print(document, Medium::Svg, &self.setup),
            Format::Png => page::print(document, Medium::Png, &self.setup),
            Format::Pdf => page::print(document, Medium::Pdf, &self.setup),
            Format::Json => Err(self.cannot_hold("a document")),
        }
    }

    fn chart(&self, chart: &Chart) -> Result<Printed> {
        let font = self.setup.font.as_deref();
        match self.format {
            Format::Svg => chart.print(Medium::Svg, self.setup.style, font),
            Format::Png => chart.print(Medium::Png, self.setup.style, font),
            Format::Text
            | Format::Markdown
            | Format::Bbcode
            | Format::Html
            | Format::Csv
            | Format::Json
            | Format::Pdf => Err(self.cannot_hold("a chart")),
        }
    }

    fn records(&self, rows: Rows, out: &mut dyn Write) -> Result<(), Unwritten> {
        let header: Vec<&str> = rows.header.iter().map(String::as_str).collect();
        let mut records = match self.format {
            Format::Csv => Records::csv(out, &header),
            Format::Json => Records::json(out, &header),
            Format::Text
            | Format::Markdown
            | Format::Bbcode
            | Format::Html
            | Format::Pdf
            | Format::Svg
            | Format::Png => return Err(self.cannot_hold("records").into()),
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
    Printed {
        bytes: text.into_bytes(),
        missing: Vec::new(),
    }
}

impl From<Error> for Unwritten {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<io::Error> for Unwritten {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}
