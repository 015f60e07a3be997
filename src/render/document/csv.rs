//! A document's tables as CSV that a spreadsheet leaves as written.

use std::borrow::Cow;

use super::{Block, Document, Tabular};
use crate::error::{Error, Result};
use crate::text::printable;

/// Several tables are told apart by a first column that holds their captions.
pub fn text(document: &Document) -> Result<String> {
    let tables = tables(document);
    let named = tables.len() > 1;
    let width = tables
        .iter()
        .map(|(_, table)| table.header.len())
        .max()
        .unwrap_or(0);

    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write = |name: &str, table: &Tabular, texts: Vec<Cow<str>>| {
        let name = named.then(|| Cow::from(name.to_string()));
        let padding = (table.header.len()..width).map(|_| "".into());
        let cells = name.into_iter().chain(texts).chain(padding);
        let record = cells.map(|text| cell(&undated(&text)).into_owned());
        writer.write_record(record).map_err(cannot_write)
    };
    let mut header = None;
    for (name, table) in &tables {
        if header.replace(&table.header) != Some(&table.header) {
            write("table", table, table.headings())?;
        }
        table
            .rows
            .iter()
            .try_for_each(|row| write(name, table, table.texts(row)))?;
    }
    String::from_utf8(writer.into_inner().map_err(cannot_write)?).map_err(cannot_write)
}

/// Printable text that a spreadsheet will not run as a formula.
pub fn cell(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    let bare = text.trim();
    let number = bare.strip_suffix('%').unwrap_or(bare);
    // `-inf` parses too.
    let plain = bare == "-" || number.parse().is_ok_and(f64::is_finite);
    match bare.starts_with(['=', '+', '-', '@']) && !plain {
        true => format!("'{text}").into(),
        false => text,
    }
}

/// Spreadsheets take `1/6` and `9-13` for dates, but not with a fraction slash or an en dash.
fn undated(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_alphabetic) {
        return text.into();
    }
    let after_digit = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_digit());
    let shown = text.char_indices().map(|(at, c)| match c {
        '/' if after_digit(at) => '\u{2044}',
        '-' if after_digit(at) => '–',
        _ => c,
    });
    shown.collect()
}

/// Every table with its caption, or failing that its sheet's title.
fn tables(document: &Document) -> Vec<(&str, &Tabular)> {
    let mut tables = Vec::new();
    for block in &document.blocks {
        match block {
            Block::Table(table) => tables.push((table.caption.as_str(), table)),
            Block::Sheet(sheet) => {
                tables.extend(sheet.groups.iter().flatten().map(
                    |table| match table.caption.as_str() {
                        "" => (sheet.title.as_str(), table),
                        caption => (caption, table),
                    },
                ))
            }
            _ => {}
        }
    }
    tables.retain(|(_, table)| !table.header.is_empty());
    tables
}

fn cannot_write(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the CSV: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        for formula in ["=1+1", "+x", "-x", "@x", " =1", "-1+1", "-inf"] {
            assert_eq!(cell(formula), format!("'{formula}"));
        }
        for plain in ["-", "-1.5", "+2", "-3%", "-1e-9", "4+", "Ghoul"] {
            assert_eq!(cell(plain), plain);
        }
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
