//! Reading a rule's form, and what the form can do to its text.

use serde::Deserialize;

use super::composer::Composer;
use super::draft::merged_with;
use super::model::{DefinedName, ParentText, ShownForm};
use super::order;
use super::parts::{self, inputs, tables};
use super::reading::{ParsedFormulas, RuleReading};
use crate::error::{Error, Result};
use crate::rule::Rule;
use crate::rule::file::{FileEntry, MergedFile, Section};
use crate::web::texts::Texts;

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Edit {
    /// Types in a blank, picks an option by its words, or presses a cross.
    Fill {
        label: String,
        text: String,
    },
    /// Gives inputs their defaults, or values their formulas.
    Set {
        settings: Vec<(String, String)>,
    },
    AddInput {
        /// As a designer or a list's heading spells it.
        name: String,
        is_creatures: bool,
        /// Its default, or else the words that it may be.
        values: Vec<String>,
    },
    AddValue {
        name: String,
    },
    AddTable {
        name: String,
    },
    Tabulate {
        name: String,
        rows: Vec<Vec<String>>,
    },
    RemoveTable {
        name: String,
    },
    RenameOutcome {
        section: Section,
        name: String,
        to: String,
    },
    MoveOutcome {
        section: Section,
        name: String,
        /// 1 for a place later, and -1 for a place earlier.
        by: isize,
    },
    RemoveOutcome {
        section: Section,
        name: String,
    },
}

impl ShownForm {
    pub fn of(file: &MergedFile) -> Result<Self> {
        let formulas = ParsedFormulas::of(file);
        let rule = &RuleReading::new(file, &formulas);
        let mut form = Composer::new(rule, None)?;
        parts::compose(&mut form);
        let parents = file.parents().map(|parent| ParentText {
            name: parent.name.clone(),
            text: parent.span.text().into(),
        });
        let names = file.definitions.values().map(|entry| DefinedName {
            name: entry.name.clone(),
            section: entry.section,
            about: entry.text("about"),
        });
        Ok(Self {
            parts: form.parts,
            controls: inputs::controls(rule),
            roll: rule.value("roll").and_then(|roll| roll.text("formula")),
            tables: tables::all(rule),
            parents: parents.collect(),
            names: names.collect(),
        })
    }
}

impl Edit {
    /// The rule's new text. `has_variants` is whether another rule extends it.
    pub fn apply(&self, name: &str, files: &Texts, has_variants: bool) -> Result<String> {
        let file = &MergedFile::among(name, files)?;
        let formulas = ParsedFormulas::of(file);
        let rule = &RuleReading::new(file, &formulas);
        let mut form = Composer::new(rule, None)?;
        match self {
            Self::Fill { label, text } => {
                form.wanted = Some((label, text));
                parts::compose(&mut form);
                if form.wanted.is_some() {
                    return Err(Error::new(format!("the rule no longer has “{label}”")));
                }
            }
            Self::Set { settings } => {
                for (name, text) in settings {
                    inputs::set(&mut form, name, text)?;
                }
            }
            Self::AddInput {
                name,
                is_creatures,
                values,
            } => inputs::add(&mut form, name, *is_creatures, values)?,
            Self::AddValue { name } => {
                let name = inputs::new_name(rule, Section::Values, name)?;
                form.draft.define(Section::Values, &name, "0");
            }
            Self::AddTable { name } => tables::add(&mut form, name)?,
            Self::Tabulate { name, rows } => tables::fill(&mut form, name, rows),
            Self::RemoveTable { name } => form.draft.remove(name),
            Self::RenameOutcome { section, name, to } => {
                let outcome = outcome(file, *section, name)?;
                order::rename(&mut form.draft.file, file, outcome, to.trim(), has_variants)?;
            }
            Self::MoveOutcome { section, name, by } => {
                let outcome = outcome(file, *section, name)?;
                order::shift(&mut form.draft.file, file, outcome, *by)?;
            }
            Self::RemoveOutcome { section, name } => {
                parts::outcomes::remove(&mut form, outcome(file, *section, name)?);
            }
        }
        let text = form.draft.finish(name, files, has_variants)?;
        if matches!(self, Self::Fill { .. }) && Rule::checked(name, file).is_ok() {
            refuse_hidden_mistake(name, &merged_with(name, &text, files)?)?;
        }
        Ok(text)
    }
}

/// Refuses an edit for a mistake that no blank would show, and no button mend.
fn refuse_hidden_mistake(name: &str, file: &MergedFile) -> Result<()> {
    let Err(error) = Rule::checked(name, file) else {
        return Ok(());
    };
    let details = error.details();
    let span = details.span.as_ref().filter(|span| file.is_own(span));
    let form = ShownForm::of(file)?;
    match span.is_some_and(|span| form.has_blank_at(&span.typed_range())) {
        false if details.mends.is_empty() => {
            Err(error.about("that would break another part of the rule"))
        }
        _ => Ok(()),
    }
}

fn outcome<'a>(file: &'a MergedFile, section: Section, name: &str) -> Result<&'a FileEntry> {
    let found = file.outcomes_in(section).find(|found| found.name == name);
    found.ok_or_else(|| Error::new(format!("there is no outcome `{name}`")))
}
