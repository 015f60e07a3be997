//! What can be set: numbers, switches and choices, of the priest or the creature.

use indexmap::IndexSet;

use super::{spoken, tables};
use crate::dice::Given;
use crate::error::{Error, Result};
use crate::number;
use crate::rule::file::{FileEntry, FileSlot, Section, TomlField};
use crate::rule::objection_to_name;
use crate::text::same_name;
use crate::web::form::composer::Composer;
use crate::web::form::matrix;
use crate::web::form::model::{InputControl, Widget};
use crate::web::form::reading::RuleReading;

pub fn controls(rule: &RuleReading) -> Vec<InputControl> {
    let control = |input: &FileEntry| InputControl {
        name: input.name.clone(),
        text: input
            .text("default")
            .or(input.text("formula"))
            .unwrap_or_default(),
        about: about(input),
        is_creatures: input.of_creature,
        widget: widget(rule, input),
        span: rule.span(&input.main_slot(), ""),
    };
    settable(rule).map(control).collect()
}

/// What it is for, and any creatures against which it has another value.
fn about(input: &FileEntry) -> Option<String> {
    let against = input.get("against").and_then(|all| all.fields().ok());
    let against = against.into_iter().flatten();
    let against = against.map(|creature| format!("{} against {}", creature.typed(), creature.key));
    let own = input.text("about").filter(|about| !about.is_empty());
    let parts: Vec<String> = own.into_iter().chain(against).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn settable<'a>(rule: &RuleReading<'a>) -> impl Iterator<Item = &'a FileEntry> + use<'a> {
    let all = rule.file.definitions.values();
    // What is worked out for each creature is among the workings.
    let is_settable = |input: &FileEntry| !input.of_creature || input.get("default").is_some();
    all.filter(move |entry| entry.section.holds_inputs() && is_settable(entry))
}

pub fn widget(rule: &RuleReading, input: &FileEntry) -> Widget {
    let choices = choices(rule, &input.name);
    if !choices.is_empty() {
        Widget::Choice { choices }
    } else if input
        .get("default")
        .is_some_and(|default| default.truth().is_ok())
    {
        Widget::Switch
    } else {
        Widget::Number {
            least: input.text("min"),
            most: input.text("max"),
        }
    }
}

pub fn choices(rule: &RuleReading, input: &str) -> Vec<String> {
    let Some(input) = rule.file.definitions.get(input) else {
        return Vec::new();
    };
    if let Some(table) = input.text("row_of") {
        let rows = tables::rows(rule, &table);
        let kinds = tables::kinds(rule, &table, &rows);
        return kinds.unwrap_or_else(|_| matrix::row_names(&rows).cloned().collect());
    }
    let listed = input.get("one_of").and_then(|listed| listed.list().ok());
    listed.into_iter().flatten().map(TomlField::typed).collect()
}

/// What else there is to say of each input, beside its control.
pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    for input in settable(rule) {
        let called = spoken(&input.name);
        form.card().input = Some(input.name.clone());
        form.aside("");
        form.whole(
            &input.slot("about"),
            &format!("What {called} is for"),
            "What it is for",
        );
        if input.get("one_of").is_some() {
            listed_choices(form, input, &called);
        }
        let is_used = rule.mentions(&input.name) > 0;
        form.aside(match is_used {
            true => "Formulas call it",
            false => "Nothing uses it yet. Formulas can call it",
        });
        form.name(&input.name);
        if !input.inherited && !is_used && form.cross(&input.name) {
            form.draft.remove(&input.name);
        }
    }
}

fn listed_choices(form: &mut Composer, input: &FileEntry, called: &str) {
    let slot = input.slot("one_of");
    let mut text = choices(form.rule, &input.name).join(", ");
    form.aside("It is one of");
    form.at(&slot);
    if !form.word(&format!("Choices for {called}"), "", &mut text) {
        return;
    }
    let words = distinct(text.split(','));
    let Some(first) = words.first() else {
        return form.draft.refuse(Error::new("this needs a word"));
    };
    let default = form.rule.file.text(&input.main_slot());
    if !words.iter().any(|word| same_name(word, &default)) {
        form.draft.set(&input.main_slot(), first);
    }
    form.draft.attempt(|file| file.set_list(&slot, &words));
}

pub fn set(form: &mut Composer, name: &str, text: &str) -> Result<()> {
    let rule = form.rule;
    let entry = rule.file.definitions.get(name);
    let entry = entry.ok_or_else(|| Error::new(format!("there is no `{name}`")))?;
    let is_number = matches!(widget(rule, entry), Widget::Number { .. });
    if entry.section.holds_inputs() && is_number && number::parse(text.trim()).is_none() {
        return Err(Error::new("this needs a number"));
    }
    form.draft.set(&entry.main_slot(), text.trim());
    Ok(())
}

/// One value is its default. Of several, numbers make it a number, and words its choices.
pub fn add(
    form: &mut Composer,
    spelled: &str,
    is_creatures: bool,
    values: &[String],
) -> Result<()> {
    let section = match is_creatures {
        true => Section::Creature,
        false => Section::Inputs,
    };
    let name = new_name(form.rule, section, spelled)?;
    let slot = |key| FileSlot::new(section, &name, key);
    let values = distinct(values.iter().map(String::as_str));
    match values[..] {
        [] => return Err(Error::new("give the words that it may be")),
        ["false"] => form.draft.set(&slot("default"), "false"),
        _ if values.iter().all(|value| number::parse(value).is_some()) => {
            form.draft.set(&slot("default"), "0");
        }
        [first, ..] => {
            form.draft.set(&slot("default"), first);
            (form.draft).attempt(|file| file.set_list(&slot("one_of"), &values));
        }
    }
    Ok(())
}

/// "Holy symbol" as `holy_symbol`, if the rule can have that.
pub fn new_name(rule: &RuleReading, section: Section, spelled: &str) -> Result<String> {
    let spelled = spelled.to_lowercase();
    let words = spelled.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    check_name(rule, section, &name)?;
    Ok(name)
}

pub fn check_name(rule: &RuleReading, section: Section, name: &str) -> Result<()> {
    let cause = if name.is_empty() {
        "it needs a name".into()
    } else if rule.file.definitions.contains_key(name) {
        format!("the rule already has `{name}`")
    } else if let Some(given) = Given::named(name) {
        let meaning = given.meaning();
        format!("every rule already has `{name}` ({meaning}), so choose another name")
    } else if !crate::dice::is_name(name) {
        "a name starts with a letter, and does not look like dice".into()
    } else if ["roll", "margin"].contains(&name) || objection_to_name(section, name).is_some() {
        format!("`{name}` has a meaning of its own, so choose another name")
    } else {
        return Ok(());
    };
    Err(Error::new(cause))
}

fn distinct<'t>(words: impl Iterator<Item = &'t str>) -> Vec<&'t str> {
    let mut seen = IndexSet::new();
    let words = words.map(str::trim).filter(|word| !word.is_empty());
    words
        .filter(|word| seen.insert(word.to_lowercase()))
        .collect()
}
