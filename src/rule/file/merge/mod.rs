//! Lays one file over those that it extends.

mod definitions;
mod outcomes;

use super::layers::{FileLayer, ReadFile};
use super::{FileEntry, MergedFile, Section, TomlField};
use crate::error::Result;
use crate::rule::keys::{EachKey, TopKey, WordKey};

impl MergedFile {
    pub(super) fn lay(&mut self, layer: FileLayer, keys: &TomlField, read: ReadFile) {
        self.hand_down();
        self.files.push(layer);
        self.bear(keys.only(TopKey::KEYWORDS).map_err(|error| {
            error.note("your own names go under a heading such as [inputs] or [values]")
        }));
        for field in self.fields_of(keys) {
            if let Some(key) = TopKey::named(&field.key) {
                self.lay_heading(key, field);
            }
        }
        // Which keys an outcome has depends on the file's names, wherever it defines them.
        for section in [Section::Outcome, Section::EachOutcome] {
            let mut path = section.path().iter();
            if let Some(list) = path.try_fold(keys, |keys, key| keys.get(key)) {
                self.lay_outcomes(section, list);
            }
        }
        // Changing a value drops the old readings of it, so this file's own come last.
        if let Some(readings) = keys.get("readings") {
            for reading in self.fields_of(readings) {
                self.readings.insert(reading.key.clone(), reading.clone());
            }
        }
        let tables = self.read_table_files(read);
        self.bear(tables);
    }

    /// All that is merged so far becomes the next file's inheritance, but for what names a rule.
    fn hand_down(&mut self) {
        self.top.keys.shift_remove("title");
        self.words.keys.shift_remove("rule");
        let named = self.definitions.values_mut().chain(&mut self.outcomes);
        let named = named.chain(self.outcome_words.values_mut());
        for entry in named.chain([&mut self.top, &mut self.encounter, &mut self.words]) {
            entry.inherited = true;
            entry.inherited_keys = entry.keys.keys().cloned().collect();
        }
        let outcomes = self.outcomes.iter();
        self.inherited_outcomes = outcomes
            .map(|outcome| (outcome.section, outcome.name.clone()))
            .collect();
    }

    fn lay_heading(&mut self, key: TopKey, field: &TomlField) {
        use TopKey::*;
        if matches!(key, Encounter | Outcome | Each) {
            self.reshaped = Some(field.span.clone());
        }
        match key {
            Format | Extends | Title | Summary | Text | Source | Licence | BesideTurn => {
                self.top.set(field);
            }
            Inputs => self.lay_definitions(Section::Inputs, field),
            Creature => self.lay_definitions(Section::Creature, field),
            Values => self.lay_definitions(Section::Values, field),
            Tables => self.lay_definitions(Section::Tables, field),
            Counters => self.lay_definitions(Section::Counters, field),
            Results => self.lay_definitions(Section::Results, field),
            Each => self.lay_each(field),
            Encounter => self.lay_encounter(field),
            Words => self.lay_words(field),
            Outcome | Readings => {}
        }
    }

    fn lay_each(&mut self, each: &TomlField) {
        self.bear(each.only(EachKey::KEYWORDS));
        for key in EachKey::ALL {
            match (key, each.get(key.name())) {
                (EachKey::Values, Some(all)) => self.lay_definitions(Section::EachValues, all),
                (EachKey::Counters, Some(all)) => self.lay_definitions(Section::EachCounters, all),
                (EachKey::Outcome, _) | (_, None) => {}
            }
        }
    }

    fn lay_encounter(&mut self, terms: &TomlField) {
        for term in self.fields_of(terms) {
            self.replaced.extend(self.encounter.set(term));
            self.drop_readings_of(&term.key);
        }
    }

    fn lay_words(&mut self, words: &TomlField) {
        if words.get("creature").is_some() {
            self.words.keys.shift_remove("creatures");
        }
        for field in self.fields_of(words) {
            match WordKey::named(&field.key) {
                Some(WordKey::Names) => {
                    for name in self.fields_of(field) {
                        self.names.insert(name.key.clone(), name.clone());
                    }
                }
                Some(WordKey::Outcomes) => {
                    for outcome in self.fields_of(field) {
                        self.lay_outcome_words(outcome);
                    }
                }
                // The terms stay in the order in which they were last given.
                _ => {
                    self.words.keys.shift_remove(&field.key);
                    self.words.set(field);
                }
            }
        }
    }

    fn lay_outcome_words(&mut self, outcome: &TomlField) {
        let fields = self.fields_of(outcome);
        let new = || FileEntry::new(Section::OutcomeWords, &outcome.key, &outcome.key_span);
        let entry = self.outcome_words.entry(outcome.key.clone());
        let entry = entry.or_insert_with(new);
        for field in fields {
            entry.set(field);
        }
    }

    fn drop_readings_of(&mut self, name: &str) {
        self.readings
            .retain(|_, reading| reading.get("of").and_then(TomlField::as_text) != Some(name));
    }

    fn fields_of<'f>(&mut self, section: &'f TomlField) -> &'f [TomlField] {
        self.bear(section.fields()).unwrap_or_default()
    }

    /// Notes an error, and goes on.
    fn bear<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }
}
