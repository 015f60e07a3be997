//! An entry of `[inputs]` or `[creature]`.

use crate::dice::Expr;
use crate::error::Result;
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::table::MOST_HEADINGS;
use crate::rule::{Input, Prose, Setting};

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("default", "Its value unless it is set"),
    Key::new("formula", "A default that is worked out, without dice"),
    Key::new("about", "What it is for"),
    Key::new("note", "Printed wherever the default is relied on"),
    Key::new("min", "The least value allowed"),
    Key::new("max", "The greatest value allowed"),
    Key::new("one_of", "The only values allowed"),
    Key::new("row_of", "A table whose rows are the values allowed"),
];

/// The keys that `field` leaves out are those of the `inherited` input.
pub fn read(field: &Field, inherited: Option<&Input>) -> Result<Input> {
    let default = default(field)?;
    if field.is_section() {
        field.only(KEYS)?;
    }
    let mut input = match (inherited.cloned(), default) {
        (Some(input), None) => input,
        (Some(input), Some(default)) => Input {
            default,
            note: None,
            ..input
        },
        (None, Some(default)) => Input::new(default),
        (None, None) => {
            let cause = "an input needs a `default` or a `formula`";
            return Err(field.place.error(cause));
        }
    };
    input.note = field.optional("note", Field::prose)?.or(input.note);
    input.least = field.optional("min", Field::number)?.or(input.least);
    input.most = field.optional("max", Field::number)?.or(input.most);
    input.row_of = field.optional("row_of", Field::reference)?.or(input.row_of);
    input.one_of = field.optional("one_of", choices)?.unwrap_or(input.one_of);
    if input.note.is_none() {
        input.note = default_row_note(&field.key, &input);
    }
    Ok(input)
}

fn default(field: &Field) -> Result<Option<Expr>> {
    let literal = |field: &Field| Ok(Some(field.setting()?.formula(&field.place)));
    if !field.is_section() {
        return literal(field);
    }
    match (field.get("default"), field.get("formula")) {
        (Some(_), Some(formula)) => {
            let cause = "give `default` or `formula`, not both";
            Err(formula.key_place.error(cause))
        }
        (Some(default), None) => literal(default),
        (None, formula) => formula.map(Field::formula).transpose(),
    }
}

fn choices(field: &Field) -> Result<Vec<Setting>> {
    let choices = field.list()?;
    if let Some(extra) = choices.get(MOST_HEADINGS) {
        return Err(extra.place.error("this passes the limit of 1,000 choices"));
    }
    choices.iter().map(Field::setting).collect()
}

/// Without a note, every creature that the table does not name would silently take one row.
fn default_row_note(name: &str, input: &Input) -> Option<Prose> {
    let (table, place) = input.row_of.as_ref()?;
    let row = match input.plain_default() {
        Some(row) => row.to_string().replace('{', "("),
        None => "its default".into(),
    };
    Some(Prose {
        text: format!("The row of {table} is taken to be {row}. Set {name} to choose it."),
        place: place.clone(),
    })
}
