//! A rule as the form shows it.

use std::ops::Range;

use serde::Serialize;

use super::piece::{Piece, Unit};
use crate::error::Result;
use crate::rule::file::{FileEntry, MergedFile, Section, Slot, TomlField};
use crate::rule::table_rows;
use crate::web::texts::Texts;

/// An outcome's keys that have a place of their own in the form, or none.
const OUTCOME_KEYS: [&str; 6] = ["name", "when", "ends", "effect", "before", "after"];
const SWITCHED_KEYS: [&str; 4] = ["for_rounds", "until", "damage", "damaged"];
const AMOUNT_KEYS: [&str; 2] = ["destroyed", "turned"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    pub title: Blank,
    /// The rule in the designer's words, unless the file has it in several passages.
    pub text: Option<Blank>,
    pub parents: Vec<Parent>,
    pub roll: Option<Blank>,
    pub adds: Option<Blank>,
    pub against: Option<Blank>,
    pub turn: Option<Blank>,
    pub outcomes: Vec<OutcomeForm>,
    pub amounts: Vec<Amount>,
    pub attempts: Blank,
    pub targets: Blank,
    pub faces: Blank,
    pub controls: Vec<Control>,
    pub tables: Vec<TableForm>,
    /// The named formulas that no sentence above shows.
    pub others: Vec<Blank>,
    /// Everything that the rule names, for completion.
    pub names: Vec<Named>,
}

/// Something to type in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Blank {
    pub slot: Slot,
    pub piece: Piece,
    pub text: String,
    pub about: Option<String>,
    /// The bytes of the file that hold it, so that an error can be shown beside it.
    pub span: Option<Range<usize>>,
    pub removable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Parent {
    pub name: String,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutcomeForm {
    pub section: Section,
    pub name: String,
    /// What sheets call it.
    pub title: String,
    pub removable: bool,
    pub when: Blank,
    pub effect: Blank,
    pub ends: Blank,
    /// What else it sets, such as `spent` or a counter.
    pub sets: Vec<Blank>,
}

/// How many creatures one or more outcomes remove.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Amount {
    pub uses: Vec<Slot>,
    pub blank: Blank,
    pub unit: Unit,
    pub unit_slot: Slot,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control {
    pub blank: Blank,
    pub widget: Widget,
}

#[derive(Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Widget {
    Number {
        least: Option<String>,
        most: Option<String>,
    },
    Switch,
    Choice {
        choices: Vec<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableForm {
    pub blank: Blank,
    pub rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    pub name: String,
    pub section: Section,
    pub about: Option<String>,
}

impl Form {
    pub fn read(name: &str, files: &Texts) -> Result<Self> {
        let merged = &super::merged(name, files)?;
        let whole = |slot| blank(merged, slot, Piece::Whole);
        let margin = value(merged, "margin").filter(|slot| {
            value(merged, "roll").is_some() && Piece::Adds.read(&merged.text(slot)).is_some()
        });
        let of_margin = |piece| Some(blank(merged, margin.clone()?, piece));
        let tables = tables(merged);
        let outcomes = merged.outcomes.iter();
        let parents = merged
            .parents()
            .map(|layer| (layer.name.clone(), layer.span.text().into()));
        let own_text = merged.top.keys.get("text");
        let is_one_text =
            own_text.is_none_or(|written| written.is_plain() || !merged.is_own(&written.span));
        let mut form = Self {
            title: whole(merged.top.slot("title")),
            text: is_one_text.then(|| whole(merged.top.slot("text"))),
            parents: parents.map(|(name, text)| Parent { name, text }).collect(),
            roll: value(merged, "roll").map(whole),
            adds: of_margin(Piece::Adds),
            against: of_margin(Piece::Against),
            turn: value(merged, "turn").map(whole),
            outcomes: outcomes
                .map(|part| outcome(merged, part, margin.is_some()))
                .collect(),
            amounts: amounts(merged),
            attempts: whole(merged.encounter.slot("attempts")),
            targets: whole(merged.encounter.slot("targets")),
            faces: whole(merged.encounter.slot("faces")),
            controls: controls(merged, &tables),
            tables,
            others: Vec::new(),
            names: merged.definitions.values().map(named).collect(),
        };
        form.others = form.unshown(merged).map(whole).collect();
        Ok(form)
    }

    fn unshown(&self, merged: &MergedFile) -> impl Iterator<Item = Slot> {
        let check = [&self.roll, &self.adds, &self.turn].into_iter().flatten();
        let amounts = self.amounts.iter();
        let shown: Vec<&Slot> = amounts
            .flat_map(|amount| [&amount.blank.slot, &amount.unit_slot])
            .chain(check.map(|blank| &blank.slot))
            .collect();
        let formulas = merged.definitions.values().filter_map(|part| {
            let key = ["formula", "start"]
                .into_iter()
                .find(|key| part.keys.contains_key(*key))?;
            Some(part.slot(key))
        });
        formulas.filter(move |slot| !shown.contains(&slot))
    }
}

fn blank(merged: &MergedFile, slot: Slot, piece: Piece) -> Blank {
    let part = merged.entry(slot.section, &slot.name);
    let is_named = Section::DEFINITIONS.contains(&slot.section);
    Blank {
        piece,
        text: piece.read(&text(merged, &slot)).unwrap_or_default(),
        about: part
            .filter(|_| is_named)
            .and_then(|part| part.text("about")),
        span: merged
            .field(&slot)
            .filter(|field| merged.is_own(&field.span))
            .map(|field| field.span.typed_range()),
        removable: is_named && part.is_some_and(|part| !part.inherited),
        slot,
    }
}

fn named(part: &FileEntry) -> Named {
    Named {
        name: part.name.clone(),
        section: part.section,
        about: part.text("about"),
    }
}

fn outcome(merged: &MergedFile, part: &FileEntry, has_margin: bool) -> OutcomeForm {
    let whole = |key: &str| blank(merged, part.slot(key), Piece::Whole);
    let when = part.slot("when");
    let by_margin = has_margin && Piece::Margin.read(&merged.text(&when)).is_some();
    let is_amount = |key: &str| part.section == Section::Outcome && AMOUNT_KEYS.contains(&key);
    let sets = part.keys.iter().filter(|(key, written)| {
        let is_typed = written.is_plain();
        is_typed && !OUTCOME_KEYS.contains(&key.as_str()) && !is_amount(key)
    });
    let mut sets: Vec<Blank> = sets.map(|(key, _)| whole(key)).collect();
    let has = |key| part.keys.contains_key(key);
    if has("turned") && !has("for_rounds") && !has("until") {
        sets.push(whole("for_rounds"));
    }
    // This is how a variant switches its parent's off, which is what an empty blank means.
    for blank in &mut sets {
        if blank.text == "false" && SWITCHED_KEYS.contains(&blank.slot.key.as_str()) {
            blank.text.clear();
        }
    }
    OutcomeForm {
        section: part.section,
        name: part.name.clone(),
        title: super::outcomes::title(merged, &part.name).into(),
        removable: !part.inherited,
        when: if by_margin {
            blank(merged, when, Piece::Margin)
        } else {
            whole("when")
        },
        effect: whole("effect"),
        ends: whole("ends"),
        sets,
    }
}

/// An amount that is only a name is shown as that name's formula, once for all that use it.
fn amounts(merged: &MergedFile) -> Vec<Amount> {
    let outcomes = merged.outcomes.iter();
    let uses = outcomes
        .filter(|part| part.section == Section::Outcome)
        .flat_map(|part| AMOUNT_KEYS.map(|key| part.slot(key)))
        .filter(|slot| merged.field(slot).is_some());
    let mut amounts: Vec<Amount> = Vec::new();
    for used in uses {
        let unit_slot = value(merged, &merged.text(&used)).unwrap_or(used.clone());
        if let Some(shared) = amounts
            .iter_mut()
            .find(|other| other.unit_slot == unit_slot)
        {
            shared.uses.push(used);
            continue;
        }
        let formula = merged.text(&unit_slot);
        let (unit, number) = Unit::split(&formula);
        // The roll has a sentence of its own, where a change to it is plainly a change to the check.
        let pool = value(merged, number).filter(|slot| slot.name != "roll");
        amounts.push(Amount {
            uses: vec![used],
            blank: match pool {
                Some(pool) => blank(merged, pool, Piece::Whole),
                None => blank(merged, unit_slot.clone(), Piece::Amount),
            },
            unit,
            unit_slot,
        });
    }
    amounts
}

fn tables(merged: &MergedFile) -> Vec<TableForm> {
    let parts = merged.definitions.values();
    let table = |part: &FileEntry| {
        let in_file = part.get("file").and(merged.table_files.get(&part.name));
        let in_file = in_file.map(|file| file.text().to_owned());
        TableForm {
            blank: blank(merged, part.main_slot(), Piece::Whole),
            rows: table_rows(&in_file.or(part.text("text")).unwrap_or_default()),
        }
    };
    parts
        .filter(|part| part.section == Section::Tables)
        .map(table)
        .collect()
}

fn controls(merged: &MergedFile, tables: &[TableForm]) -> Vec<Control> {
    let parts = merged.definitions.values();
    let control = |part: &FileEntry| {
        let default = part.get("default")?;
        let choices = choices(part, tables);
        let widget = if !choices.is_empty() {
            Widget::Choice { choices }
        } else if default.truth().is_ok() {
            Widget::Switch
        } else {
            Widget::Number {
                least: part.text("min"),
                most: part.text("max"),
            }
        };
        let blank = blank(merged, part.main_slot(), Piece::Whole);
        Some(Control { blank, widget })
    };
    parts
        .filter(|part| part.section.holds_inputs())
        .filter_map(control)
        .collect()
}

fn choices(input: &FileEntry, tables: &[TableForm]) -> Vec<String> {
    let row_of = input.text("row_of");
    let mut tables = tables.iter();
    let table = tables.find(|table| Some(&table.blank.slot.name) == row_of.as_ref());
    match (table, input.keys.get("one_of").map(TomlField::list)) {
        (Some(table), _) => super::matrix::row_names(&table.rows).cloned().collect(),
        (None, Some(Ok(choices))) => choices.iter().map(TomlField::typed).collect(),
        (None, _) => Vec::new(),
    }
}

/// Where the formula of a named value is.
fn value(merged: &MergedFile, name: &str) -> Option<Slot> {
    let entry = merged.definitions.get(name.trim())?;
    entry.section.holds_values().then(|| entry.main_slot())
}

/// A variant's text takes the place of its parent's, so it starts empty.
pub fn text(merged: &MergedFile, slot: &Slot) -> String {
    let is_shown = |field: &&TomlField| slot.section != Section::Top || merged.is_own(&field.span);
    let field = merged.field(slot).filter(is_shown);
    field.map(TomlField::typed).unwrap_or_default()
}
