//! A rule's keys as they were typed, laid over those of the rules that it extends.
//!
//! Merging reads no formula and stops at no mistake, so the form can show a rule that is half typed.

use std::collections::BTreeMap;

use std::path::Path;

use indexmap::IndexMap;

use super::layers::{self, FileLayer, ParsedLayer, ReadFile, among, no_files};
use super::{FileEntry, FileSlot, Section, TomlField};
use crate::dice::{self, Expr, OwnName};
use crate::error::{Error, Result, Span};
use crate::rule::keys::OutcomeKey;

pub struct MergedFile {
    /// Each after the one that it extends, so the rule's own is last.
    pub files: Vec<FileLayer>,
    pub top: FileEntry,
    pub encounter: FileEntry,
    pub definitions: IndexMap<String, FileEntry>,
    /// In the order in which they are tried, those of each creature first.
    pub outcomes: Vec<FileEntry>,
    /// The terms under `[words]`.
    pub words: FileEntry,
    /// What sheets call each name.
    pub names: IndexMap<String, TomlField>,
    pub outcome_words: IndexMap<String, FileEntry>,
    pub readings: IndexMap<String, TomlField>,
    /// What could not be merged. Everything else has been.
    pub errors: Vec<Error>,
    /// The text of each table that has a file of its own.
    pub table_files: IndexMap<String, Span>,
    /// The fields that later files replaced.
    pub replaced: Vec<TomlField>,
    /// The last section that gave outcomes or terms of the encounter.
    pub reshaped: Option<Span>,
    /// The outcomes of the rules that it extends, in their own order.
    pub(super) inherited_outcomes: Vec<(Section, String)>,
}

impl MergedFile {
    /// Fails only if `text` cannot be read as TOML.
    pub fn read(path: &Path, text: &str, read: ReadFile) -> Result<Self> {
        let own = FileLayer::parse(&path.to_string_lossy(), path, text)?;
        Ok(Self::of(own, read))
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Ok(Self::of(FileLayer::built_in(name)?, &no_files))
    }

    /// One of some texts, which are known by their paths.
    pub fn among(name: &str, files: &BTreeMap<String, String>) -> Result<Self> {
        let text = files.get(name).map_or("", String::as_str);
        Self::read(Path::new(name), text, &among(files))
    }

    /// The files that a rule was read from, without those of its tables. `None` if there are none.
    pub fn of_texts(files: &[Span]) -> Option<Self> {
        let parse = |file: &Span| {
            let name = &file.source.name;
            FileLayer::parse(name, Path::new(name), file.text()).ok()
        };
        let chain: Vec<_> = files.iter().rev().map(parse).collect::<Option<_>>()?;
        (!chain.is_empty()).then(|| Self::of_chain(chain, None, &no_files))
    }

    fn of(own: ParsedLayer, read: ReadFile) -> Self {
        let mut chain = vec![own];
        let broken_link = layers::follow(&mut chain, read).err();
        Self::of_chain(chain, broken_link, read)
    }

    /// The rule's own file is first in the chain.
    fn of_chain(chain: Vec<ParsedLayer>, broken_link: Option<Error>, read: ReadFile) -> Self {
        let start = chain[0].0.span.with(0..0);
        let mut merged = Self {
            files: Vec::new(),
            top: FileEntry::new(Section::Top, "", &start),
            encounter: FileEntry::new(Section::Encounter, "", &start),
            definitions: IndexMap::new(),
            outcomes: Vec::new(),
            words: FileEntry::new(Section::Words, "", &start),
            names: IndexMap::new(),
            outcome_words: IndexMap::new(),
            readings: IndexMap::new(),
            errors: Vec::from_iter(broken_link),
            table_files: IndexMap::new(),
            replaced: Vec::new(),
            reshaped: None,
            inherited_outcomes: Vec::new(),
        };
        for (layer, keys) in chain.into_iter().rev() {
            merged.lay(layer, &keys, read);
        }
        merged
    }

    pub fn own_file(&self) -> &FileLayer {
        self.files.last().expect("a rule has a file")
    }

    /// The rules that it extends, the nearest first.
    pub fn parents(&self) -> impl Iterator<Item = &FileLayer> {
        self.files.iter().rev().skip(1)
    }

    /// Whether this was written in the rule's own file.
    pub fn is_own(&self, span: &Span) -> bool {
        self.own_file().span.shares_source(span)
    }

    pub fn entry(&self, section: Section, name: &str) -> Option<&FileEntry> {
        match section {
            Section::Top => Some(&self.top),
            Section::Encounter => Some(&self.encounter),
            Section::Words => Some(&self.words),
            Section::OutcomeWords => self.outcome_words.get(name),
            Section::Outcome | Section::EachOutcome => self
                .outcomes_in(section)
                .find(|outcome| outcome.name == name),
            _ => self.definitions.get(name),
        }
    }

    pub fn field(&self, slot: &FileSlot) -> Option<&TomlField> {
        self.entry(slot.section, &slot.name)?.get(&slot.key)
    }

    /// As a designer would type it into a box. It is empty if no file has it.
    pub fn text(&self, slot: &FileSlot) -> String {
        self.field(slot).map(TomlField::typed).unwrap_or_default()
    }

    pub fn outcomes_in(&self, section: Section) -> impl Iterator<Item = &FileEntry> {
        let all = self.outcomes.iter();
        all.filter(move |outcome| outcome.section == section)
    }

    /// The names of a section's outcomes, as they are tried.
    pub fn order(&self, section: Section) -> Vec<&str> {
        let outcomes = self.outcomes_in(section);
        outcomes.map(|outcome| outcome.name.as_str()).collect()
    }

    /// The same, were the rule's own file to say nothing of them.
    pub fn inherited_order(&self, section: Section) -> Vec<&str> {
        let all = self.inherited_outcomes.iter();
        let outcomes = all.filter(|(own, _)| *own == section);
        outcomes.map(|(_, name)| name.as_str()).collect()
    }

    /// What sheets call an outcome.
    pub fn title<'m>(&'m self, outcome: &'m str) -> &'m str {
        let title = self.field(&FileSlot::new(Section::OutcomeWords, outcome, "name"));
        title.and_then(TomlField::as_text).unwrap_or(outcome)
    }

    /// Whether an outcome's key of this name sets a result or a counter.
    pub fn is_result_or_counter(&self, name: &str) -> bool {
        let definition = self.definitions.get(name);
        definition.is_some_and(|definition| definition.section.is_set_by_outcomes())
    }

    /// What an outcome's key of this name is, unless it sets a result or a counter.
    pub fn outcome_key(&self, name: &str) -> Option<OutcomeKey> {
        OutcomeKey::named(name).filter(|_| !self.is_result_or_counter(name))
    }

    /// With its names resolved, whatever mistakes the rest of the file has.
    pub fn formula(&self, field: &TomlField) -> Result<Expr> {
        match field.as_text() {
            Some(text) => self.parse_at(text, &field.span),
            None => Ok(field.setting()?.formula(&field.span)),
        }
    }

    /// The same for a text that is not in the file.
    pub fn parse(&self, text: &str) -> Result<Expr> {
        self.parse_at(text, &Span::whole("the formula", text))
    }

    fn parse_at(&self, text: &str, span: &Span) -> Result<Expr> {
        dice::parse_among(text, span, &|word| {
            Some(match self.definitions.get(word)?.section {
                Section::Tables => OwnName::Table,
                _ => OwnName::Value(word.into()),
            })
        })
    }
}
