//! A file's bytes as text.

use crate::error::{Error, Result};

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Error::new(format!("{name} is not UTF-8 text"))
            .help("save it again as UTF-8 (in a spreadsheet, choose \"CSV UTF-8\")"));
    }
    Ok(text.into_owned())
}
