//! A rule's variants as a grid: a row for each, and a column for each of the rule's inputs.

use serde::Serialize;

use super::{AGAINST, INPUTS, PLUS_AGAINST, VALUE_KEYS};
use crate::error::{Result, Span};
use crate::rule::file::TomlField;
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
            let file = files
                .get(rule)
                .and_then(|text| TomlField::parse(&Span::whole(rule, text)).ok());
            FamilyRow::of(rule, fields(file.as_ref()), &columns)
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
    /// `keys` are those at the top of its file.
    fn of(rule: &str, keys: &[TomlField], columns: &[FamilyColumn]) -> Self {
        let find = |key: &str| keys.iter().find(|field| field.key == key);
        let inputs = find(INPUTS);
        let cell = |column: &FamilyColumn| {
            let input = inputs.and_then(|inputs| inputs.get(&column.name));
            input.map(FamilyCell::of).unwrap_or_default()
        };
        let is_column = |input: &TomlField| columns.iter().any(|column| column.name == input.key);
        let is_shown = |field: &TomlField| field.key == INPUTS || LABELS.contains(&&*field.key);
        Self {
            rule: rule.into(),
            title: find("title").map_or(rule.into(), TomlField::typed),
            cells: columns.iter().map(cell).collect(),
            has_more: !fields(inputs).iter().all(is_column) || !keys.iter().all(is_shown),
        }
    }
}

impl FamilyCell {
    fn of(input: &TomlField) -> Self {
        let value = VALUE_KEYS.into_iter().find_map(|key| input.get(key));
        let kinds = |key| {
            fields(input.get(key))
                .iter()
                .map(|kind| (kind.key.clone(), kind.typed()))
        };
        let signed = |(kind, added): (String, String)| match added.starts_with(['+', '-']) {
            true => (kind, added),
            false => (kind, format!("+{added}")),
        };
        Self {
            value: value.unwrap_or(input).typed(),
            against: kinds(AGAINST)
                .chain(kinds(PLUS_AGAINST).map(signed))
                .collect(),
        }
    }
}

fn fields(section: Option<&TomlField>) -> &[TomlField] {
    section
        .and_then(|section| section.fields().ok())
        .unwrap_or_default()
}
