//! A rule's own text, changed one key at a time.

use std::fmt;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::comments::{comments, restore};
use super::slot::{Section, Slot};
use crate::error::{Error, Result};

/// No change loses a comment: that of a key which is taken out stays where the key was.
#[derive(Clone)]
pub struct RuleFile {
    keys: DocumentMut,
    comments: Vec<String>,
}

/// The text of a new rule that changes nothing of its parent yet.
pub fn variant_of(parent: &str, title: &str) -> Result<String> {
    let mut file = RuleFile::parse("format = 1\n")?;
    file.set(&Slot::new(Section::Top, "", "extends"), parent)?;
    file.set(&Slot::new(Section::Top, "", "title"), title)?;
    Ok(file.to_string())
}

fn not_toml() -> Error {
    Error::new("the form cannot show this rule until the mistake in its text is mended")
}

impl RuleFile {
    pub fn parse(text: &str) -> Result<Self> {
        let keys = text.parse().map_err(|_| not_toml())?;
        let comments = comments(&keys);
        Ok(Self { keys, comments })
    }

    pub fn set(&mut self, slot: &Slot, text: &str) -> Result<()> {
        let value = if slot.is_prose() {
            text.into()
        } else {
            plain(text)
        };
        self.keeping_comments(|file| file.put_value(slot, value))
    }

    pub fn set_list(&mut self, slot: &Slot, items: &[&str]) -> Result<()> {
        let list = items.iter().map(|item| plain(item)).collect();
        self.keeping_comments(|file| file.put_value(slot, list))
    }

    fn put_value(&mut self, slot: &Slot, value: Value) -> Result<()> {
        if slot.section.holds_outcomes() && self.keys_of(slot).is_none() {
            self.insert_outcome(slot.section, &slot.name, None)?;
        }
        if let Some(keys) = self.keys_of(slot) {
            // These pairs say one thing in two ways, and may not stand together.
            match slot.key.as_str() {
                "default" => keys.remove("formula"),
                "text" if slot.section == Section::Tables => keys.remove("file"),
                _ => None,
            };
            put(keys, &slot.key, value);
            return Ok(());
        }
        let heading = self.heading(slot.section.path())?;
        if slot.name.is_empty() {
            put(heading, &slot.key, value);
        } else if slot.key == slot.section.main_key() {
            put(heading, &slot.name, value);
        } else {
            let mut keys = InlineTable::from_iter([(slot.key.as_str(), value)]);
            if let Some(mut bare) = heading.get(&slot.name).and_then(Item::as_value).cloned() {
                bare.decor_mut().clear();
                keys.insert(slot.section.main_key(), bare);
            }
            put(heading, &slot.name, keys.into());
        }
        Ok(())
    }

    /// For a change that no slot describes. The comments of what it takes out stay.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut DocumentMut) -> T) -> T {
        self.keeping_comments(|file| change(&mut file.keys))
    }

    pub fn unset(&mut self, slot: &Slot) {
        self.keeping_comments(|file| file.keys_of(slot)?.remove(&slot.key));
    }

    pub fn remove(&mut self, section: Section, name: &str) {
        self.keeping_comments(|file| file.take_out(section, name));
    }

    /// Makes one list of outcomes the other, which the file must not have yet.
    pub fn move_outcomes(&mut self, from: Section, to: Section) -> Result<()> {
        self.keeping_comments(|file| {
            let (list, heading) = from.path().split_last().ok_or_else(not_toml)?;
            let outcomes = file.heading(heading)?.remove(list).unwrap_or_default();
            let (list, heading) = to.path().split_last().ok_or_else(not_toml)?;
            file.heading(heading)?.insert(list, outcomes);
            Ok(())
        })
    }

    fn keeping_comments<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.to_string();
        let result = change(self);
        restore(&mut self.keys, &self.comments, &before);
        result
    }

    fn take_out(&mut self, section: Section, name: &str) {
        match self.under(section) {
            Some(Item::ArrayOfTables(outcomes)) => outcomes.retain(|keys| !is_named(keys, name)),
            Some(Item::Value(Value::Array(outcomes))) => outcomes.retain(|outcome| {
                !outcome
                    .as_inline_table()
                    .is_some_and(|keys| is_named(keys, name))
            }),
            Some(item) => _ = item.as_table_like_mut().map(|keys| keys.remove(name)),
            None => {}
        }
    }

    /// Adds an outcome that has only its name.
    pub fn insert_outcome(
        &mut self,
        section: Section,
        name: &str,
        before: Option<&str>,
    ) -> Result<()> {
        let (list, heading) = section.path().split_last().ok_or_else(not_toml)?;
        let keys = InlineTable::from_iter([("name", name)]);
        let is_next = |keys: &dyn TableLike| before.is_some_and(|next| is_named(keys, next));
        let list = self.heading(heading)?.entry(list);
        match list.or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(outcomes) => {
                let mut tables: Vec<Table> = outcomes.iter().cloned().collect();
                let place = tables.iter().position(|table| is_next(table));
                let place = place.unwrap_or(tables.len());
                let mut table = keys.into_table();
                // Tables are written in the order of their positions, and equals as they come.
                table.set_position(tables.get(place).and_then(Table::position));
                tables.insert(place, table);
                *outcomes = tables.into_iter().collect();
            }
            Item::Value(Value::Array(outcomes)) => {
                let place = outcomes.iter().position(|outcome| {
                    outcome.as_inline_table().is_some_and(|keys| is_next(keys))
                });
                outcomes.insert(place.unwrap_or(outcomes.len()), keys);
            }
            _ => return Err(not_toml()),
        }
        Ok(())
    }

    /// Takes out an outcome of which the file has only the name, and no comment.
    pub fn remove_if_bare(&mut self, section: Section, name: &str) {
        let keys = self.keys_of(&Slot::new(section, name, "name"));
        if keys.is_none_or(|keys| keys.len() > 1) {
            return;
        }
        let mut without = self.clone();
        without.take_out(section, name);
        if comments(&without.keys) == comments(&self.keys) {
            *self = without;
        }
    }

    /// Each outcome takes its comments with it.
    pub fn sort_outcomes(&mut self, section: Section, order: &[&str]) {
        let place = |keys: &dyn TableLike| order.iter().position(|name| is_named(keys, name));
        match self.under(section) {
            Some(Item::ArrayOfTables(outcomes)) => {
                let mut tables: Vec<Table> = outcomes.iter().cloned().collect();
                tables.sort_by_key(|table| place(table));
                for (table, old) in tables.iter_mut().zip(outcomes.iter()) {
                    table.set_position(old.position());
                }
                *outcomes = tables.into_iter().collect();
            }
            Some(Item::Value(Value::Array(outcomes))) => {
                outcomes.sort_by_key(|outcome| outcome.as_inline_table().map(|keys| place(keys)));
            }
            _ => {}
        }
    }

    /// Says what sheets call an outcome.
    pub fn set_title(&mut self, outcome: &str, title: &str) -> Result<()> {
        let path = [Section::OutcomeWords.path(), &[outcome]].concat();
        put(self.heading(&path)?, "name", title.into());
        Ok(())
    }

    /// Gives an outcome the wording that the file has for another, with its comments.
    pub fn copy_words(&mut self, from: &str, to: &str) {
        let Some(worded) = self.table_at(Section::OutcomeWords.path()) else {
            return;
        };
        if let Some((key, words)) = worded.get_key_value(from) {
            let key = Key::new(to).with_leaf_decor(key.leaf_decor().clone());
            let words = words.clone();
            worded.entry_format(&key).or_insert(words);
        }
    }

    pub fn remove_words(&mut self, outcome: &str) {
        self.remove(Section::OutcomeWords, outcome);
    }

    /// Has the readings that are of one name be of another.
    pub fn redirect_readings(&mut self, from: &str, to: &str) {
        let Some(readings) = self.table_at(&["readings"]) else {
            return;
        };
        for (_, reading) in readings.iter_mut() {
            if let Some(keys) = reading.as_table_like_mut()
                && is_of(keys, from)
            {
                put(keys, "of", to.into());
            }
        }
    }

    pub fn remove_readings(&mut self, of: &str) {
        let Some(readings) = self.table_at(&["readings"]) else {
            return;
        };
        let stale: Vec<String> = readings
            .iter()
            .filter(|(_, reading)| reading.as_table_like().is_some_and(|keys| is_of(keys, of)))
            .map(|(name, _)| name.to_owned())
            .collect();
        for name in stale {
            self.keeping_comments(|file| file.table_at(&["readings"])?.remove(&name));
        }
    }

    /// The keys among which the slot's belongs, if this file has them.
    fn keys_of(&mut self, slot: &Slot) -> Option<&mut dyn TableLike> {
        match self.under(slot.section)? {
            Item::ArrayOfTables(outcomes) => {
                let mut outcomes = outcomes.iter_mut();
                Some(outcomes.find(|keys| is_named(&**keys, &slot.name))?)
            }
            Item::Value(Value::Array(outcomes)) => {
                let mut outcomes = outcomes.iter_mut().filter_map(Value::as_inline_table_mut);
                Some(outcomes.find(|keys| is_named(&**keys, &slot.name))?)
            }
            item if slot.name.is_empty() => item.as_table_like_mut(),
            item => item
                .as_table_like_mut()?
                .get_mut(&slot.name)?
                .as_table_like_mut(),
        }
    }

    fn under(&mut self, section: Section) -> Option<&mut Item> {
        self.at(section.path())
    }

    fn table_at(&mut self, path: &[&str]) -> Option<&mut dyn TableLike> {
        self.at(path)?.as_table_like_mut()
    }

    fn at(&mut self, path: &[&str]) -> Option<&mut Item> {
        path.iter().try_fold(self.keys.as_item_mut(), |item, key| {
            item.as_table_like_mut()?.get_mut(key)
        })
    }

    /// The keys under a heading, which is added if the file lacks it.
    fn heading(&mut self, path: &[&str]) -> Result<&mut dyn TableLike> {
        let mut item = self.keys.as_item_mut();
        for key in path {
            let mut heading = Table::new();
            heading.set_implicit(true);
            let empty = match item.is_inline_table() {
                true => InlineTable::new().into(),
                false => heading.into(),
            };
            let keys = item.as_table_like_mut().ok_or_else(not_toml)?;
            item = keys.entry(key).or_insert(empty);
        }
        item.as_table_like_mut().ok_or_else(not_toml)
    }
}

impl fmt::Display for RuleFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.keys.fmt(formatter)
    }
}

fn is_named(keys: &dyn TableLike, name: &str) -> bool {
    keys.get("name").and_then(Item::as_str) == Some(name)
}

fn is_of(reading: &dyn TableLike, name: &str) -> bool {
    reading.get("of").and_then(Item::as_str) == Some(name)
}

/// Keeps the comment beside a value that is replaced.
pub fn put(keys: &mut dyn TableLike, key: &str, mut value: Value) {
    match keys.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = keys.insert(key, value.into()),
    }
}

/// A whole number or a truth without quotes, and anything else as text, which loses no digit.
fn plain(text: &str) -> Value {
    let whole = text.trim().parse::<i64>().map(Value::from);
    let truth = text.trim().parse::<bool>().map(Value::from);
    whole.ok().or(truth.ok()).unwrap_or_else(|| text.into())
}
