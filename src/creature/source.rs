//! A file, in whichever format it is.

use std::path::Path;

use super::limits::{MOST_BYTES, too_large};
use super::listing::{self, Listing};
use super::sheet::{Origin, Row, Sheets};
use super::{delimited, workbook};
#[cfg(feature = "api")]
use super::{json, markdown};
use crate::encoding::decode;
use crate::error::{Error, Result};

pub const FORMATS: &str = "a bestiary is a CSV, TSV, xlsx, ods or JSON file, or a Markdown table";

/// Formats that are not read: what each is called, its files' endings, and how its files begin.
const UNSUPPORTED: [(&str, &[&str], &[&str]); 11] = [
    ("YAML", &["yaml", "yml"], &["%YAML"]),
    ("TOML", &["toml"], &[]),
    ("XML", &["xml", "fods"], &["<?xml"]),
    (
        "HTML",
        &["html", "htm"],
        &["<!DOCTYPE", "<!doctype", "<html", "<table"],
    ),
    ("PDF", &["pdf"], &["%PDF"]),
    ("JSON Lines", &["jsonl", "ndjson"], &[]),
    (
        "a word processor's document",
        &["doc", "docx", "odt", "pages", "rtf"],
        &["{\\rtf"],
    ),
    ("a Numbers workbook", &["numbers"], &[]),
    ("a binary workbook", &["xlsb"], &[]),
    ("a database", &["db", "sqlite", "sql"], &["SQLite format"]),
    ("a program's code", &["js", "ts", "lua", "py"], &[]),
];

pub enum Source<'a> {
    Workbook(&'a [u8]),
    /// Its lines end in `\n` alone.
    Delimited(String),
    Listings(Origin, Vec<Listing>),
}

impl<'a> Source<'a> {
    pub fn open(file: &str, bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_large(file));
        }
        let ending = Path::new(file).extension().unwrap_or_default();
        let ending = ending.to_string_lossy().to_lowercase();
        for (format, endings, beginnings) in UNSUPPORTED {
            let begins = |beginning: &&str| bytes.starts_with(beginning.as_bytes());
            if endings.contains(&&*ending) || beginnings.iter().any(begins) {
                let cause = format!("{file} is {format}, which is an unsupported format");
                return Err(Error::new(cause).help(FORMATS));
            }
        }
        match bytes {
            [b'P', b'K', 3, 4, ..] => Ok(Self::Workbook(bytes)),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Err(Error::new(format!(
                "{file} is an old xls workbook, which is unsupported, or has a password"
            ))
            .help("save it again as xlsx, ods or CSV, with no password")),
            _ => {
                let text = decode(file, bytes)?
                    .replace("\r\n", "\n")
                    .replace('\r', "\n");
                #[cfg(feature = "api")]
                if let Some(document) = Self::of_document(file, &ending, &text)? {
                    return Ok(document);
                }
                Ok(Self::Delimited(text))
            }
        }
    }

    /// `None` unless the text is JSON, or has a Markdown table.
    #[cfg(feature = "api")]
    fn of_document(file: &str, ending: &str, text: &str) -> Result<Option<Self>> {
        if ending == "json" || text.trim_start().starts_with(['[', '{']) {
            match serde_json::from_str(text) {
                Ok(json) => {
                    let listings = json::listings(file, &json)?;
                    return Ok(Some(Self::Listings(Origin::Json, listings)));
                }
                Err(error) if ending == "json" => {
                    return Err(Error::new(format!("{file} is not valid JSON: {error}")));
                }
                Err(_) => {}
            }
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

    /// The places where a header may be, the likeliest first.
    pub fn sheets<'s>(
        &'s self,
        file: &'s str,
        is_header: impl Fn(&Row, Origin) -> bool,
    ) -> Result<Sheets<'s>> {
        match self {
            Self::Workbook(bytes) => workbook::sheets(file, bytes),
            Self::Delimited(text) => Ok(delimited::sheets(file, text)),
            Self::Listings(origin, listings) => listing::sheets(file, *origin, listings, is_header),
        }
    }
}
