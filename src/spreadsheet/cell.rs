//! One cell, as a reader of the sheet would see it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::limits::shortened;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Tidied, and never empty.
    Text(String),
    /// Why what was typed here is lost. It matters only if the cell is used.
    Spoiled(String),
}

impl Cell {
    /// `None` if the cell looks empty.
    pub fn new(text: &str) -> Option<Self> {
        match tidy(text) {
            text if text.is_empty() => None,
            text if is_error(&text) => Some(Self::error(&text)),
            text => Some(Self::Text(text)),
        }
    }

    pub fn error(code: &str) -> Self {
        Self::Spoiled(format!("it shows the spreadsheet error {code}"))
    }

    pub fn read(&self) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Spoiled(why) => Err(Error::new(why)),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Spoiled(_) => None,
        }
    }
}

/// Makes texts that look the same be the same: single spaces, nothing invisible, whole accents.
pub fn tidy(text: &str) -> String {
    let invisible = [
        '\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}',
    ];
    let visible: Cow<str> = if text.is_ascii() {
        text.into()
    } else {
        text.chars()
            .filter(|c| !invisible.contains(c))
            .nfc()
            .collect()
    };
    let words: Vec<&str> = visible.split_whitespace().collect();
    words.join(" ")
}

/// What people type in a cell that has nothing to say.
pub fn is_blank(text: &str) -> bool {
    const WORDS: [&str; 5] = ["n/a", "na", "none", "null", "nil"];
    text.chars().all(|c| "-‐‑‒–—−".contains(c))
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// `Hit Dice`, `hit_dice` and `HitDice:` have the same key.
pub fn heading_key(heading: &str) -> String {
    let tidied = tidy(heading);
    let letters = tidied.chars().filter(|c| !" _-.:\"".contains(*c));
    letters.flat_map(char::to_lowercase).collect()
}

pub fn same_heading(one: &str, other: &str) -> bool {
    heading_key(one) == heading_key(other)
}

pub fn misread(what: &str, text: &str, cause: &str) -> Error {
    let text = shortened(text);
    Error::new(format!("cannot read the {what} `{text}`: {cause}"))
}

/// `#N/A`, `#REF!`, `#NAME?`, `###`, `Err:502`, as they are saved in a CSV file.
fn is_error(text: &str) -> bool {
    if let Some(number) = text.strip_prefix("Err:") {
        return number.len() == 3;
    }
    let is_code = text.starts_with('#')
        && (3..16).contains(&text.len())
        && !text.contains(char::is_lowercase);
    is_code && (text.ends_with(['!', '?', '#']) || text.starts_with("#N/") || text == "#NV")
}
