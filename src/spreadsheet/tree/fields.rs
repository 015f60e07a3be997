//! One object of a JSON or YAML file, as a row of cells.

use indexmap::IndexMap;

use super::Tree;
use crate::number;
use crate::spreadsheet::cell::{Cell, heading_key};
use crate::spreadsheet::limits::{MOST_CHARACTERS, shortened};
use crate::spreadsheet::listing::HeadedRow;

pub fn record(number: usize, item: &Tree) -> HeadedRow {
    let mut cells = FlatCells::default();
    for (key, value) in item.fields() {
        cells.flatten(key, value);
    }
    let is_object = item.is_map() || item.text() == Some("");
    HeadedRow {
        number,
        cells: cells.0.into_values().collect(),
        flaw: (!is_object).then_some("it has no fields, such as `name` and `hd`"),
    }
}

/// Each with its heading, by the key of that heading.
#[derive(Default)]
struct FlatCells(IndexMap<String, (String, Option<Cell>)>);

impl FlatCells {
    fn add(&mut self, heading: &str, text: &str) {
        let (_, known) = self
            .0
            .entry(heading_key(heading))
            .or_insert((heading.into(), None));
        match (&*known, Cell::new(text)) {
            (None, cell) => *known = cell,
            (Some(Cell::Text(first)), Some(Cell::Text(second))) if *first != second => {
                let [first, second] = [first, &second].map(|text| shortened(text));
                let cause = format!("it is given twice, as `{first}` and `{second}`");
                *known = Some(Cell::Spoiled(cause));
            }
            _ => {}
        }
    }

    /// What is nested has a heading such as `saves.wis`.
    fn flatten(&mut self, heading: &str, value: &Tree) {
        match value {
            _ if heading.len() > MOST_CHARACTERS => {}
            Tree::Text(text) => self.add(heading, text),
            Tree::Map(fields) => {
                if let Some(main) = main_value(heading, value) {
                    self.add(heading, main);
                }
                for (key, inner) in fields {
                    self.flatten(&format!("{heading}.{key}"), inner);
                }
            }
            Tree::List(items) => {
                let texts: Option<Vec<&str>> = items.iter().map(Tree::text).collect();
                if let Some(texts) = texts {
                    return self.add(heading, &texts.join(", "));
                }
                for (name, value) in items.iter().filter_map(named_value) {
                    self.add(&format!("{heading}.{name}"), value);
                }
                // No heading matches this, but its words may give a trait.
                let words: Vec<&str> = items.iter().flat_map(words).collect();
                self.add(&format!("{heading}[]"), &words.join("; "));
            }
        }
    }
}

/// Lists often write `"cr": {"cr": "21", "lair": "22"}` or `"type": {"name": "Undead"}` where
/// there is more to say than the value.
fn main_value<'t>(heading: &str, map: &'t Tree) -> Option<&'t str> {
    let only_value = map.get("value").filter(|_| map.fields().len() == 1);
    map.get(heading).or(only_value).or(map.get("name"))?.text()
}

/// An item such as `{"value": 9, "proficiency": {"name": "Saving Throw: WIS"}}`, or
/// `{"ability": "wis", "bonus": 9}`, or `{"wis": 9}`.
fn named_value(item: &Tree) -> Option<(&str, &str)> {
    let inner_name = || {
        item.fields()
            .iter()
            .find_map(|(_, inner)| inner.get("name"))
    };
    let name = item.get("name").or_else(inner_name);
    match (name.zip(item.get("value")), item.fields()) {
        (Some((name, value)), _) => name.text().zip(value.text()),
        (_, [(name, value)]) => Some((name, value.text()?)),
        (_, [(_, Tree::Text(name)), (_, Tree::Text(value))]) => {
            number::parse(value).and(Some((name, value)))
        }
        _ => None,
    }
}

fn words(item: &Tree) -> impl Iterator<Item = &str> {
    let inner = item.fields().iter().filter_map(|(_, value)| value.text());
    item.text().into_iter().chain(inner)
}
