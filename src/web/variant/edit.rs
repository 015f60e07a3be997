//! Changes to what sets a variant apart. Each leaves the rest of its text as it is.

use serde::Deserialize;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{AGAINST, INPUTS, PLUS_AGAINST, VALUE_KEYS, unreadable};
use crate::error::Result;
use crate::rule::file::{RuleFile, put};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum VariantEdit {
    Retitle {
        title: String,
    },
    /// Takes a key out, so that the parent's holds again. An outcome goes by its name.
    PutBack {
        path: Vec<String>,
    },
    /// With no text, the input follows the parent again.
    SetInput {
        name: String,
        /// The one kind of creature that it holds for. A number is then added to the usual one.
        kind: Option<String>,
        text: String,
        /// Whether the text is one of a list of words, and so no formula.
        is_choice: bool,
    },
}

impl VariantEdit {
    pub fn apply(&self, text: &str) -> Result<String> {
        let mut file = RuleFile::parse(text).map_err(|_| unreadable())?;
        file.change(|keys| self.make(keys))?;
        Ok(file.to_string())
    }

    fn make(&self, file: &mut DocumentMut) -> Result<()> {
        match self {
            Self::Retitle { title } => put(file.as_table_mut(), "title", title.into()),
            Self::PutBack { path } => remove(file.as_item_mut(), path),
            Self::SetInput {
                name,
                kind,
                text,
                is_choice,
            } => {
                set_input(file, name, kind.as_deref(), text.trim(), *is_choice)?;
            }
        }
        Ok(())
    }
}

fn set_input(
    file: &mut DocumentMut,
    name: &str,
    kind: Option<&str>,
    text: &str,
    is_choice: bool,
) -> Result<()> {
    let inputs = file.entry(INPUTS).or_insert(Table::new().into());
    let inputs = inputs.as_table_like_mut().ok_or_else(unreadable)?;
    let input = inputs.entry(name).or_insert(InlineTable::new().into());
    spread_out(input);
    let keys = input.as_table_like_mut().ok_or_else(unreadable)?;
    let (key, value) = match plain(text) {
        Some(value) => ("default", value),
        None if is_choice => ("default", text.into()),
        None => ("formula", text.into()),
    };
    if let Some(kind) = kind {
        for key in [AGAINST, PLUS_AGAINST] {
            remove_from(keys, &[key.into(), kind.into()]);
        }
        if !text.is_empty() {
            let key = if is_choice { AGAINST } else { PLUS_AGAINST };
            let kinds = keys.entry(key).or_insert(InlineTable::new().into());
            put(
                kinds.as_table_like_mut().ok_or_else(unreadable)?,
                kind,
                value,
            );
        }
    } else {
        for other in VALUE_KEYS.into_iter().filter(|other| *other != key) {
            keys.remove(other);
        }
        match text.is_empty() {
            true => _ = keys.remove(key),
            false => put(keys, key, value),
        }
    }
    if keys.is_empty() {
        inputs.remove(name);
    } else {
        gather_up(input);
    }
    Ok(())
}

/// Writes `1` as `{ default = 1 }`, which can take more keys.
fn spread_out(input: &mut Item) {
    if let Item::Value(value) = input
        && !value.is_inline_table()
    {
        let keys = InlineTable::from_iter([("default", value.clone().decorated(" ", " "))]);
        replace(value, keys.into());
    }
}

/// Writes `{ default = 1 }` as `1`.
fn gather_up(input: &mut Item) {
    let Item::Value(value) = input else { return };
    let Some(keys) = value.as_inline_table_mut().filter(|keys| !keys.is_dotted()) else {
        return;
    };
    keys.fmt();
    if let (1, Some(default)) = (keys.len(), keys.get("default").cloned()) {
        replace(value, default);
    }
}

/// Also takes out each heading or outcome that this leaves with nothing to say.
fn remove(item: &mut Item, path: &[String]) {
    let Some((key, rest)) = path.split_first() else {
        return;
    };
    if let Item::ArrayOfTables(outcomes) = item {
        let is_named = |keys: &Table| keys.get("name").and_then(Item::as_str) == Some(key);
        for keys in outcomes.iter_mut().filter(|keys| is_named(keys)) {
            remove_from(keys, rest);
        }
        outcomes.retain(|keys| !is_named(keys) || (!rest.is_empty() && keys.len() > 1));
    } else if let Some(outcomes) = item.as_array_mut() {
        let is_named = |keys: &InlineTable| keys.get("name").and_then(Value::as_str) == Some(key);
        let all = outcomes.iter_mut().filter_map(Value::as_inline_table_mut);
        for keys in all.filter(|keys| is_named(keys)) {
            remove_from(keys, rest);
        }
        outcomes.retain(|outcome| {
            let keys = outcome.as_inline_table();
            keys.is_none_or(|keys| !is_named(keys) || (!rest.is_empty() && keys.len() > 1))
        });
    } else if let Some(keys) = item.as_table_like_mut() {
        remove_from(keys, path);
    }
}

fn remove_from(keys: &mut dyn TableLike, path: &[String]) {
    let Some((key, rest)) = path.split_first() else {
        return;
    };
    let Some(inner) = keys.get_mut(key) else {
        return;
    };
    remove(inner, rest);
    // A bare value stands for its one key, so it goes with that.
    let is_left = match &*inner {
        Item::ArrayOfTables(outcomes) => !outcomes.is_empty(),
        Item::Value(Value::Array(outcomes)) => !outcomes.is_empty(),
        other => other.as_table_like().is_some_and(|keys| !keys.is_empty()),
    };
    if rest.is_empty() || !is_left {
        keys.remove(key);
    }
}

/// Keeps the comment beside the value.
fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn plain(text: &str) -> Option<Value> {
    let whole = text.replace('−', "-").parse::<i64>().map(Value::from);
    whole.ok().or(text.parse::<bool>().map(Value::from).ok())
}
