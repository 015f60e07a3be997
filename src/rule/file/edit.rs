//! A rule's own text, changed one key at a time.
//!
//! A path is the keys that lead to something. In a list of outcomes, each goes by its name.

use std::fmt;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::comments::{comments, restore};
use super::slot::{FileSlot, Section};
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
    file.set(&FileSlot::new(Section::Top, "", "extends"), parent)?;
    file.set(&FileSlot::new(Section::Top, "", "title"), title)?;
    Ok(file.to_string())
}

fn not_toml() -> Error {
    Error::new("this rule's text cannot be read").help("open it, and mend it under Text")
}

impl RuleFile {
    pub fn parse(text: &str) -> Result<Self> {
        let keys = text.parse().map_err(|_| not_toml())?;
        let comments = comments(text);
        Ok(Self { keys, comments })
    }

    pub fn set(&mut self, slot: &FileSlot, text: &str) -> Result<()> {
        let value = if slot.is_prose() {
            text.into()
        } else {
            plain(text)
        };
        self.keeping_comments(|file| file.put_value(slot, value))
    }

    pub fn set_list(&mut self, slot: &FileSlot, items: &[&str]) -> Result<()> {
        let list = items.iter().map(|item| plain(item)).collect();
        self.keeping_comments(|file| file.put_value(slot, list))
    }

    /// Sets one of the names that a slot holds, such as a creature under `against`.
    pub fn set_within(&mut self, slot: &FileSlot, name: &str, text: &str) -> Result<()> {
        let names = self.long_form(slot)?.entry(&slot.key);
        let names = names.or_insert(InlineTable::new().into());
        put(
            names.as_table_like_mut().ok_or_else(not_toml)?,
            name,
            plain(text),
        );
        Ok(())
    }

    fn put_value(&mut self, slot: &FileSlot, value: Value) -> Result<()> {
        if slot.key == slot.section.main_key() && self.keys_at(&slot.owner()).is_none() {
            put(self.heading(slot.section.path())?, &slot.name, value);
            return Ok(());
        }
        let keys = self.long_form(slot)?;
        // These pairs say one thing in two ways, and may not stand together.
        match slot.key.as_str() {
            "default" => keys.remove("formula"),
            "formula" => keys.remove("default"),
            "text" if slot.section == Section::Tables => keys.remove("file"),
            _ => None,
        };
        put(keys, &slot.key, value);
        Ok(())
    }

    /// The keys among which the slot's belongs. A bare `1` becomes `{ default = 1 }` for that.
    fn long_form(&mut self, slot: &FileSlot) -> Result<&mut dyn TableLike> {
        let is_missing = self.keys_at(&slot.owner()).is_none();
        if is_missing && slot.section.holds_outcomes() {
            self.insert_outcome(slot.section, &slot.name, None)?;
        } else if is_missing && !slot.name.is_empty() {
            let heading = self.heading(slot.section.path())?;
            let mut keys = InlineTable::new();
            if let Some(mut bare) = heading.get(&slot.name).and_then(Item::as_value).cloned() {
                bare.decor_mut().clear();
                keys.insert(slot.section.main_key(), bare);
            }
            put(heading, &slot.name, keys.into());
        }
        self.heading(&slot.owner())
    }

    /// Writes `{ default = 1 }` as `1`.
    pub fn shorten(&mut self, section: Section, name: &str) {
        self.keeping_comments(|file| {
            let heading = file.keys_at(section.path())?;
            let keys = heading.get_mut(name)?.as_inline_table_mut();
            let keys = keys.filter(|keys| !keys.is_dotted())?;
            keys.fmt();
            let only = keys
                .get(section.main_key())
                .filter(|_| keys.len() == 1)?
                .clone();
            put(heading, name, only);
            Some(())
        });
    }

    pub fn unset(&mut self, slot: &FileSlot) {
        self.keeping_comments(|file| take_out(file.at(&slot.owner())?, &slot.key));
    }

    pub fn remove(&mut self, section: Section, name: &str) {
        self.keeping_comments(|file| take_out(file.at(section.path())?, name));
    }

    /// Takes out what is at a path, and each heading or outcome that is left with nothing to say.
    pub fn prune(&mut self, path: &[&str]) {
        self.keeping_comments(|file| prune(file.keys.as_item_mut(), path));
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

    /// Adds an outcome that has only its name.
    pub fn insert_outcome(
        &mut self,
        section: Section,
        name: &str,
        before: Option<&str>,
    ) -> Result<()> {
        let (list, heading) = section.path().split_last().ok_or_else(not_toml)?;
        let keys = InlineTable::from_iter([("name", name)]);
        let list = self.heading(heading)?.entry(list);
        let list = list.or_insert(ArrayOfTables::new().into());
        let place = before.and_then(|next| place_of(list, next));
        match list {
            Item::ArrayOfTables(outcomes) => {
                let mut tables: Vec<Table> = outcomes.iter().cloned().collect();
                let place = place.unwrap_or(tables.len());
                let mut table = keys.into_table();
                // Tables are written in the order of their positions, and equals as they come.
                table.set_position(tables.get(place).and_then(Table::position));
                tables.insert(place, table);
                *outcomes = tables.into_iter().collect();
            }
            Item::Value(Value::Array(outcomes)) => {
                outcomes.insert(place.unwrap_or(outcomes.len()), keys);
            }
            _ => return Err(not_toml()),
        }
        Ok(())
    }

    /// Takes out an outcome of which the file has only the name, and no comment.
    pub fn remove_if_bare(&mut self, section: Section, name: &str) {
        let slot = FileSlot::new(section, name, "name");
        if self
            .keys_at(&slot.owner())
            .is_none_or(|keys| keys.len() > 1)
        {
            return;
        }
        let mut without = self.clone();
        without
            .at(section.path())
            .and_then(|list| take_out(list, name));
        if comments(&without.to_string()) == comments(&self.to_string()) {
            *self = without;
        }
    }

    /// Each outcome takes its comments with it.
    pub fn sort_outcomes(&mut self, section: Section, order: &[&str]) {
        let place = |keys: &dyn TableLike| order.iter().position(|name| is_named(keys, name));
        match self.at(section.path()) {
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

    /// Gives an outcome the wording that the file has for another, with its comments.
    pub fn copy_words(&mut self, from: &str, to: &str) {
        if let Some(worded) = self.keys_at(Section::OutcomeWords.path())
            && let Some((key, words)) = worded.get_key_value(from)
        {
            let key = Key::new(to).with_leaf_decor(key.leaf_decor().clone());
            let words = words.clone();
            worded.entry_format(&key).or_insert(words);
        }
    }

    fn at(&mut self, path: &[&str]) -> Option<&mut Item> {
        path.iter()
            .copied()
            .try_fold(self.keys.as_item_mut(), child)
    }

    fn keys_at(&mut self, path: &[&str]) -> Option<&mut dyn TableLike> {
        self.at(path)?.as_table_like_mut()
    }

    /// The keys at a path, to which any heading that the file lacks is added.
    fn heading(&mut self, path: &[&str]) -> Result<&mut dyn TableLike> {
        let mut item = self.keys.as_item_mut();
        for key in path {
            let mut heading = Table::new();
            heading.set_implicit(true);
            let empty = match item.is_inline_table() {
                true => InlineTable::new().into(),
                false => heading.into(),
            };
            if let Some(keys) = item.as_table_like_mut() {
                keys.entry(key).or_insert(empty);
            }
            item = child(item, key).ok_or_else(not_toml)?;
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

/// Where an outcome stands, if this is a list of them.
fn place_of(list: &Item, name: &str) -> Option<usize> {
    let mut outcomes = (0_usize..).map_while(|at| list.get(at));
    outcomes.position(|outcome| {
        outcome
            .as_table_like()
            .is_some_and(|keys| is_named(keys, name))
    })
}

fn child<'i>(item: &'i mut Item, key: &str) -> Option<&'i mut Item> {
    match place_of(item, key) {
        Some(at) => item.get_mut(at),
        None => item.as_table_like_mut()?.get_mut(key),
    }
}

fn take_out(item: &mut Item, key: &str) -> Option<()> {
    match (place_of(item, key), item) {
        (at, Item::ArrayOfTables(outcomes)) => _ = outcomes.remove(at?),
        (at, Item::Value(Value::Array(outcomes))) => _ = outcomes.remove(at?),
        (_, keys) => _ = keys.as_table_like_mut()?.remove(key)?,
    }
    Some(())
}

fn prune(item: &mut Item, path: &[&str]) -> Option<()> {
    let (key, rest) = path.split_first()?;
    let has_a_name = place_of(item, key).is_some();
    let inner = child(item, key)?;
    prune(inner, rest);
    let is_left = match inner.as_table_like() {
        Some(keys) => keys.len() > usize::from(has_a_name),
        None if inner.is_array() || inner.is_array_of_tables() => inner.get(0).is_some(),
        // A bare value stands for its one key, so it goes with that.
        None => rest.len() > 1,
    };
    (rest.is_empty() || !is_left).then(|| take_out(item, key))?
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
