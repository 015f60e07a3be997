//! An entry of `[inputs]` or `[creature]`.

use crate::dice::{Expr, Keyword};
use crate::error::Result;
use crate::number;
use crate::rule::file::{FileEntry, MergedFile, TomlField};
use crate::rule::rows::{NamedValue, RowSize};
use crate::rule::table::MOST_HEADINGS;
use crate::rule::{Input, Prose, Setting};

const MOST_OTHER_HEADINGS: usize = 100;

#[rustfmt::skip]
pub const KEYS: &[Keyword] = &[
    Keyword::new("default", "Its value unless it is set"),
    Keyword::new("formula", "A default that is worked out, without dice"),
    Keyword::new("against", "Its value against some creatures only, as in { ghoul = true }"),
    Keyword::new("plus_against", "What is added to it against some creatures, as in { ghoul = 20 }"),
    Keyword::new("about", "What it is for"),
    Keyword::new("note", "Printed wherever the default is relied on"),
    Keyword::new("min", "The least value allowed"),
    Keyword::new("max", "The greatest value allowed"),
    Keyword::new("one_of", "The only values allowed"),
    Keyword::new("row_of", "A table whose rows are the values allowed"),
    Keyword::new("headings", "Other headings that its column may have in a bestiary"),
    Keyword::new("hit_dice", "The Hit Dice that each row stands for in the book"),
    Keyword::new("by_hit_dice", "Whether rows go by those Hit Dice, unless a Turn number is given"),
    Keyword::new("by_name_only", "Rows that no creature takes by its Hit Dice"),
    Keyword::new("by_name", "Its value for creatures of these names"),
    Keyword::new("source", "Where the values `by_name` come from"),
    Keyword::new("from", "A formula of other creature inputs, used where those are given"),
];

pub fn read(file: &MergedFile, entry: &FileEntry) -> Result<Input> {
    entry.only(KEYS)?;
    let mut input = Input {
        creature: entry.of_creature,
        note: entry.optional("note", TomlField::prose)?,
        least: entry.optional("min", TomlField::number)?,
        most: entry.optional("max", TomlField::number)?,
        row_of: entry.optional("row_of", TomlField::reference)?,
        one_of: entry.optional("one_of", choices)?.unwrap_or_default(),
        headings: entry.optional("headings", headings)?.unwrap_or_default(),
        from: entry.optional("from", |from| file.formula(from))?,
        by_name: entry.optional("by_name", named_values)?.unwrap_or_default(),
        against: entry.optional("against", named_values)?.unwrap_or_default(),
        plus_against: entry
            .optional("plus_against", additions)?
            .unwrap_or_default(),
        source: entry.optional("source", TomlField::text)?.map(String::from),
        ..Input::new(default(file, entry)?)
    };
    read_row_sizes(entry, &mut input)?;
    if input.note.is_none() {
        input.note = default_row_note(&entry.name, &input);
    }
    Ok(input)
}

fn default(file: &MergedFile, entry: &FileEntry) -> Result<Expr> {
    match (entry.get("default"), entry.get("formula")) {
        (Some(default), None) => Ok(default.setting()?.formula(&default.span)),
        (None, Some(formula)) => file.formula(formula),
        (Some(_), Some(formula)) => {
            let cause = "give `default` or `formula`, not both";
            Err(formula.key_span.error(cause))
        }
        (None, None) => Err(entry
            .span
            .error("an input needs a `default` or a `formula`")),
    }
}

fn choices(field: &TomlField) -> Result<Vec<Setting>> {
    let choices = field.list()?;
    if let Some(extra) = choices.get(MOST_HEADINGS) {
        return Err(extra.span.error("this passes the limit of 1,000 choices"));
    }
    choices.iter().map(TomlField::setting).collect()
}

fn headings(field: &TomlField) -> Result<Vec<String>> {
    let headings = field.list()?;
    if let Some(extra) = headings.get(MOST_OTHER_HEADINGS) {
        let cause = format!("this passes the limit of {MOST_OTHER_HEADINGS} headings");
        return Err(extra.span.error(cause));
    }
    let text = |heading: &TomlField| Ok(heading.text()?.into());
    headings.iter().map(text).collect()
}

fn named_values(field: &TomlField) -> Result<Vec<NamedValue>> {
    let example = || format!("name each creature, as in {} = {{ ghoul = 2 }}", field.key);
    let named = field.fields().map_err(|error| error.help(example()))?;
    if let Some(extra) = named.get(MOST_HEADINGS) {
        return Err(extra.span.error("this passes the limit of 1,000 names"));
    }
    let value = |field: &TomlField| {
        Ok(NamedValue {
            creature: field.key.clone(),
            value: field.setting()?,
            span: field.span.clone(),
        })
    };
    named.iter().map(value).collect()
}

fn additions(field: &TomlField) -> Result<Vec<NamedValue>> {
    let additions = named_values(field)?;
    for addition in field.fields()? {
        addition.number()?;
    }
    Ok(additions)
}

fn read_row_sizes(entry: &FileEntry, input: &mut Input) -> Result<()> {
    if let Some(sizes) = entry.get("hit_dice") {
        if input.row_of.is_none() {
            let cause = "`hit_dice` is about a table's rows, so it needs `row_of`";
            return Err(sizes.key_span.error(cause));
        }
        let sizes = sizes.fields()?.iter().map(row_size);
        input.row_sizes = sizes.collect::<Result<_>>()?;
    }
    if let Some(rows) = entry.get("by_name_only") {
        let rows = rows.list()?.iter().map(TomlField::reference);
        input.by_name_only = rows.collect::<Result<_>>()?;
    }
    if let Some(asked) = entry.get("by_hit_dice") {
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

fn row_size(field: &TomlField) -> Result<RowSize> {
    let spelling = match field.text() {
        Ok(text) => text.into(),
        Err(_) => number::exactly(field.number()?),
    };
    RowSize::spelled(&field.key, &field.key_span, &spelling).map_err(|error| error.at(&field.span))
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
