//! What the form can do to a rule's text.

use serde::Deserialize;

use super::matrix;
use super::outcomes;
use super::piece::{Piece, Unit};
use crate::error::{Error, Result};
use crate::rule::file::RuleFile;
use crate::rule::file::{FileEntry, MergedFile, Section, Slot};
use crate::text::same_name;
use crate::web::texts::Texts;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Edit {
    Write {
        slot: Slot,
        piece: Piece,
        text: String,
    },
    Count {
        slot: Slot,
        unit: Unit,
    },
    Tabulate {
        name: String,
        rows: Vec<Vec<String>>,
    },
    /// Gives inputs or values what a search found for them.
    Set {
        settings: Vec<(String, String)>,
    },
    Define {
        section: Section,
        name: String,
        text: String,
    },
    AddOutcome {
        section: Section,
        name: String,
        /// The outcome that it is tried before; without one, it is the last.
        before: Option<String>,
        keys: Vec<(String, String)>,
    },
    RenameOutcome {
        section: Section,
        name: String,
        to: String,
        /// Whether another rule extends this one.
        has_variants: bool,
    },
    MoveOutcome {
        section: Section,
        name: String,
        /// 1 for a place later, and -1 for a place earlier.
        by: isize,
    },
    Remove {
        section: Section,
        name: String,
    },
}

impl Edit {
    /// The rule's new text. Comments, and every key that the edit does not name, stay.
    pub fn apply(&self, rule: &str, files: &Texts) -> Result<String> {
        let merged = &super::merged(rule, files)?;
        let mut file = RuleFile::parse(files.get(rule).map_or("", String::as_str))?;
        match self {
            Self::Write { slot, piece, text } => {
                let formula = piece.write(&merged.text(slot), text).ok_or_else(|| {
                    Error::new(format!("`{}` no longer has this part", slot.name))
                })?;
                write(&mut file, merged, slot, &formula)?;
            }
            Self::Count { slot, unit } => {
                let formula = merged.text(slot);
                let (_, number) = Unit::split(&formula);
                write(&mut file, merged, slot, &unit.around(number))?;
                // Words that describe the old unit would now be false on a sheet.
                if slot.section.holds_values() {
                    file.unset(&Slot::new(slot.section, &slot.name, "about"));
                }
            }
            Self::Tabulate { name, rows } => tabulate(&mut file, merged, name, rows)?,
            Self::Set { settings } => {
                for (name, text) in settings {
                    let part = merged.definitions.get(name);
                    let part = part.ok_or_else(|| Error::new(format!("there is no `{name}`")))?;
                    write(&mut file, merged, &part.main_slot(), text)?;
                }
            }
            Self::Define {
                section,
                name,
                text,
            } => {
                must_be_new(merged, *section, name)?;
                if !crate::dice::is_name(name) {
                    return Err(Error::new(
                        "a name is letters, digits and `_`, and does not look like dice",
                    ));
                }
                file.set(&Slot::new(*section, name, section.main_key()), text)?;
            }
            Self::AddOutcome {
                section,
                name,
                before,
                keys,
            } => {
                must_be_new(merged, *section, name)?;
                add_outcome(&mut file, merged, *section, name, before.as_deref())?;
                for (key, text) in keys {
                    file.set(&Slot::new(*section, name, key), text)?;
                }
            }
            Self::RenameOutcome {
                section,
                name,
                to,
                has_variants,
            } => {
                let outcome = outcome(merged, *section, name)?;
                outcomes::rename(&mut file, merged, outcome, to.trim(), *has_variants)?;
            }
            Self::MoveOutcome { section, name, by } => {
                outcomes::shift(&mut file, merged, outcome(merged, *section, name)?, *by)?;
            }
            Self::Remove { section, name } if section.holds_outcomes() => {
                outcomes::remove(&mut file, merged, outcome(merged, *section, name)?)?;
            }
            Self::Remove { section, name } => file.remove(*section, name),
        }
        Ok(file.to_string())
    }
}

fn write(file: &mut RuleFile, merged: &MergedFile, slot: &Slot, text: &str) -> Result<()> {
    if text == super::read::text(merged, slot) {
        return Ok(());
    }
    if !text.trim().is_empty() || !slot.is_optional() {
        return file.set(slot, text);
    }
    // Leaving a key out would bring back the parent's, so a variant has to say that there is none.
    let part = merged.entry(slot.section, &slot.name);
    let is_inherited = part.is_some_and(|part| part.inherited_keys.contains(&slot.key));
    match slot.key.as_str() {
        "when" if is_inherited => file.set(slot, "true"),
        "ends" | "for_rounds" | "until" | "damage" | "damaged" if is_inherited => {
            file.set(slot, "false")
        }
        "targets" if is_inherited => file.set(slot, "fresh"),
        "destroyed" | "turned" | "formula" => file.set(slot, text),
        _ if is_inherited && slot.section != Section::Top => file.set(slot, text),
        _ => {
            file.unset(slot);
            Ok(())
        }
    }
}

fn tabulate(
    file: &mut RuleFile,
    merged: &MergedFile,
    name: &str,
    rows: &[Vec<String>],
) -> Result<()> {
    file.set(
        &Slot::new(Section::Tables, name, "text"),
        &matrix::typed(rows),
    )?;
    let Some(first_row) = matrix::row_names(rows).next() else {
        return Ok(());
    };
    // A table pasted from another book may lack the row that was the default.
    for input in merged.definitions.values() {
        let is_lost =
            |default: String| !matrix::row_names(rows).any(|row| same_name(row, &default));
        if input.text("row_of").as_deref() == Some(name)
            && input.text("default").is_some_and(is_lost)
        {
            file.set(&input.main_slot(), first_row)?;
        }
    }
    Ok(())
}

fn add_outcome(
    file: &mut RuleFile,
    merged: &MergedFile,
    section: Section,
    name: &str,
    before: Option<&str>,
) -> Result<()> {
    let mut others = merged
        .outcomes
        .iter()
        .filter(|other| other.section == section);
    if !others.clone().any(|other| other.inherited) {
        return file.insert_outcome(section, name, before);
    }
    // In a variant, the order of the file says nothing.
    match (before, others.next_back()) {
        (Some(next), _) => file.set(&Slot::new(section, name, "before"), next),
        (None, Some(last)) => file.set(&Slot::new(section, name, "after"), &last.name),
        (None, None) => Ok(()),
    }
}

fn must_be_new(merged: &MergedFile, section: Section, name: &str) -> Result<()> {
    if name.trim().is_empty() {
        return Err(Error::new("it needs a name"));
    }
    match merged.entry(section, name) {
        Some(_) => Err(Error::new(format!("the rule already has `{name}`"))),
        None => Ok(()),
    }
}

fn outcome<'m>(merged: &'m MergedFile, section: Section, name: &str) -> Result<&'m FileEntry> {
    let found = merged.entry(section, name);
    found.ok_or_else(|| Error::new(format!("there is no outcome `{name}`")))
}
