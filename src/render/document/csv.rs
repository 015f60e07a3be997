//! A document's tables as CSV that a spreadsheet leaves as written.

use std::borrow::Cow;

use super::{Block, Document, rectangle};
use crate::error::{Error, Result};
use crate::text::printable;

pub fn text(document: &Document) -> Result<String> {
    delimited(b',', rows(document))
}

/// For the clipboard: a sheet's table between its title and its legend.
pub fn with_tabs(document: &Document) -> Result<String> {
    let mut rows = rows(document);
    if let [Block::Sheet(sheet), ..] = &document.blocks[..] {
        let line = |text: &String| (!text.is_empty()).then(|| vec![inert(text).into_owned()]);
        rows.splice(
            0..0,
            [&sheet.title, &sheet.subtitle].into_iter().filter_map(line),
        );
        for (term, meaning) in &sheet.legend {
            rows.extend(line(&format!("{term}: {meaning}")));
        }
    }
    delimited(b'\t', rows)
}

fn rows(document: &Document) -> Vec<Vec<String>> {
    let lines = rectangle::lines(document);
    let assumes = lines.iter().any(|line| !line.assumed.is_empty());
    let row = |line: &rectangle::RectangleRow| {
        let assumed = if line.is_header {
            "assumed"
        } else {
            &line.assumed
        };
        let texts = line.entries.iter().map(|entry| entry.text.as_str());
        texts
            .chain(assumes.then_some(assumed))
            .map(as_written)
            .collect()
    };
    lines.iter().map(row).collect()
}

fn delimited(delimiter: u8, rows: Vec<Vec<String>>) -> Result<String> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(delimiter)
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).map_err(cannot_write)?;
    }
    String::from_utf8(writer.into_inner().map_err(cannot_write)?).map_err(cannot_write)
}

/// Excel garbles all but ASCII in a file that does not start with a byte-order mark.
pub fn file(document: &Document) -> Result<String> {
    let text = text(document)?;
    Ok(if text.is_ascii() {
        text
    } else {
        format!("\u{feff}{text}")
    })
}

/// Text that a spreadsheet will take for neither a formula nor a date, or a number that it will
/// take for one.
pub fn as_written(text: &str) -> String {
    match text.strip_prefix('−') {
        Some(size) if size.parse().is_ok_and(f64::is_finite) => format!("-{size}"),
        _ => inert(&undated(text)).into_owned(),
    }
}

/// Printable text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    let bare = text.trim();
    let number = bare.strip_suffix('%').unwrap_or(bare);
    // `-inf` parses too.
    let is_plain = || bare == "-" || number.parse().is_ok_and(f64::is_finite);
    match bare.starts_with(['=', '+', '-', '@']) && !is_plain() {
        true => format!("'{text}").into(),
        false => text,
    }
}

/// Spreadsheets take `1/6` and `9-13` for dates, but not with a fraction slash or an en dash.
fn undated(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_alphabetic) {
        return text.into();
    }
    let follows_digit = |index: usize| text[..index].ends_with(|last: char| last.is_ascii_digit());
    let shown = text
        .char_indices()
        .map(|(index, character)| match character {
            '/' if follows_digit(index) => '\u{2044}',
            '-' if follows_digit(index) => '–',
            _ => character,
        });
    shown.collect()
}

fn cannot_write(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the CSV: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::super::Tabular;
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        for formula in ["=1+1", "+x", "-x", "@x", " =1", "-1+1", "-inf"] {
            assert_eq!(inert(formula), format!("'{formula}"));
        }
        for plain in ["-", "-1.5", "+2", "-3%", "-1e-9", "4+", "Ghoul"] {
            assert_eq!(inert(plain), plain);
        }
    }

    #[test]
    fn what_a_row_assumes_follows_its_figures() {
        let document = Document::sample([Block::Table(Tabular {
            assumed: vec![String::new(), "save 0 by default".into()],
            ..Tabular::sample(1, &["Name;2", "Wight;40", "Thing;45"])
        })]);
        let expected = "Name,2,assumed\nWight,40,\nThing,45,save 0 by default\n";
        assert_eq!(text(&document).unwrap(), expected);
    }

    #[test]
    fn several_tables_make_one_rectangle() {
        let table = |caption: &str, lines: &[&str]| {
            Block::Table(Tabular {
                caption: caption.into(),
                ..Tabular::sample(1, lines)
            })
        };
        let document = Document::sample([
            table("a", &["HD;9-13", "1;1/6"]),
            table("b", &["HD;9-13", "2;4-in-6"]),
            table("c", &["Name", "=x"]),
        ]);
        let expected = "table,HD,9–13\na,1,1⁄6\nb,2,4-in-6\ntable,Name,\nc,'=x,\n";
        assert_eq!(text(&document).unwrap(), expected);
    }
}
