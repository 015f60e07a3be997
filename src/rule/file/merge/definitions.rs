//! A name replaces the parent's, but an input keeps the keys that are left out.

use std::mem;

use crate::error::{Error, Result, Span};
use crate::rule::file::layers::{ReadFile, read_text, within_limit};
use crate::rule::file::{FileEntry, MergedFile, Section, TomlField};
use crate::rule::keys::OutcomeKey;

impl MergedFile {
    pub(super) fn lay_definitions(&mut self, section: Section, all: &TomlField) {
        for field in self.fields_of(all) {
            let name = &field.key;
            let old = self.definitions.get(name);
            if old.is_some_and(|old| self.is_own(&old.span)) {
                let cause = format!("`{name}` is defined twice in this file");
                self.errors.push(field.key_span.error(cause));
                continue;
            }
            if section.is_set_by_outcomes() && !self.is_result_or_counter(name) {
                self.overshadow(name);
            }
            self.drop_readings_of(name);
            self.lay_definition(section, field);
        }
    }

    fn lay_definition(&mut self, section: Section, field: &TomlField) {
        let new = || FileEntry::new(section, &field.key, &field.key_span);
        let entry = self.definitions.entry(field.key.clone());
        let entry = entry.or_insert_with(new);
        let own: Vec<(&str, &TomlField)> = match field.fields() {
            Ok(fields) => fields.iter().map(|field| (&*field.key, field)).collect(),
            Err(_) => vec![(section.main_key(), field)],
        };
        let gives = |key: &str| own.iter().any(|(own, _)| *own == key);
        let is_input_again = section.holds_inputs() && entry.section.holds_inputs();
        let is_value_again = section.holds_values() && entry.section.holds_values();
        let has_rows = entry.keys.contains_key("row_of");
        for (key, old) in mem::take(&mut entry.keys) {
            let stays = match is_input_again {
                true => input_keeps(&key, &gives, has_rows),
                false => is_value_again && key == "each_kind",
            };
            if stays {
                entry.keys.insert(key, old);
            } else {
                self.replaced.push(old);
            }
        }
        for (key, field) in own {
            entry.keys.insert(key.into(), field.clone());
        }
        entry.of_creature = section == Section::Creature || is_input_again && entry.of_creature;
        entry.section = section;
        entry.span = field.key_span.clone();
    }

    /// The parents' keys of this name keep the meaning that they had.
    fn overshadow(&mut self, name: &str) {
        if OutcomeKey::named(name).is_some_and(OutcomeKey::gives_way) {
            for outcome in &mut self.outcomes {
                outcome.overshadowed.extend(outcome.keys.shift_remove(name));
            }
        }
    }

    /// Those that the last file names.
    pub(super) fn read_table_files(&mut self, read: ReadFile) -> Result<()> {
        let mut bytes = 0;
        for (table, entry) in &self.definitions {
            let is_new = entry.section == Section::Tables && self.is_own(&entry.span);
            let Some(field) = entry.get("file").filter(|_| is_new) else {
                continue;
            };
            let name = field.path()?;
            let at_field = |error: Error| error.at(&field.span);
            let text = read_text(&self.own_file().beside(name), read).map_err(at_field)?;
            bytes += text.len();
            within_limit("the sum of the tables' files", bytes).map_err(at_field)?;
            self.table_files
                .insert(table.clone(), Span::as_seen(name, &text));
        }
        Ok(())
    }
}

/// Whether an input keeps a key of its parent's, when the variant `gives` some keys of its own.
fn input_keeps(key: &str, gives: &dyn Fn(&str) -> bool, has_rows: bool) -> bool {
    let has_new_default = gives("default") || gives("formula");
    match key {
        "default" | "formula" | "note" | "from" => !has_new_default,
        // A row still goes by name. Any other default is meant to be used.
        "by_name" => !has_new_default || has_rows,
        "source" => !gives("by_name"),
        _ => true,
    }
}
