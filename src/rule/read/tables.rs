//! An entry of `[tables]`.

use crate::error::{Result, Span};
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::table::{LookupTable, is_automatic, is_dash, number_and_mark};

const MOST_MARKS: usize = 100;

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("text", "The table, typed as the book prints it"),
    Key::new("file", "A CSV file beside the rule that holds the table"),
    Key::new("about", "What the table is"),
    Key::new("marks", "What the book's own marks stand for, as in { No = \"-\", R = \"T\" }"),
    Key::new("match_capitals", "true, if `d` and `D` are two marks"),
];

/// Reads a file that lies beside the rule.
pub type Beside<'a> = &'a dyn Fn(&str) -> Result<String>;

pub fn read(field: &Field, beside: Beside) -> Result<LookupTable> {
    let mut table = parse(field, beside)?;
    if field.optional("match_capitals", Field::truth)? == Some(true) {
        table.match_capitals();
    }
    if let Some(marks) = field.get("marks") {
        if let Some(extra) = marks.fields()?.get(MOST_MARKS) {
            return Err(extra.key_span.error("this passes the limit of 100 marks"));
        }
        let meanings = marks.fields()?.iter().map(meaning);
        table.marks.meanings = meanings.collect::<Result<_>>()?;
    }
    Ok(table)
}

fn parse(field: &Field, beside: Beside) -> Result<LookupTable> {
    if let Some(file) = field.get("file") {
        if let Some(text) = field.get("text") {
            return Err(text.key_span.error("give `text` or `file`, not both"));
        }
        let name = field.main("file", KEYS)?.path()?;
        let text = beside(name).map_err(|error| error.at(&file.span))?;
        let span = Span::as_seen(name, &text);
        return LookupTable::parse(span.text(), &span);
    }
    let text = field.main("text", KEYS)?;
    if text.text()?.trim().to_lowercase().ends_with(".csv") {
        let error = text.span.error("this is read as the table itself");
        let help = format!("write {} = {{ file = {} }}", field.key, text.span.text());
        return Err(error.help(help));
    }
    LookupTable::parse(text.text()?, &text.span)
}

/// One of the book's own marks, and the usual one that it stands for.
fn meaning(field: &Field) -> Result<(String, String)> {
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
