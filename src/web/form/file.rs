//! A rule's own text, changed one key at a time.

use std::fmt;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::outline::not_toml;
use super::slot::{Section, Slot};
use crate::error::Result;

pub struct RuleFile(DocumentMut);

/// The text of a new rule that changes nothing of its parent yet.
pub fn variant_of(parent: &str, title: &str) -> Result<String> {
    let mut file = RuleFile::parse("format = 1\n")?;
    file.set(&Slot::new(Section::Top, "", "extends"), parent)?;
    file.set(&Slot::new(Section::Top, "", "title"), title)?;
    Ok(file.to_string())
}

impl RuleFile {
    pub fn parse(text: &str) -> Result<Self> {
        text.parse().map(Self).map_err(|_| not_toml())
    }

    pub fn set(&mut self, slot: &Slot, text: &str) -> Result<()> {
        let value = if slot.is_prose() {
            text.into()
        } else {
            plain(text)
        };
        if slot.section.holds_outcomes() && self.keys(slot).is_none() {
            self.insert_outcome(slot.section, &slot.name, None)?;
        }
        if let Some(keys) = self.keys(slot) {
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
        if slot.section == Section::Encounter {
            put(heading, &slot.key, value);
        } else if slot.key == slot.section.main_key() {
            put(heading, &slot.name, value);
        } else {
            let keys = InlineTable::from_iter([(slot.key.as_str(), value)]);
            put(heading, &slot.name, keys.into());
        }
        Ok(())
    }

    pub fn unset(&mut self, slot: &Slot) {
        if let Some(keys) = self.keys(slot) {
            keys.remove(&slot.key);
        }
    }

    pub fn remove(&mut self, section: Section, name: &str) {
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

    /// The keys among which the slot's belongs, if this file has them.
    fn keys(&mut self, slot: &Slot) -> Option<&mut dyn TableLike> {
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
        let mut path = section.path().iter();
        path.try_fold(self.0.as_item_mut(), |item, key| {
            item.as_table_like_mut()?.get_mut(key)
        })
    }

    /// The keys under a heading, which is added if the file lacks it.
    fn heading(&mut self, path: &[&str]) -> Result<&mut dyn TableLike> {
        let mut keys: &mut dyn TableLike = self.0.as_table_mut();
        for key in path {
            let mut heading = Table::new();
            heading.set_implicit(true);
            let item = keys.entry(key).or_insert(heading.into());
            keys = item.as_table_like_mut().ok_or_else(not_toml)?;
        }
        Ok(keys)
    }
}

impl fmt::Display for RuleFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

fn is_named(keys: &dyn TableLike, name: &str) -> bool {
    keys.get("name").and_then(Item::as_str) == Some(name)
}

/// Keeps the comment beside a value that is replaced.
fn put(keys: &mut dyn TableLike, key: &str, mut value: Value) {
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
