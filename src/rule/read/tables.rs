//! An entry of `[tables]`.

use crate::dice::Keyword;
use crate::error::Result;
use crate::rule::file::{FileEntry, MergedFile, TomlField};
use crate::rule::table::{LookupTable, is_automatic, is_dash, number_and_mark};

const MOST_MARKS: usize = 100;

#[rustfmt::skip]
pub const KEYS: &[Keyword] = &[
    Keyword::new("text", "The table, typed as the book prints it"),
    Keyword::new("file", "A CSV file beside the rule that holds the table"),
    Keyword::new("about", "What the table is"),
    Keyword::new("marks", "What the book's own marks stand for, as in { No = \"-\", R = \"T\" }"),
    Keyword::new("match_capitals", "true, if `d` and `D` are two marks"),
];

pub fn read(file: &MergedFile, entry: &FileEntry) -> Result<LookupTable> {
    entry.only(KEYS)?;
    let mut table = parse(file, entry)?;
    table.speaks_of_capitals = entry.get("match_capitals").is_some();
    if entry.optional("match_capitals", TomlField::truth)? == Some(true) {
        table.match_capitals();
    }
    if let Some(marks) = entry.get("marks") {
        if let Some(extra) = marks.fields()?.get(MOST_MARKS) {
            return Err(extra.key_span.error("this passes the limit of 100 marks"));
        }
        let meanings = marks.fields()?.iter().map(meaning);
        table.marks.meanings = meanings.collect::<Result<_>>()?;
    }
    Ok(table)
}

fn parse(file: &MergedFile, entry: &FileEntry) -> Result<LookupTable> {
    if entry.get("file").is_some() {
        if let Some(text) = entry.get("text") {
            return Err(text.key_span.error("give `text` or `file`, not both"));
        }
        let span = &file.table_files[&entry.name];
        return LookupTable::parse(span.text(), span);
    }
    let text = entry.main()?;
    if text.text()?.trim().to_lowercase().ends_with(".csv") {
        let error = text.span.error("this is read as the table itself");
        let help = format!("write {} = {{ file = {} }}", entry.name, text.span.text());
        return Err(error.help(help));
    }
    LookupTable::parse(text.text()?, &text.span)
}

/// One of the book's own marks, and the usual one that it stands for.
fn meaning(field: &TomlField) -> Result<(String, String)> {
    let own = field.key.trim();
    if number_and_mark(own).0.is_some() || is_dash(own) {
        let cause = "a number or a dash cannot stand for anything else";
        return Err(field.key_span.error(cause));
    }
    let usual = match field.text()?.trim() {
        dash if is_dash(dash) => "-",
        mark if is_automatic(mark) => mark,
        _ => return Err(field.span.error("a mark stands for \"T\", \"D\" or \"-\"")),
    };
    Ok((own.into(), usual.into()))
}
