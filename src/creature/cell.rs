//! One cell, as a reader of the sheet would see it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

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
    let mut tidied = String::with_capacity(visible.len());
    for word in visible.split_whitespace() {
        tidied.extend([if tidied.is_empty() { "" } else { " " }, word]);
    }
    tidied
}

/// `#N/A`, `#REF!`, `#NAME?`, `###`, `Err:502`, as they are saved in a CSV file.
fn is_error(text: &str) -> bool {
    let code = text.starts_with('#') && text.len() < 16 && !text.contains(char::is_lowercase);
    code && (text.ends_with(['!', '?', '#']) && text.len() > 2 || text.starts_with("#N/"))
        || text == "#NV"
        || text
            .strip_prefix("Err:")
            .is_some_and(|number| number.len() == 3)
}
