//! A rule's keys as they were typed, laid over those of the rules that it extends.
//!
//! The rule reader stops at the first bad formula. This reads no formula, so the form still shows
//! a rule that is half typed.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use toml_edit::{Array, Document, Item, TableLike, Value};

use crate::error::{Error, Result};
use crate::rule::BUILT_IN;
use crate::rule::file::{OUTCOME_WORDS, Section, Slot, not_toml};

/// The text of each file, by its name.
pub type Texts = BTreeMap<String, String>;

/// The rule reader refuses a longer chain, or a circle, and says why.
const MOST_PARENTS: usize = 16;

pub struct Outline {
    pub top: Part,
    pub encounter: Part,
    pub definitions: IndexMap<String, Part>,
    /// In the order in which they are tried, those of each creature first.
    pub outcomes: Vec<Part>,
    /// What sheets call an outcome, where that is not its name.
    pub titles: BTreeMap<String, String>,
    /// The name and text of each rule that it extends, the nearest first.
    pub parents: Vec<(String, String)>,
    /// The outcomes of those, in their own order.
    inherited_outcomes: Vec<(Section, String)>,
}

/// An input, a value, an outcome or the like.
pub struct Part {
    pub section: Section,
    pub name: String,
    pub keys: IndexMap<String, Written>,
    /// Whether a rule that is extended has it too, so that this file cannot remove it.
    pub inherited: bool,
    /// The keys that come back if this file leaves them out.
    pub inherited_keys: Vec<String>,
}

pub struct Written {
    pub value: Value,
    /// Where it is, unless that is in another file.
    pub span: Option<Range<usize>>,
}

impl Outline {
    pub fn read(name: &str, files: &Texts) -> Result<Self> {
        let text = files.get(name).map_or("", String::as_str);
        let own = parse(text)?;
        let mut outline = Self {
            top: Part::new(Section::Top, ""),
            encounter: Part::new(Section::Encounter, ""),
            definitions: IndexMap::new(),
            outcomes: Vec::new(),
            titles: BTreeMap::new(),
            parents: parents(name, &own, files),
            inherited_outcomes: Vec::new(),
        };
        for (_, text) in outline.parents.clone().iter().rev() {
            outline.lay(parse(text)?.as_item(), true);
        }
        let inherited = outline.outcomes.iter();
        outline.inherited_outcomes = inherited
            .map(|outcome| (outcome.section, outcome.name.clone()))
            .collect();
        // A variant's title and text take the place of its parent's, and do not change them.
        outline.top = Part::new(Section::Top, "");
        outline.lay(own.as_item(), false);
        outline
            .outcomes
            .sort_by_key(|outcome| outcome.section == Section::Outcome);
        Ok(outline)
    }

    pub fn part(&self, section: Section, name: &str) -> Option<&Part> {
        match section {
            Section::Top => Some(&self.top),
            Section::Encounter => Some(&self.encounter),
            Section::Outcome | Section::EachOutcome => {
                let at = self.place_of(section, name)?;
                Some(&self.outcomes[at])
            }
            _ => self.definitions.get(name),
        }
    }

    pub fn outcome(&self, section: Section, name: &str) -> Result<&Part> {
        let at = self.place_of(section, name);
        let at = at.ok_or_else(|| Error::new(format!("there is no outcome `{name}`")))?;
        Ok(&self.outcomes[at])
    }

    pub fn title<'a>(&'a self, outcome: &'a str) -> &'a str {
        self.titles.get(outcome).map_or(outcome, String::as_str)
    }

    /// The names of a section's outcomes, as they are tried.
    pub fn order(&self, section: Section) -> Vec<&str> {
        let all = self.outcomes.iter();
        let outcomes = all.filter(|outcome| outcome.section == section);
        outcomes.map(|outcome| outcome.name.as_str()).collect()
    }

    /// The same, were this file to say nothing of them.
    pub fn inherited_order(&self, section: Section) -> Vec<&str> {
        let all = self.inherited_outcomes.iter();
        let outcomes = all.filter(|(own, _)| *own == section);
        outcomes.map(|(_, name)| name.as_str()).collect()
    }

    pub fn written(&self, slot: &Slot) -> Option<&Written> {
        self.part(slot.section, &slot.name)?.keys.get(&slot.key)
    }

    pub fn text(&self, slot: &Slot) -> String {
        let written = self.written(slot);
        written.map_or_else(String::new, |written| text_of(&written.value))
    }

    /// Where the formula of a named value is.
    pub fn value(&self, name: &str) -> Option<Slot> {
        let part = self.definitions.get(name.trim())?;
        part.section.holds_values().then(|| part.main_slot())
    }

    fn place_of(&self, section: Section, name: &str) -> Option<usize> {
        let mut outcomes = self.outcomes.iter();
        outcomes.position(|outcome| outcome.section == section && outcome.name == name)
    }

    fn lay(&mut self, file: &Item, inherited: bool) {
        let under = |section: Section| {
            let mut path = section.path().iter();
            path.try_fold(file, |item, key| item.get(key))
        };
        let table_under = |section| under(section).and_then(Item::as_table_like);
        for part in [&mut self.top, &mut self.encounter] {
            if let Some(keys) = table_under(part.section) {
                part.take(keys, inherited);
            }
        }
        for section in Section::DEFINITIONS {
            for (name, item) in table_under(section).iter().flat_map(|table| table.iter()) {
                self.lay_definition(section, name, item, inherited);
            }
        }
        for section in [Section::EachOutcome, Section::Outcome] {
            for keys in under(section).map(listed).unwrap_or_default() {
                self.lay_outcome(section, keys, inherited);
            }
        }
        let mut path = OUTCOME_WORDS.iter();
        let worded = path.try_fold(file, |item, key| item.get(key));
        let worded = worded.and_then(Item::as_table_like);
        for (outcome, words) in worded.iter().flat_map(|table| table.iter()) {
            if let Some(title) = words.get("name").and_then(Item::as_str) {
                self.titles.insert(outcome.into(), title.into());
            }
        }
    }

    fn lay_definition(&mut self, section: Section, name: &str, item: &Item, inherited: bool) {
        let part = self.definitions.entry(name.into());
        let part = part.or_insert_with(|| Part::new(section, name));
        // An input keeps the keys that a variant leaves out; anything else is replaced.
        let keeps_keys = section.holds_inputs() && part.section.holds_inputs();
        if !keeps_keys {
            part.keys.clear();
        } else if !item.is_table_like() || item.get("default").is_some() {
            part.keys.shift_remove("formula");
        } else if item.get("formula").is_some() {
            part.keys.shift_remove("default");
        }
        part.section = section;
        part.inherited |= inherited;
        match item.as_table_like() {
            Some(keys) => part.take(keys, inherited),
            None => part.take_one(section.main_key(), item, inherited),
        }
    }

    fn lay_outcome(&mut self, section: Section, keys: &dyn TableLike, inherited: bool) {
        let word = |key| keys.get(key).and_then(Item::as_str);
        let Some(name) = word("name") else { return };
        let old_place = self.place_of(section, name);
        let mut outcome = match old_place {
            Some(at) => self.outcomes.remove(at),
            None => Part::new(section, name),
        };
        outcome.inherited |= inherited;
        outcome.take(keys, inherited);
        let beside = |key| self.place_of(section, word(key)?);
        let place = beside("before")
            .or(beside("after").map(|at| at + 1))
            .or(old_place)
            .unwrap_or(self.outcomes.len());
        self.outcomes.insert(place, outcome);
    }
}

impl Part {
    fn new(section: Section, name: &str) -> Self {
        Self {
            section,
            name: name.into(),
            keys: IndexMap::new(),
            inherited: false,
            inherited_keys: Vec::new(),
        }
    }

    pub fn slot(&self, key: &str) -> Slot {
        Slot::new(self.section, &self.name, key)
    }

    pub fn main_slot(&self) -> Slot {
        self.slot(self.section.main_key())
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.keys.get(key).map(|written| text_of(&written.value))
    }

    fn take(&mut self, keys: &dyn TableLike, inherited: bool) {
        for (key, item) in keys.iter() {
            self.take_one(key, item, inherited);
        }
    }

    fn take_one(&mut self, key: &str, item: &Item, inherited: bool) {
        // Tables of keys are only noted, so that the form does not write over them.
        let value = item.as_value().cloned();
        let written = Written {
            value: value.unwrap_or_else(|| Array::new().into()),
            span: item.span().filter(|_| !inherited),
        };
        self.keys.insert(key.into(), written);
        self.inherited_keys.extend(inherited.then(|| key.into()));
    }
}

/// A value as a designer would type it into a box, without TOML's quotes.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(whole) => whole.value().to_string(),
        Value::Float(decimal) => decimal.value().to_string(),
        Value::Boolean(truth) => truth.value().to_string(),
        Value::Datetime(_) | Value::Array(_) | Value::InlineTable(_) => String::new(),
    }
}

/// The name of the file that `from` means by `name`.
pub fn beside(from: &str, name: &str) -> String {
    match from.rsplit_once('/') {
        Some((folder, _)) => format!("{folder}/{name}"),
        None => name.into(),
    }
}

fn parse(text: &str) -> Result<Document<&str>> {
    Document::parse(text).map_err(|_| not_toml())
}

/// A parent that is missing or unreadable ends the chain, and the rule reader says so.
fn parents(name: &str, own: &Document<&str>, files: &Texts) -> Vec<(String, String)> {
    let extends = |file: &Document<&str>| Some(file.get("extends")?.as_str()?.to_owned());
    let mut parents = Vec::new();
    let mut heir = name.to_owned();
    let mut wanted = extends(own);
    while let Some(name) = wanted.filter(|_| parents.len() < MOST_PARENTS) {
        heir = beside(&heir, &name);
        let built_in = BUILT_IN.iter().find(|(known, _)| *known == name);
        let text = built_in.map(|(_, text)| *text);
        let Some(text) = text.or(files.get(&heir).map(String::as_str)) else {
            break;
        };
        let Ok(parent) = parse(text) else { break };
        wanted = extends(&parent);
        parents.push((name, text.to_owned()));
    }
    parents
}

/// The entries of `[[outcome]]`, or of `outcome = [{…}]`.
fn listed(item: &Item) -> Vec<&dyn TableLike> {
    match item {
        Item::ArrayOfTables(tables) => tables.iter().map(|table| table as _).collect(),
        Item::Value(Value::Array(values)) => {
            let tables = values.iter().filter_map(Value::as_inline_table);
            tables.map(|table| table as _).collect()
        }
        _ => Vec::new(),
    }
}
