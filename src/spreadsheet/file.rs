//! A file, in whichever format it is.

use std::path::Path;

use super::delimited;
use super::limits::{MOST_BYTES, too_large};
use super::listing::{self, Listing};
use super::sheet::{Origin, SheetRow, Worksheets};
#[cfg(feature = "api")]
use super::tree::{json, nesting, yaml};
#[cfg(feature = "api")]
use super::{markdown, workbook};
use crate::encoding::decode;
use crate::error::{Error, Result};

pub const FORMATS: &str =
    "a bestiary is a CSV, TSV, xlsx, ods, JSON or YAML file, or a Markdown table";

/// Formats that are not read: what each is called, its files' endings, and how its files begin.
const UNSUPPORTED: [(&str, &[&str], &[&str]); 9] = [
    ("TOML", &["toml"], &[]),
    ("XML", &["xml", "fods"], &["<?xml"]),
    (
        "HTML",
        &["html", "htm"],
        &["<!DOCTYPE", "<!doctype", "<html", "<table"],
    ),
    ("PDF", &["pdf"], &["%PDF"]),
    (
        "a word processor's document",
        &["doc", "docx", "odt", "pages", "rtf"],
        &["{\\rtf"],
    ),
    ("a Numbers workbook", &["numbers"], &[]),
    ("a binary workbook", &["xlsb"], &[]),
    ("a database", &["sqlite", "sql", "ldb"], &["SQLite format"]),
    ("a program's code", &["js", "ts", "lua", "py"], &[]),
];

pub enum TabularFile<'a> {
    Workbook(&'a [u8]),
    /// Its lines end in `\n` alone.
    Delimited(String),
    Listings(Origin, Vec<Listing>),
}

impl<'a> TabularFile<'a> {
    pub fn open(file: &str, bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_large(file));
        }
        if is_workbook(file, bytes)? {
            return Ok(Self::Workbook(bytes));
        }
        let text = decode(file, bytes)?
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        #[cfg(feature = "api")]
        if let Some(document) = Self::of_document(file, &ending(file), &text)? {
            return Ok(document);
        }
        Ok(Self::Delimited(text))
    }

    /// `None` unless the text is JSON or YAML, or has a Markdown table.
    #[cfg(feature = "api")]
    fn of_document(file: &str, ending: &str, text: &str) -> Result<Option<Self>> {
        let tree = match ending {
            "json" | "jsonl" | "ndjson" | "db" => Some(json::parse(file, text)?),
            "yaml" | "yml" => Some(yaml::parse(file, text)?),
            _ if text.trim_start().starts_with(['[', '{']) => json::parse(file, text).ok(),
            _ => None,
        };
        if let Some(tree) = tree {
            let listings = nesting::listings(file, &tree)?;
            return Ok(Some(Self::Listings(Origin::Tree, listings)));
        }
        // A spreadsheet's cell may hold a description that has a Markdown table in it.
        if !matches!(ending, "csv" | "tsv") && text.contains('|') {
            let listings = markdown::listings(text);
            if !listings.is_empty() {
                return Ok(Some(Self::Listings(Origin::Markdown, listings)));
            }
        }
        Ok(None)
    }

    /// The error for a file in which no row was seen.
    pub fn nothing_in(&self, file: &str) -> Error {
        match self {
            Self::Workbook(_) => Error::new(format!("{file} is empty, but for any hidden sheets")),
            _ => Error::new(format!("{file} is empty")),
        }
    }

    /// Whether it is a page with a stat block for each creature, and no table of them all.
    pub fn has_stat_blocks(&self, file: &str) -> bool {
        // The first record is the header.
        let is_block =
            |table: &Listing| table.records.len() <= 2 || table.records[0].cells.len() <= 2;
        match self {
            Self::Listings(Origin::Markdown, tables) => {
                tables.len() > 1 && tables.iter().all(is_block)
            }
            Self::Delimited(text) => {
                file.to_lowercase().ends_with(".md") && !text.trim().is_empty()
            }
            _ => false,
        }
    }

    /// The places where a header may be, the likeliest first.
    pub fn sheets<'s>(
        &'s self,
        file: &'s str,
        is_header: impl Fn(&SheetRow, Origin) -> bool,
    ) -> Result<Worksheets<'s>> {
        self.joined_sheets(file, is_header, |_, _, _| false)
    }

    /// A document's table with no header is read too, if it `joins` the first that has one.
    pub fn joined_sheets<'s>(
        &'s self,
        file: &'s str,
        is_header: impl Fn(&SheetRow, Origin) -> bool,
        joins: impl Fn(&SheetRow, &SheetRow, Origin) -> bool,
    ) -> Result<Worksheets<'s>> {
        match self {
            #[cfg(feature = "api")]
            Self::Workbook(bytes) => workbook::sheets(file, bytes),
            #[cfg(not(feature = "api"))]
            Self::Workbook(_) => Err(Error::new("workbooks need the `api` feature")),
            Self::Delimited(text) => Ok(delimited::sheets(file, text)),
            Self::Listings(origin, listings) => {
                listing::sheets(file, *origin, listings, is_header, joins)
            }
        }
    }
}

/// Refuses a file that is known to be neither a workbook nor a text of cells.
pub fn is_workbook(file: &str, bytes: &[u8]) -> Result<bool> {
    let ending = ending(file);
    for (format, endings, beginnings) in UNSUPPORTED {
        let begins = |beginning: &&str| bytes.starts_with(beginning.as_bytes());
        if endings.contains(&&*ending) || beginnings.iter().any(begins) {
            let cause = format!("{file} is {format}, which is an unsupported format");
            return Err(Error::new(cause).help(FORMATS));
        }
    }
    if bytes.starts_with(&[0xD0, 0xCF, 0x11, 0xE0]) {
        let cause =
            format!("{file} is an old xls workbook, which is unsupported, or has a password");
        return Err(Error::new(cause).help("save it again as xlsx, ods or CSV, with no password"));
    }
    Ok(bytes.starts_with(b"PK\x03\x04"))
}

fn ending(file: &str) -> String {
    let ending = Path::new(file).extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}
