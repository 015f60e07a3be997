//! Lays one file's contents over the rule that it extends. Each section has a file, with its keys.

pub mod definitions;
pub mod encounter;
mod formula;
pub mod inputs;
pub mod outcomes;
pub mod tables;
pub mod wording;

use std::collections::HashSet;

use super::Rule;
use super::field::Field;
use super::language::Key;
use crate::error::{Error, Result};
use definitions::Section;

const FORMAT: i64 = 1;

/// What may stand at the top of a file.
#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("format", "The file's format: 1"),
    Key::new("extends", "The built-in rule or file that this one starts from"),
    Key::new("title", "What sheets call the rule"),
    Key::new("summary", "The rule in one line"),
    Key::new("text", "The rule in your own words, in Markdown, for a sheet that states it"),
    Key::new("source", "Where the rule comes from"),
    Key::new("licence", "The terms on which its source is used"),
    Key::new("beside_turn", "A value that tables print beside the Turn number"),
    Key::new("inputs", "What a user may set: the priest's and the rule's"),
    Key::new("creature", "Inputs that belong to the creature, and can come from a bestiary"),
    Key::new("values", "Named formulas. Each is one roll, however often it is used"),
    Key::new("tables", "Lookup tables, typed as the book prints them"),
    Key::new("counters", "Numbers that last from one attempt to the next"),
    Key::new("results", "Effects that remove no creature, such as being stunned"),
    Key::new("encounter", "Limits on attempts and targets, and how a mixed group is faced"),
    Key::new("outcome", "What an attempt can do. The first whose `when` holds happens"),
    Key::new("each", "Rolls and outcomes for each creature"),
    Key::new("words", "Your own words for the priest, the creatures, names and outcomes"),
    Key::new("readings", "Lines for a sheet's footer, on how the source was read"),
];

#[rustfmt::skip]
pub const EACH_KEYS: &[Key] = &[
    Key::new("values", "Named formulas that are rolled afresh for each creature"),
    Key::new("counters", "Numbers that each creature keeps from one attempt to the next"),
    Key::new("outcome", "What can happen to one creature"),
];

/// A file with no `format` is of format 1, for good.
pub fn require_known_format(file: &Field) -> Result<()> {
    match file.get("format") {
        Some(field) if field.number()? != FORMAT.into() => {
            let cause = format!("this version of turnodds reads rule files of format {FORMAT}");
            let error = field.span.error(cause);
            Err(error.help("a newer turnodds may read this one"))
        }
        _ => Ok(()),
    }
}

impl Rule {
    pub(super) fn read(&mut self, file: &Field, beside: tables::Beside) -> Result<()> {
        let misplaced = |error: Error| {
            error.note("your own names go under a heading such as [inputs] or [values]")
        };
        let mut fields: Vec<&Field> = file.only(KEYS).map_err(misplaced)?.iter().collect();
        if let Some(each) = file.get("each") {
            each.only(EACH_KEYS)?;
        }
        // Changing a value drops the old readings of it, so this file's own come last.
        fields.sort_by_key(|field| field.key == "readings");
        let mut named = HashSet::new();
        let mut define = |rule: &mut Self, section, fields| {
            rule.read_definitions(section, fields, &mut named, beside)
        };
        self.title.clear();
        self.words.rule = None;
        self.is_adapted = file.get("source").is_none();
        for field in fields {
            if ["encounter", "outcome", "each"].contains(&field.key.as_str()) {
                self.reshaped = Some(field.span.clone());
            }
            match field.key.as_str() {
                "summary" => self.words.summary = wording::line(field)?,
                "text" => self.words.text = wording::markdown(field)?,
                "title" => self.title = field.prose()?.text,
                "source" => self.source = field.prose()?.text,
                "licence" => self.licence = field.prose()?.text,
                "beside_turn" => self.beside_turn = Some(field.reference()?),
                "inputs" => define(self, Section::Inputs, field)?,
                "creature" => define(self, Section::Creature, field)?,
                "values" => define(self, Section::Values, field)?,
                "tables" => define(self, Section::Tables, field)?,
                "counters" => define(self, Section::Counters, field)?,
                "results" => define(self, Section::Results, field)?,
                "encounter" => self.read_encounter(field)?,
                "outcome" => self.read_outcomes(field, false)?,
                "words" => self.read_words(field)?,
                "readings" => self.read_readings(field)?,
                "each" => {
                    if let Some(values) = field.get("values") {
                        define(self, Section::EachValues, values)?;
                    }
                    if let Some(counters) = field.get("counters") {
                        define(self, Section::EachCounters, counters)?;
                    }
                    if let Some(outcomes) = field.get("outcome") {
                        self.read_outcomes(outcomes, true)?;
                    }
                }
                // `format` and `extends` were read before the rest.
                _ => {}
            }
        }
        self.take_lasting_keys();
        self.note_mentions();
        Ok(())
    }
}
