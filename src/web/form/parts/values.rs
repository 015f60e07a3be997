//! Named formulas: each under the sentence that first reads it, or else among the workings.

use super::inputs;
use crate::rule::HIT_POINTS;
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::web::form::composer::Composer;
use crate::web::form::reading::RuleReading;

/// With more, the sentences would be lost among them.
const MOST_IN_SIGHT: usize = 8;

/// What a name that the rule lacks can become, and what that starts as.
const NEW_NAMES: [(&str, (Section, &str)); 4] = [
    ("A number that can be set", (Section::Inputs, "0")),
    ("A switch", (Section::Inputs, "false")),
    ("A number of the creature’s", (Section::Creature, "0")),
    ("A formula or a roll", (Section::Values, "1")),
];

pub fn are_many(rule: &RuleReading) -> bool {
    let all = rule.file.definitions.values();
    all.filter(|entry| entry.section.holds_values()).count() > MOST_IN_SIGHT
}

/// A line for each name that the blanks so far have read.
pub fn explain(form: &mut Composer) {
    let rule = form.rule;
    let slot = form.slot.take();
    while let Some(name) = form.mentioned.shift_remove_index(0) {
        let is_supplied = name == "turn" || name == HIT_POINTS;
        match rule.file.definitions.get(&name) {
            _ if is_supplied || form.shown.contains(&name) => {}
            None => offer_to_define(form, &name),
            Some(value) if value.section.holds_values() && !are_many(rule) => {
                form.aside("where");
                definition(form, value, "is");
            }
            Some(_) => {}
        }
    }
    form.slot = slot;
}

fn offer_to_define(form: &mut Composer, name: &str) {
    form.shown.insert(name.into());
    form.aside("");
    form.name(name);
    form.say("is a new name.");
    let offers = NEW_NAMES.map(|(words, start)| (words.into(), start));
    let label = format!("Say what {name} is");
    let Some((section, start)) = form.offer(&label, "Say what it is", offers.into()) else {
        return;
    };
    match inputs::check_name(form.rule, section, name) {
        Ok(()) => (form.draft).set(&FileSlot::new(section, name, section.main_key()), start),
        Err(error) => form.draft.refuse(error),
    }
}

/// Those that no sentence shows.
pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    for entry in rule.file.definitions.values() {
        let verb = match entry.section {
            _ if form.shown.contains(&entry.name) || is_said_as_a_check(rule, entry) => continue,
            Section::Values | Section::EachValues => "is",
            Section::Counters | Section::EachCounters => "starts at",
            Section::Inputs | Section::Creature if entry.get("formula").is_some() => {
                "is, unless it is given,"
            }
            Section::Results => "is an effect that no outcome has",
            _ => continue,
        };
        form.aside("");
        definition(form, entry, verb);
    }
    explain(form);
}

/// As `saves` is, wherever it is read.
fn is_said_as_a_check(rule: &RuleReading, value: &FileEntry) -> bool {
    let formula = rule.formula(&value.main_slot());
    let degree = formula.and_then(|formula| rule.clauses.degree::<String>(formula));
    degree.is_some() && rule.mentions(&value.name) > 0
}

fn definition(form: &mut Composer, entry: &FileEntry, verb: &str) {
    let name = &entry.name;
    form.shown.insert(name.clone());
    form.name(name);
    if matches!(entry.section, Section::EachValues | Section::EachCounters) {
        form.say(&format!("for each {}", form.rule.term("creature")));
    }
    form.say(verb);
    let key = ["formula", "start"]
        .into_iter()
        .find(|key| entry.get(key).is_some());
    if let Some(key) = key {
        let (slot, mut text) = (entry.slot(key), entry.text(key).unwrap_or_default());
        form.at(&slot);
        if form.formula(&format!("Formula for {name}"), &mut text) {
            form.draft.set(&slot, &text);
        }
    }
    if !entry.inherited && form.rule.mentions(name) == 0 && form.cross(name) {
        form.draft.remove(name);
    }
    // Sheets print these words in place of the formula, so they must be kept true.
    let about = entry.get("about").filter(|_| entry.section.holds_values());
    if about.is_some_and(|about| form.rule.file.is_own(&about.span)) {
        form.aside("");
        form.whole(
            &entry.slot("about"),
            &format!("Words for {name}"),
            "Its words, for the sheet",
        );
    }
}
