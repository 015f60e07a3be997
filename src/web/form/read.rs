//! A rule as the form shows it.

use std::ops::Range;

use serde::Serialize;
use toml_edit::Value;

use super::outline::{Outline, Part, Texts, beside, text_of};
use super::piece::{Piece, Unit};
use crate::error::Result;
use crate::rule::file::{Section, Slot};
use crate::rule::table_rows;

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
        let outline = &Outline::read(name, files)?;
        let whole = |slot| blank(outline, slot, Piece::Whole);
        let margin = outline.value("margin").filter(|slot| {
            outline.value("roll").is_some() && Piece::Adds.read(&outline.text(slot)).is_some()
        });
        let of_margin = |piece| Some(blank(outline, margin.clone()?, piece));
        let tables = tables(outline, name, files);
        let outcomes = outline.outcomes.iter();
        let parents = outline.parents.iter().cloned();
        let own_text = outline.top.keys.get("text");
        let is_one_text = own_text.is_none_or(|written| written.value.is_str());
        let mut form = Self {
            title: whole(outline.top.slot("title")),
            text: is_one_text.then(|| whole(outline.top.slot("text"))),
            parents: parents.map(|(name, text)| Parent { name, text }).collect(),
            roll: outline.value("roll").map(whole),
            adds: of_margin(Piece::Adds),
            against: of_margin(Piece::Against),
            turn: outline.value("turn").map(whole),
            outcomes: outcomes
                .map(|part| outcome(outline, part, margin.is_some()))
                .collect(),
            amounts: amounts(outline),
            attempts: whole(outline.encounter.slot("attempts")),
            targets: whole(outline.encounter.slot("targets")),
            faces: whole(outline.encounter.slot("faces")),
            controls: controls(outline, &tables),
            tables,
            others: Vec::new(),
            names: outline.definitions.values().map(named).collect(),
        };
        form.others = form.unshown(outline).map(whole).collect();
        Ok(form)
    }

    fn unshown(&self, outline: &Outline) -> impl Iterator<Item = Slot> {
        let check = [&self.roll, &self.adds, &self.turn].into_iter().flatten();
        let amounts = self.amounts.iter();
        let shown: Vec<&Slot> = amounts
            .flat_map(|amount| [&amount.blank.slot, &amount.unit_slot])
            .chain(check.map(|blank| &blank.slot))
            .collect();
        let formulas = outline.definitions.values().filter_map(|part| {
            let key = ["formula", "start"]
                .into_iter()
                .find(|key| part.keys.contains_key(*key))?;
            Some(part.slot(key))
        });
        formulas.filter(move |slot| !shown.contains(&slot))
    }
}

fn blank(outline: &Outline, slot: Slot, piece: Piece) -> Blank {
    let part = outline.part(slot.section, &slot.name);
    let is_named = Section::DEFINITIONS.contains(&slot.section);
    Blank {
        piece,
        text: piece.read(&outline.text(&slot)).unwrap_or_default(),
        about: part
            .filter(|_| is_named)
            .and_then(|part| part.text("about")),
        span: outline
            .written(&slot)
            .and_then(|written| written.span.clone()),
        removable: is_named && part.is_some_and(|part| !part.inherited),
        slot,
    }
}

fn named(part: &Part) -> Named {
    Named {
        name: part.name.clone(),
        section: part.section,
        about: part.text("about"),
    }
}

fn outcome(outline: &Outline, part: &Part, has_margin: bool) -> OutcomeForm {
    let whole = |key: &str| blank(outline, part.slot(key), Piece::Whole);
    let when = part.slot("when");
    let by_margin = has_margin && Piece::Margin.read(&outline.text(&when)).is_some();
    let is_amount = |key: &str| part.section == Section::Outcome && AMOUNT_KEYS.contains(&key);
    let sets = part.keys.iter().filter(|(key, written)| {
        let is_typed = !written.value.is_array() && !written.value.is_inline_table();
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
        title: outline.title(&part.name).into(),
        removable: !part.inherited,
        when: if by_margin {
            blank(outline, when, Piece::Margin)
        } else {
            whole("when")
        },
        effect: whole("effect"),
        ends: whole("ends"),
        sets,
    }
}

/// An amount that is only a name is shown as that name's formula, once for all that use it.
fn amounts(outline: &Outline) -> Vec<Amount> {
    let outcomes = outline.outcomes.iter();
    let uses = outcomes
        .filter(|part| part.section == Section::Outcome)
        .flat_map(|part| AMOUNT_KEYS.map(|key| part.slot(key)))
        .filter(|slot| outline.written(slot).is_some());
    let mut amounts: Vec<Amount> = Vec::new();
    for used in uses {
        let unit_slot = outline.value(&outline.text(&used)).unwrap_or(used.clone());
        if let Some(shared) = amounts
            .iter_mut()
            .find(|other| other.unit_slot == unit_slot)
        {
            shared.uses.push(used);
            continue;
        }
        let formula = outline.text(&unit_slot);
        let (unit, number) = Unit::split(&formula);
        // The roll has a sentence of its own, where a change to it is plainly a change to the check.
        let pool = outline.value(number).filter(|slot| slot.name != "roll");
        amounts.push(Amount {
            uses: vec![used],
            blank: match pool {
                Some(pool) => blank(outline, pool, Piece::Whole),
                None => blank(outline, unit_slot.clone(), Piece::Amount),
            },
            unit,
            unit_slot,
        });
    }
    amounts
}

fn tables(outline: &Outline, rule: &str, files: &Texts) -> Vec<TableForm> {
    let parts = outline.definitions.values();
    let table = |part: &Part| {
        let in_file = part.text("file");
        let in_file = in_file.and_then(|name| files.get(&beside(rule, &name)).cloned());
        TableForm {
            blank: blank(outline, part.main_slot(), Piece::Whole),
            rows: table_rows(&in_file.or(part.text("text")).unwrap_or_default()),
        }
    };
    parts
        .filter(|part| part.section == Section::Tables)
        .map(table)
        .collect()
}

fn controls(outline: &Outline, tables: &[TableForm]) -> Vec<Control> {
    let parts = outline.definitions.values();
    let control = |part: &Part| {
        let default = &part.keys.get("default")?.value;
        let choices = choices(part, tables);
        let widget = if !choices.is_empty() {
            Widget::Choice { choices }
        } else if default.is_bool() {
            Widget::Switch
        } else {
            Widget::Number {
                least: part.text("min"),
                most: part.text("max"),
            }
        };
        let blank = blank(outline, part.main_slot(), Piece::Whole);
        Some(Control { blank, widget })
    };
    parts
        .filter(|part| part.section.holds_inputs())
        .filter_map(control)
        .collect()
}

fn choices(input: &Part, tables: &[TableForm]) -> Vec<String> {
    let row_of = input.text("row_of");
    let mut tables = tables.iter();
    let table = tables.find(|table| Some(&table.blank.slot.name) == row_of.as_ref());
    match (
        table,
        input.keys.get("one_of").map(|written| &written.value),
    ) {
        (Some(table), _) => super::matrix::row_names(&table.rows).cloned().collect(),
        (None, Some(Value::Array(choices))) => choices.iter().map(text_of).collect(),
        (None, _) => Vec::new(),
    }
}
