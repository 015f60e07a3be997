//! What an outcome does to creatures, and for how long.

use super::check_text::{usual_check, write_check, write_with_checks};
use super::condition::{self, ConditionPlace};
use super::{amounts, damage, inputs, retry};
use crate::rule::Consequence;
use crate::rule::clause::{Checks, Degree, Roller};
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::rule::keys::OutcomeKey;
use crate::web::form::composer::{Composer, MenuOptions};
use crate::web::form::reading::RuleReading;

/// Something that can be added to an outcome.
pub enum OutcomeEffect {
    Amount(Consequence),
    NewResult,
    Damage,
    Until,
    /// A key, and what it starts as.
    Plain(String, String),
}

const STOPS: [(&str, bool); 2] = [("lose their rounds", true), ("can still act", false)];

pub fn compose<'a>(form: &mut Composer<'a>, outcome: &'a FileEntry) {
    use OutcomeKey::*;
    let rule = form.rule;
    let title = rule.title(outcome);
    // Durations are said after all that they apply to.
    let mut keys: Vec<_> = (outcome.keys.keys())
        .filter(|key| rule.has(&outcome.slot(key)))
        .map(|key| (key, rule.file.outcome_key(key)))
        .collect();
    keys.sort_by_key(|(_, key)| matches!(key, Some(ForRounds | Until)));
    for (name, key) in keys {
        let slot = outcome.slot(name);
        match key {
            Some(Turned | Destroyed) => {
                let what = format!("{name} on {title}");
                amounts::subject(form, &slot, &what);
                form.say(&rule.term(name));
                amounts::proviso(form, &slot, &what);
                cross(form, outcome, &slot, &what);
            }
            Some(Spent) if !retry::says_who_is_spent(rule, outcome) => {
                let what = format!("spent on {title}");
                amounts::subject(form, &slot, &what);
                form.say("safe from later attempts");
                amounts::proviso(form, &slot, &what);
                cross(form, outcome, &slot, &what);
            }
            Some(Damage) => damage::compose(form, outcome),
            Some(ForRounds) => {
                form.line("It lasts");
                form.whole(&slot, &format!("Rounds for {title}"), "");
                form.say(if rule.file.text(&slot) == "1" {
                    "round"
                } else {
                    "rounds"
                });
                cross(form, outcome, &slot, &format!("the rounds of {title}"));
            }
            Some(Until) => until(form, outcome),
            Some(Damaged) if outcome.get("damage").is_none() => other(form, outcome, &slot),
            Some(Ends) if outcome.section == Section::EachOutcome => {
                other(form, outcome, &slot);
            }
            Some(Spent | Damaged | Ends | Name | When | Effect | Before | After) => {}
            None if rule.is_result(name) => result(form, outcome, &slot),
            None => other(form, outcome, &slot),
        }
    }
}

fn until<'a>(form: &mut Composer<'a>, outcome: &'a FileEntry) {
    let rule = form.rule;
    let (slot, title) = (outcome.slot("until"), rule.title(outcome));
    let mut until = condition::read(rule, &slot);
    form.line("It ends after any round in which");
    form.at(&slot);
    if condition::compose(
        form,
        &format!("End of {title}"),
        &mut until,
        ConditionPlace::Until,
    ) {
        write_with_checks(form, &slot, &until.formula(&rule.checks));
    }
    cross(form, outcome, &slot, &format!("the early end of {title}"));
}

fn result<'a>(form: &mut Composer<'a>, outcome: &'a FileEntry, slot: &FileSlot) {
    let rule = form.rule;
    let result = &rule.file.definitions[&slot.key];
    let what = format!("affected on {}", rule.title(outcome));
    amounts::subject(form, slot, &what);
    let mut word = result.name.replace('_', " ");
    if result.inherited || rule.file.names.contains_key(&result.name) {
        form.say(&word);
    } else if form.word(
        &format!("Name of the effect of {}", rule.title(outcome)),
        "",
        &mut word,
    ) {
        rename_result(form, result, &word);
    }
    amounts::proviso(form, slot, &what);
    cross(form, outcome, slot, &what);
    if form.shown.insert(result.name.clone()) {
        let mut stops = result.text("stops").as_deref() == Some("true");
        let label = format!("Those that are {}", result.name.replace('_', " "));
        form.aside(&label);
        if form.menu(&label, &mut stops, &STOPS) {
            form.draft.amend(&result.slot("stops"), &stops.to_string());
        }
    }
}

fn rename_result(form: &mut Composer, result: &FileEntry, to: &str) {
    let rule = form.rule;
    let name = match inputs::new_name(rule, Section::Results, to) {
        Ok(name) if OutcomeKey::named(&name).is_none() => name,
        Ok(name) => format!("{name}_effect"),
        Err(error) => return form.draft.refuse(error),
    };
    form.draft.remove(&result.name);
    for (key, field) in &result.keys {
        let slot = FileSlot::new(Section::Results, &name, key);
        form.draft.set(&slot, &field.typed());
    }
    for outcome in &rule.file.outcomes {
        if let Some(amount) = outcome.text(&result.name) {
            form.draft.set(&outcome.slot(&name), &amount);
            form.draft.file.unset(&outcome.slot(&result.name));
        }
    }
}

/// A counter, or a key that is a mistake.
fn other<'a>(form: &mut Composer<'a>, outcome: &'a FileEntry, slot: &FileSlot) {
    let what = format!("{} on {}", slot.key, form.rule.title(outcome));
    form.line("");
    form.name(&slot.key);
    form.say("becomes");
    form.whole(slot, &format!("New {what}"), "");
    if !form.rule.inherits(slot) {
        cross(form, outcome, slot, &what);
    }
}

fn cross(form: &mut Composer, outcome: &FileEntry, slot: &FileSlot, what: &str) {
    let rule = form.rule;
    if !form.cross(what) {
        return;
    }
    amounts::release(form, slot);
    form.draft.clear(slot);
    let lasts = |key: &&String| can_last(rule, key) && rule.has(&outcome.slot(key));
    if outcome.keys.keys().filter(lasts).eq([&slot.key]) {
        form.draft.clear(&outcome.slot("for_rounds"));
        form.draft.clear(&outcome.slot("until"));
    }
}

fn can_last(rule: &RuleReading, key: &str) -> bool {
    key == "turned" || rule.is_result(key)
}

pub fn offers(rule: &RuleReading, outcome: &FileEntry) -> MenuOptions<OutcomeEffect> {
    use OutcomeEffect::*;
    let has = |key: &str| rule.has(&outcome.slot(key));
    let is_for_each = outcome.section == Section::EachOutcome;
    let plain = |key: &str, text: &str| Plain(key.into(), text.into());
    let mut offers = Vec::new();
    let mut offer = |key: &str, words: &str, effect| {
        if !has(key) {
            offers.push((words.to_owned(), effect));
        }
    };
    for removal in [Consequence::Turned, Consequence::Destroyed] {
        let words = format!("They are {}", rule.term(removal.name()));
        offer(removal.name(), &words, Amount(removal.clone()));
    }
    offer("damage", "They take damage", Damage);
    for FileEntry { name, .. } in rule.defined_in(Section::Results) {
        let words = format!("They are {}", name.replace('_', " "));
        offer(name, &words, Amount(Consequence::Result(name.clone())));
    }
    offer("", "A named effect, such as stunned", NewResult);
    if (outcome.keys.keys()).any(|key| can_last(rule, key) && has(key)) {
        offer(
            "for_rounds",
            "It lasts some rounds",
            plain("for_rounds", "10"),
        );
        offer("until", "It lasts until a save", Until);
    }
    if is_for_each {
        offer(
            "spent",
            "They cannot be targeted again",
            Amount(Consequence::Spent),
        );
    } else if !retry::has_a_line(rule, outcome) {
        offer("", "It is the last attempt", plain("ends", "true"));
    }
    let counters = match is_for_each {
        true => Section::EachCounters,
        false => Section::Counters,
    };
    for FileEntry { name, .. } in rule.defined_in(counters) {
        offer(name, &format!("A change to {name}"), plain(name, name));
    }
    offer(
        "effect",
        "A description, for the sheet",
        plain("effect", ""),
    );
    offers
}

/// `beside` is any slot of the outcome, which may be new.
pub fn add(form: &mut Composer, beside: &FileSlot, effect: &OutcomeEffect) {
    let rule = form.rule;
    let slot = |key: &str| FileSlot::new(beside.section, &beside.name, key);
    match effect {
        OutcomeEffect::Amount(of) => amounts::add(form, &slot(of.name())),
        OutcomeEffect::NewResult => {
            let mut names = ["stunned", "dazed", "shaken"].into_iter();
            let name = names.find(|name| !rule.file.definitions.contains_key(*name));
            let name = name.map_or_else(|| rule.free_name("stunned"), String::from);
            (form.draft).set(&FileSlot::new(Section::Results, &name, "about"), "");
            (form.draft).set(&FileSlot::new(Section::Results, &name, "stops"), "true");
            amounts::add(form, &slot(&name));
        }
        OutcomeEffect::Damage => damage::add(form, &slot("damage")),

        OutcomeEffect::Until => add_until(form, &slot("until")),
        OutcomeEffect::Plain(key, text) => form.draft.set(&slot(key), text),
    }
}

/// A rule with no save gets one.
fn add_until(form: &mut Composer, slot: &FileSlot) {
    let rule = form.rule;
    let mut checks: Checks = rule.checks.clone();
    if checks.save.is_none() {
        let save = usual_check(rule, Roller::Creature);
        write_check(form, checks.save.insert(save).clone());
    }
    let saves = checks.formula(Roller::Creature, &Degree::Success);
    write_with_checks(form, slot, &saves);
}
