//! A rule's variants as a grid: a row for each, and a column for each of the rule's inputs.

use serde::Serialize;
use toml_edit::{DocumentMut, Item, Value};

use super::{AGAINST, INPUTS, PLUS_AGAINST, VALUE_KEYS, parse};
use crate::error::Result;
use crate::rule::{Input, Rule, Setting};
use crate::web::texts::{Texts, load};

/// The keys that only say what a file is.
const LABELS: [&str; 7] = [
    "format", "extends", "title", "source", "licence", "summary", "text",
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Family {
    columns: Vec<FamilyColumn>,
    rows: Vec<FamilyRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FamilyColumn {
    name: String,
    about: Option<String>,
    /// The parent's value.
    inherited: String,
    /// The only values that it takes, each with its label, or none if it takes any number.
    choices: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FamilyRow {
    rule: String,
    title: String,
    /// One for each column.
    cells: Vec<FamilyCell>,
    /// Whether its file says more than the grid shows.
    has_more: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FamilyCell {
    /// Empty where it follows the parent.
    value: String,
    /// Kinds of creature, each with its value, or with a signed number that is added.
    against: Vec<(String, String)>,
}

impl Family {
    /// The variants are only read as text, so that one with a mistake can be mended in its row.
    pub fn of(parent: &str, variants: &[String], files: &Texts) -> Result<Self> {
        let parent = load(parent, files)?;
        let inputs = parent.inputs().filter(|(_, input)| !input.creature);
        let columns: Vec<_> = inputs
            .map(|(name, input)| FamilyColumn::of(&parent, name, input))
            .collect();
        let row = |rule: &String| {
            let file = files.get(rule).and_then(|text| parse(text).ok());
            FamilyRow::of(rule, &file.unwrap_or_default(), &columns)
        };
        let rows = variants.iter().map(row).collect();
        Ok(Self { columns, rows })
    }
}

impl FamilyColumn {
    fn of(parent: &Rule, name: &str, input: &Input) -> Self {
        let default = input.plain_default();
        let labelled = |choice: &Setting| (choice.exactly(), choice.to_string());
        let about = parent.definitions[name].about.as_ref();
        Self {
            name: name.into(),
            about: about.map(|about| about.text.clone()),
            choices: match default {
                Some(Setting::Truth(_)) => {
                    vec![("true".into(), "yes".into()), ("false".into(), "no".into())]
                }
                _ => parent.choices(input).iter().map(labelled).collect(),
            },
            inherited: default.map_or_else(|| input.default.span.text().into(), |it| it.exactly()),
        }
    }
}

impl FamilyRow {
    fn of(rule: &str, file: &DocumentMut, columns: &[FamilyColumn]) -> Self {
        let inputs = file.get(INPUTS).and_then(Item::as_table_like);
        let cell = |column: &FamilyColumn| Some(FamilyCell::of(inputs?.get(&column.name)?));
        let is_column = |name: &str| columns.iter().any(|column| column.name == name);
        let has_other_input =
            inputs.is_some_and(|all| all.iter().any(|(name, _)| !is_column(name)));
        let is_shown = |key: &str| key == INPUTS || LABELS.contains(&key);
        Self {
            rule: rule.into(),
            title: file
                .get("title")
                .and_then(Item::as_str)
                .unwrap_or(rule)
                .into(),
            cells: columns
                .iter()
                .map(|one| cell(one).unwrap_or_default())
                .collect(),
            has_more: has_other_input || file.iter().any(|(key, _)| !is_shown(key)),
        }
    }
}

impl FamilyCell {
    fn of(input: &Item) -> Self {
        let Some(keys) = input.as_table_like() else {
            return Self {
                value: typed(input),
                ..Self::default()
            };
        };
        let value = VALUE_KEYS.into_iter().find_map(|key| keys.get(key));
        let kinds = |key| {
            let kinds = keys.get(key).and_then(Item::as_table_like);
            let kinds = kinds.into_iter().flat_map(|kinds| kinds.iter());
            kinds.map(|(kind, value)| (kind.to_owned(), typed(value)))
        };
        let signed = |(kind, added): (String, String)| match added.starts_with(['+', '-']) {
            true => (kind, added),
            false => (kind, format!("+{added}")),
        };
        Self {
            value: value.map(typed).unwrap_or_default(),
            against: kinds(AGAINST)
                .chain(kinds(PLUS_AGAINST).map(signed))
                .collect(),
        }
    }
}

/// Without its quotes or its comment.
fn typed(item: &Item) -> String {
    match item.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(value) => value.clone().decorated("", "").to_string(),
        None => String::new(),
    }
}
