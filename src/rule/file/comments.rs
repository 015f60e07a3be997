//! A file's comments, which TOML ties to keys, but which are to outlast them.

use toml_edit::{Decor, DocumentMut, Item, RawString, TableLike, Value};

/// Each from its `#` to the end of its line.
pub fn comments(file: &DocumentMut) -> Vec<String> {
    let mut spaces = Vec::new();
    around_item(file.as_item(), &mut spaces);
    spaces.push(file.trailing());
    let lines = spaces.iter().filter_map(|space| space.as_str());
    let lines = lines.flat_map(str::lines).map(str::trim);
    let comments = lines.filter(|line| line.starts_with('#'));
    comments.map(String::from).collect()
}

/// Puts those of `wanted` that the file has lost where it first differs from `before`.
pub fn restore(file: &mut DocumentMut, wanted: &[String], before: &str) {
    let lost = missing(file, wanted);
    if lost.is_empty() {
        return;
    }
    let text = file.to_string();
    let pairs = std::iter::zip(before.split_inclusive('\n'), text.split_inclusive('\n'));
    let alike = pairs.take_while(|(old, new)| old == new);
    let change: usize = alike.map(|(line, _)| line.len()).sum();
    let (head, tail) = text.split_at(change);
    // The change may start within a text of several lines, where a comment cannot stand.
    let places = [format!("{head}{lost}{tail}"), format!("{text}\n{lost}")];
    let mut files = places.iter().filter_map(|text| text.parse().ok());
    if let Some(restored) = files.find(|restored| missing(restored, wanted).is_empty()) {
        *file = restored;
    }
}

fn missing(file: &DocumentMut, wanted: &[String]) -> String {
    let mut kept = comments(file);
    let lost = wanted.iter().filter(|comment| {
        let at = kept.iter().position(|kept| kept == *comment);
        at.map(|at| kept.swap_remove(at)).is_none()
    });
    lost.flat_map(|comment| [comment, "\n"]).collect()
}

fn around_item<'f>(item: &'f Item, spaces: &mut Vec<&'f RawString>) {
    match item {
        Item::Value(value) => around_value(value, spaces),
        Item::Table(table) => {
            around(table.decor(), spaces);
            around_keys(table, spaces);
        }
        Item::ArrayOfTables(tables) => {
            for table in tables {
                around(table.decor(), spaces);
                around_keys(table, spaces);
            }
        }
        Item::None => {}
    }
}

fn around_value<'f>(value: &'f Value, spaces: &mut Vec<&'f RawString>) {
    around(value.decor(), spaces);
    match value {
        Value::Array(items) => {
            items.iter().for_each(|item| around_value(item, spaces));
            spaces.push(items.trailing());
        }
        Value::InlineTable(keys) => {
            around_keys(keys, spaces);
            spaces.push(keys.trailing());
        }
        _ => {}
    }
}

fn around_keys<'f>(keys: &'f dyn TableLike, spaces: &mut Vec<&'f RawString>) {
    for (name, item) in keys.iter() {
        if let Some(key) = keys.key(name) {
            around(key.leaf_decor(), spaces);
        }
        around_item(item, spaces);
    }
}

fn around<'f>(decor: &'f Decor, spaces: &mut Vec<&'f RawString>) {
    spaces.extend(decor.prefix().into_iter().chain(decor.suffix()));
}
