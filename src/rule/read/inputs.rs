//! An entry of `[inputs]` or `[creature]`.

use crate::creature::{Assumption, HitDiceSpelling};
use crate::dice::Expr;
use crate::error::Result;
use crate::number;
use crate::rule::field::Field;
use crate::rule::language::Key;
use crate::rule::rows::{NamedValue, RowSize};
use crate::rule::table::MOST_HEADINGS;
use crate::rule::{Input, Prose, Setting};

const MOST_OTHER_HEADINGS: usize = 100;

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
    Key::new("headings", "Other headings that its column may have in a bestiary"),
    Key::new("hit_dice", "The Hit Dice that each row stands for in the book"),
    Key::new("by_hit_dice", "Whether rows go by those Hit Dice, unless a Turn number is given"),
    Key::new("by_name_only", "Rows that no creature takes by its Hit Dice"),
    Key::new("by_name", "Its value for creatures of these names"),
    Key::new("source", "Where the values `by_name` come from"),
    Key::new("from", "A formula of other creature inputs, used where those are given"),
];

/// The keys that `field` leaves out are those of the `inherited` input.
pub fn read(field: &Field, inherited: Option<&Input>) -> Result<Input> {
    let default = default(field)?;
    if field.is_section() {
        field.only(KEYS)?;
    }
    let mut input = match (inherited.cloned(), default) {
        (Some(input), None) => input,
        // A row still goes by name. Any other default is meant to be used.
        (Some(input), Some(default)) => Input {
            default,
            note: None,
            from: None,
            by_name: match input.row_of {
                Some(_) => input.by_name,
                None => Vec::new(),
            },
            ..input
        },
        (None, Some(default)) => Input::new(default),
        (None, None) => {
            let cause = "an input needs a `default` or a `formula`";
            return Err(field.span.error(cause));
        }
    };
    input.note = field.optional("note", Field::prose)?.or(input.note);
    input.least = field.optional("min", Field::number)?.or(input.least);
    input.most = field.optional("max", Field::number)?.or(input.most);
    input.row_of = field.optional("row_of", Field::reference)?.or(input.row_of);
    input.one_of = field.optional("one_of", choices)?.unwrap_or(input.one_of);
    input.headings = field
        .optional("headings", headings)?
        .unwrap_or(input.headings);
    input.from = field.optional("from", Field::formula)?.or(input.from);
    if let Some(named) = field.get("by_name") {
        input.by_name = named_values(named)?;
        input.source = None;
    }
    let source = field.optional("source", Field::text)?;
    input.source = source.map(String::from).or(input.source);
    read_row_sizes(field, &mut input)?;
    if input.note.is_none() {
        input.note = default_row_note(&field.key, &input);
    }
    Ok(input)
}

fn default(field: &Field) -> Result<Option<Expr>> {
    let literal = |field: &Field| Ok(Some(field.setting()?.formula(&field.span)));
    if !field.is_section() {
        return literal(field);
    }
    match (field.get("default"), field.get("formula")) {
        (Some(_), Some(formula)) => {
            let cause = "give `default` or `formula`, not both";
            Err(formula.key_span.error(cause))
        }
        (Some(default), None) => literal(default),
        (None, formula) => formula.map(Field::formula).transpose(),
    }
}

fn choices(field: &Field) -> Result<Vec<Setting>> {
    let choices = field.list()?;
    if let Some(extra) = choices.get(MOST_HEADINGS) {
        return Err(extra.span.error("this passes the limit of 1,000 choices"));
    }
    choices.iter().map(Field::setting).collect()
}

fn headings(field: &Field) -> Result<Vec<String>> {
    let headings = field.list()?;
    if let Some(extra) = headings.get(MOST_OTHER_HEADINGS) {
        let cause = format!("this passes the limit of {MOST_OTHER_HEADINGS} headings");
        return Err(extra.span.error(cause));
    }
    let text = |heading: &Field| Ok(heading.text()?.into());
    headings.iter().map(text).collect()
}

fn named_values(field: &Field) -> Result<Vec<NamedValue>> {
    let named = field.fields()?;
    if let Some(extra) = named.get(MOST_HEADINGS) {
        return Err(extra.span.error("this passes the limit of 1,000 names"));
    }
    let value = |field: &Field| {
        Ok(NamedValue {
            creature: field.key.clone(),
            value: field.setting()?,
            span: field.span.clone(),
        })
    };
    named.iter().map(value).collect()
}

fn read_row_sizes(field: &Field, input: &mut Input) -> Result<()> {
    if let Some(sizes) = field.get("hit_dice") {
        if input.row_of.is_none() {
            let cause = "`hit_dice` is about a table's rows, so it needs `row_of`";
            return Err(sizes.key_span.error(cause));
        }
        let sizes = sizes.fields()?.iter().map(row_size);
        input.row_sizes = sizes.collect::<Result<_>>()?;
    }
    if let Some(rows) = field.get("by_name_only") {
        let rows = rows.list()?.iter().map(Field::reference);
        input.by_name_only = rows.collect::<Result<_>>()?;
    }
    if let Some(asked) = field.get("by_hit_dice") {
        input.by_hit_dice = match asked.setting()? {
            Setting::Truth(false) => None,
            Setting::Truth(true) if !input.row_sizes.is_empty() => Some(asked.span.clone()),
            Setting::Truth(true) => {
                let help = "give each row's, as in hit_dice = { Skeleton = 1, Ghoul = \"2*\" }";
                let error = asked.key_span.error("`by_hit_dice` needs `hit_dice`");
                return Err(error.help(help));
            }
            _ => return Err(asked.span.error("`by_hit_dice` should be true or false")),
        };
    }
    Ok(())
}

fn row_size(field: &Field) -> Result<RowSize> {
    let spelling = match field.text() {
        Ok(text) => text.into(),
        Err(_) => number::exactly(field.number()?),
    };
    let sizes = HitDiceSpelling::read(&spelling).map_err(|error| error.at(&field.span))?;
    let is_open = sizes.assumption == Some(Assumption::LeastOfMore);
    Ok(RowSize {
        row: field.key.clone(),
        span: field.key_span.clone(),
        least: sizes.all[0],
        most: sizes.all.last().filter(|_| !is_open).map(|last| last.hd),
    })
}

/// Without a note, every creature that the table does not name would silently take one row.
fn default_row_note(name: &str, input: &Input) -> Option<Prose> {
    let (table, span) = input.row_of.as_ref()?;
    let row = match input.plain_default() {
        Some(row) => row.to_string().replace('{', "("),
        None => "its default".into(),
    };
    Some(Prose {
        text: format!("The row of {table} is taken to be {row}. Set {name} to choose it."),
        span: span.clone(),
    })
}
