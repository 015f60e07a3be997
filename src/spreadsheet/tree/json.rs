//! JSON: one value, or one to a line.

use indexmap::IndexMap;

use super::Tree;
use crate::error::{Error, Result};

pub fn parse(file: &str, text: &str) -> Result<Tree> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: serde_json::Result<Vec<Tree>> = values.collect();
    let mut values =
        values.map_err(|error| Error::new(format!("{file} is not valid JSON: {error}")))?;
    Ok(match values.len() {
        1 => values.remove(0),
        _ => Tree::List(latest(values)),
    })
}

/// A Foundry pack is a log: a later line replaces or deletes an earlier one with the same `_id`.
fn latest(lines: Vec<Tree>) -> Vec<Tree> {
    let mut latest = IndexMap::new();
    for (at, line) in lines.into_iter().enumerate() {
        let id = line.get("_id").and_then(Tree::text).map(String::from);
        latest.insert(id.filter(|id| !id.is_empty()).ok_or(at), line);
    }
    let is_command = |line: &Tree| line.fields().iter().any(|(key, _)| key.starts_with("$$"));
    let lines = latest.into_values();
    lines.filter(|line| !is_command(line)).collect()
}
