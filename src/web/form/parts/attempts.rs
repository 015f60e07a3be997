//! How many attempts there are, and whom each targets.

use super::{retry, values, who_rolls};
use crate::rule::file::FileSlot;
use crate::rule::keys::EncounterKey;
use crate::web::form::composer::Composer;
use crate::web::form::reading::RuleReading;

const FACES: [(&str, &str); 2] = [
    ("one kind at a time", "one kind"),
    ("every kind at once", "every kind"),
];
const PICKS: [(&str, &str); 2] = [("in order", "in order"), ("at random", "at random")];
const ENDINGS: [(&str, &str); 3] = [
    ("every kind", "every kind"),
    ("any kind", "any kind"),
    ("any kind, and later kinds are spared", "any kind, at once"),
];
const ROLLS: [(&str, bool); 2] = [("once for all kinds", false), ("anew for each kind", true)];

/// A formula that has a line only once it has been added.
struct OptionalTerm {
    offer: &'static str,
    label: &'static str,
    before: &'static str,
    after: &'static str,
    usual: &'static str,
}

pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    let mut offers = Vec::new();
    // A cost is said after the budget that pays it.
    let mut keys = EncounterKey::ALL.to_vec();
    keys.sort_by_key(|key| *key == EncounterKey::Cost);
    for key in keys {
        let slot = rule.file.encounter.slot(key.name());
        match line(form, key, &slot) {
            Some(term) if rule.has(&slot) => optional_line(form, key, &slot, &term),
            Some(term) if can_add(rule, key) => offers.push((term.offer.into(), (key, term.usual))),
            _ => {}
        }
    }
    values::explain(form);
    form.line("");
    let Some((key, usual)) = form.offer("Add a limit", "A limit or a budget", offers) else {
        return;
    };
    form.draft.set(&rule.file.encounter.slot(key.name()), usual);
    let cost = rule.file.encounter.slot("cost");
    if key == EncounterKey::Budget && !rule.has(&cost) {
        form.draft.set(&cost, "hd");
    }
}

/// Composes a key's line, or else tells how to.
fn line(form: &mut Composer, key: EncounterKey, slot: &FileSlot) -> Option<OptionalTerm> {
    let rule = form.rule;
    let has = |key| rule.has(&rule.file.encounter.slot(key));
    let optional = |offer, label, before, after, usual| {
        Some(OptionalTerm {
            offer,
            label,
            before,
            after,
            usual,
        })
    };
    match key {
        EncounterKey::Attempts => {
            form.line("Attempts in all:");
            form.whole(slot, "Most attempts", "no limit");
            if rule.file.text(slot) != "1" {
                retry::after_any_attempt(form);
            }
        }
        EncounterKey::Faces => {
            form.line("In a mixed group, an attempt faces");
            choice(form, slot, "In a mixed group, an attempt faces", &FACES);
            roll_for_each_kind(form);
        }
        EncounterKey::Pick if has("pick") || is_limited(rule) => {
            form.line("Targets are picked");
            choice(form, slot, "Targets are picked", &PICKS);
        }
        EncounterKey::EndsOn if has("ends_on") || (rule.faces_every_kind() && can_end(rule)) => {
            form.aside("The attempts end on a failure against");
            choice(form, slot, "The attempts end on", &ENDINGS);
        }
        EncounterKey::Pick | EncounterKey::EndsOn => {}
        // A shared pool of Hit Dice has said this already.
        EncounterKey::Cost
            if !has("budget")
                && rule.parsed.read_what_is_paid()
                && rule.file.text(slot) == "hd" => {}
        EncounterKey::Cost => {
            return optional(
                "A cost for each",
                "Cost of each",
                "Each one costs",
                "",
                "hd",
            );
        }
        EncounterKey::Budget => {
            let (before, after) = ("An attempt has", "points to spend on its targets");
            return optional("A budget to spend", "Budget", before, after, "2d6");
        }
        EncounterKey::Targets => {
            let (before, after) = ("An attempt targets up to", "of a kind");
            return optional(
                "Most targets of a kind",
                "Targets of a kind",
                before,
                after,
                "6",
            );
        }
        EncounterKey::TotalTargets => {
            let (before, after) = ("An attempt targets up to", "in all");
            return optional("Most targets in all", "Targets in all", before, after, "6");
        }
        EncounterKey::Order => {
            let (before, after) = ("Kinds are faced from the lowest", "up");
            return optional("The weakest first", "Order of kinds", before, after, "hd");
        }
        EncounterKey::HitPoints => {
            let before = "Unless a list says, hit points are";
            return optional("Other hit points", "Hit points", before, "", "(ceil(hd))d8");
        }
    }
    None
}

fn optional_line(form: &mut Composer, key: EncounterKey, slot: &FileSlot, term: &OptionalTerm) {
    let rule = form.rule;
    form.line(term.before);
    form.whole(slot, term.label, "");
    form.say(term.after);
    if !form.cross(&term.label.to_lowercase()) {
        return;
    }
    form.draft.clear(slot);
    let beside = |key| rule.file.encounter.slot(key);
    match key {
        EncounterKey::Budget if !rule.parsed.read_what_is_paid() => {
            form.draft.clear(&beside("cost"))
        }
        EncounterKey::Targets | EncounterKey::TotalTargets if rule.has(&beside("pick")) => {
            set_choice(form, &beside("pick"), PICKS[0].1, &PICKS);
        }
        _ => {}
    }
}

fn can_add(rule: &RuleReading, key: EncounterKey) -> bool {
    let has = |key| rule.has(&rule.file.encounter.slot(key));
    let is_at_random = rule.file.encounter.text("pick").as_deref() == Some("at random");
    let mut outcomes = rule.file.outcomes.iter();
    match key {
        EncounterKey::Budget | EncounterKey::Targets => !is_at_random,
        EncounterKey::TotalTargets => rule.faces_every_kind() && !is_at_random,
        EncounterKey::Cost => has("budget") || rule.parsed.read_what_is_paid(),
        EncounterKey::HitPoints => outcomes.any(|outcome| rule.has(&outcome.slot("damage"))),
        _ => true,
    }
}

/// Whether only some creatures are targets, so that they can be picked at random.
fn is_limited(rule: &RuleReading) -> bool {
    let has = |key| rule.has(&rule.file.encounter.slot(key));
    rule.faces_every_kind() && !has("budget") && has("targets") != has("total_targets")
}

fn can_end(rule: &RuleReading) -> bool {
    let mut outcomes = rule.file.outcomes.iter();
    outcomes.any(|outcome| rule.has(&outcome.slot("ends")))
}

/// The first option is what holds if the key is left out.
fn choice(form: &mut Composer, slot: &FileSlot, label: &str, options: &[(&str, &str)]) {
    let written = form.rule.file.field(slot).map(|field| field.typed());
    let mut value = written.as_deref().unwrap_or(options[0].1);
    if form.menu(label, &mut value, options) {
        set_choice(form, slot, value, options);
    }
}

fn set_choice(form: &mut Composer, slot: &FileSlot, value: &str, options: &[(&str, &str)]) {
    match value == options[0].1 && !form.rule.inherits(slot) {
        true => form.draft.clear(slot),
        false => form.draft.set(slot, value),
    }
}

fn roll_for_each_kind(form: &mut Composer) {
    let rule = form.rule;
    let Some(roll) = who_rolls::priests_dice(rule).filter(|_| rule.faces_every_kind()) else {
        return;
    };
    let mut is_anew = roll.text("each_kind").as_deref() == Some("true");
    form.aside(&format!("The {} rolls", rule.term("priest")));
    if form.menu("In a mixed group, the roll is made", &mut is_anew, &ROLLS) {
        (form.draft).amend(&roll.slot("each_kind"), &is_anew.to_string());
    }
}
