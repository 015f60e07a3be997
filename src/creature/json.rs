//! JSON: a list of objects, at the top or under a key.

use serde_json::{Map, Value};

use super::cell::{Cell, heading_key};
use super::limits::{MOST_ROWS, shortened, too_many};
use super::listing::{Listing, Record};
use crate::error::{Error, Result};

type Object = Map<String, Value>;

pub fn listings(file: &str, json: &Value) -> Result<Vec<Listing>> {
    let mut lists = Vec::new();
    find_lists("", json, &mut lists);
    if lists.is_empty() {
        return Err(Error::new(format!("{file} has no list of creatures"))
            .help(r#"write a list of objects, as in [{"name": "Ghoul", "hd": "2*"}]"#));
    }
    let mut listings = Vec::new();
    for (key, items) in lists {
        if items.len() > MOST_ROWS {
            return Err(too_many(file, "rows"));
        }
        listings.push(Listing {
            place: format!("the list `{}`", shortened(key)),
            records: (1..).zip(items).map(record).collect(),
        });
    }
    Ok(listings)
}

fn find_lists<'a>(key: &'a str, json: &'a Value, lists: &mut Vec<(&'a str, &'a [Value])>) {
    match json {
        Value::Array(items) if items.iter().any(Value::is_object) => lists.push((key, items)),
        // Its attacks may be a list of objects with names, but they are no creatures.
        Value::Object(object) if key.is_empty() && is_stat_block(object) => {
            lists.push((key, std::slice::from_ref(json)));
        }
        Value::Object(object) => {
            for (key, inner) in object {
                find_lists(key, inner, lists);
            }
        }
        _ => {}
    }
}

fn is_stat_block(object: &Object) -> bool {
    let is_stat =
        |key: &String| matches!(&*heading_key(key), "hd" | "hitdice" | "hitpoints" | "hp");
    object.keys().any(is_stat)
}

fn record((number, item): (usize, &Value)) -> Record {
    let mut record = Record {
        number,
        ..Record::default()
    };
    match item {
        Value::Object(object) => {
            for (key, value) in object {
                flatten(key.clone(), value, &mut record.cells);
            }
        }
        Value::Null => {}
        _ => record.flaw = Some("it is not an object in braces"),
    }
    record
}

/// What is nested has a heading such as `saves.wis`.
fn flatten(heading: String, value: &Value, cells: &mut Vec<(String, Option<Cell>)>) {
    match value {
        Value::Object(object) => {
            if let Some(main) = main_value(&heading, object) {
                cells.push((heading.clone(), Cell::new(&main)));
            }
            for (key, inner) in object {
                flatten(format!("{heading}.{key}"), inner, cells);
            }
        }
        Value::Array(items) => match items.iter().map(text).collect::<Option<Vec<_>>>() {
            Some(texts) => cells.push((heading, Cell::new(&texts.join(", ")))),
            None => {
                for (name, value) in items.iter().filter_map(named_value) {
                    cells.push((format!("{heading}.{name}"), Cell::new(&value)));
                }
            }
        },
        _ => cells.push((heading, text(value).and_then(|text| Cell::new(&text)))),
    }
}

/// Lists often write `"cr": {"cr": "21", "lair": "22"}` or `"type": {"name": "Undead"}` where
/// there is more to say than the value.
fn main_value(heading: &str, object: &Object) -> Option<String> {
    let only_value = object.get("value").filter(|_| object.len() == 1);
    let main = object.get(heading).or(only_value).or(object.get("name"));
    text(main?)
}

/// An item such as `{"value": 9, "proficiency": {"name": "Saving Throw: WIS"}}`.
fn named_value(item: &Value) -> Option<(&str, String)> {
    let object = item.as_object()?;
    let inner_name = || object.values().find_map(|inner| inner.get("name"));
    let name = object.get("name").or_else(inner_name)?;
    Some((name.as_str()?, text(object.get("value")?)?))
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Bool(truth) => Some(truth.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(text.clone()),
        Value::Array(_) | Value::Object(_) => None,
    }
}
