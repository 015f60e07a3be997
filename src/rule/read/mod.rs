//! A merged file to a rule. Each section has a file, with its keys.

pub mod definitions;
mod encounter;
mod formula;
pub mod inputs;
mod outcomes;
pub mod tables;
pub mod wording;

use super::Rule;
use super::file::{MergedFile, Section, TomlField};
use crate::error::Result;

impl Rule {
    pub(super) fn read(file: &MergedFile) -> Result<Self> {
        if let Some(error) = file.errors.first() {
            return Err(error.clone());
        }
        let top = &file.top;
        let line = |key| -> Result<String> {
            let prose = top.optional(key, TomlField::prose)?;
            Ok(prose.map(|prose| prose.text).unwrap_or_default())
        };
        let has_own_source = top.get("source").is_some_and(|own| file.is_own(&own.span));
        let built_in = file.files.iter().filter(|layer| layer.is_built_in);
        let mut rule = Self {
            title: line("title")?,
            source: line("source")?,
            licence: line("licence")?,
            beside_turn: top.optional("beside_turn", TomlField::reference)?,
            is_adapted: !has_own_source && !file.own_file().is_built_in,
            files: file.files.iter().map(|layer| layer.span.clone()).collect(),
            supplied: built_in.map(|layer| layer.span.clone()).collect(),
            reshaped: file.reshaped.clone(),
            definitions: definitions::read(file)?,
            encounter: encounter::read(file)?,
            outcomes: outcomes::read(file, Section::Outcome)?,
            each_outcomes: outcomes::read(file, Section::EachOutcome)?,
            words: wording::words(file)?,
            readings: wording::readings(file)?,
            ..Self::default()
        };
        for formula in file.replaced.iter().flat_map(|old| file.formula(old)) {
            rule.mentions.note(&formula);
        }

        Ok(rule)
    }
}
