//! Who rolls: the priest, each creature, both, or no one.

use super::check_text::{usual_check, write_checks};
use super::{amounts, new_outcome, outcomes, retry};
use crate::rule::clause::{CheckTarget, Checks, Direction, Roller};
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::web::form::composer::Composer;
use crate::web::form::reading::RuleReading;

#[derive(Clone, Copy, PartialEq)]
enum WhoRolls {
    Priest,
    Creature,
    Opposed,
    Both,
    NoOne,
}

/// Starts the first sentence, up to its dice.
pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    let (priest, creature) = (rule.term("priest"), rule.term("creature"));
    let options = [
        (format!("The {priest}"), WhoRolls::Priest),
        (format!("Each {creature}, as a save,"), WhoRolls::Creature),
        (
            format!("The {priest}, opposed by each {creature},"),
            WhoRolls::Opposed,
        ),
        (format!("The {priest}, before they save,"), WhoRolls::Both),
        ("No one".into(), WhoRolls::NoOne),
    ];
    let mut who = who_rolls(rule);
    form.line("");
    // A variant cannot take its parent's rolls away, or hand its outcomes to each creature.
    if rule.file.outcomes.iter().any(|outcome| outcome.inherited) {
        let chosen = options.iter().find(|(_, option)| *option == who);
        form.say(chosen.map_or("", |(words, _)| words));
    } else if form.menu("Who rolls", &mut who, &options) {
        change(form, who);
    }
    form.say("rolls");
}

fn who_rolls(rule: &RuleReading) -> WhoRolls {
    let target = rule.checks.check.as_ref().map(|check| &check.target);
    match (priests_dice(rule), &rule.checks.save) {
        _ if matches!(target, Some(CheckTarget::Opposed { .. })) => WhoRolls::Opposed,
        (Some(_), None) => WhoRolls::Priest,
        (Some(_), Some(_)) => WhoRolls::Both,
        (None, Some(_)) => WhoRolls::Creature,
        (None, None) => WhoRolls::NoOne,
    }
}

pub fn priests_dice<'a>(rule: &RuleReading<'a>) -> Option<&'a FileEntry> {
    let roll = rule.value(Roller::Priest.usual_roll());
    roll.filter(|roll| roll.section == Section::Values)
}

fn change(form: &mut Composer, who: WhoRolls) {
    use WhoRolls::*;
    let rule = form.rule;
    let kept = |roller| {
        let old = rule.checks.of(roller).cloned();
        old.unwrap_or_else(|| usual_check(rule, roller))
    };
    let mut new = Checks {
        check: matches!(who, Priest | Opposed | Both).then(|| kept(Roller::Priest)),
        save: matches!(who, Creature | Both).then(|| kept(Roller::Creature)),
    };
    if let Some(check) = &mut new.check {
        if who == Opposed {
            check.aim = Direction::Over;
            check.target = CheckTarget::Opposed {
                name: rule.free_name("defence"),
                dice: format!("{} + floor(hd)", check.dice),
            };
        } else if let CheckTarget::Opposed { .. } = check.target {
            check.target = usual_check(rule, Roller::Priest).target;
        }
    }
    write_checks(form, &new);
    if new.check.is_none() && priests_dice(rule).is_some() {
        form.draft.remove(Roller::Priest.usual_roll());
    }
    let list = match who {
        Creature | Opposed | Both => give_to_each_creature(form),
        Priest => give_to_the_attempt(form),
        NoOne => return,
    };
    let has_condition = |outcome: &FileEntry| outcome.get("when").is_some();
    if !rule.file.outcomes.iter().any(has_condition) {
        new_outcome::add_first(form, list, &new);
    }
}

/// Each of these tells which list the outcomes are in afterwards.
fn give_to_each_creature(form: &mut Composer) -> Section {
    let rule = form.rule;
    if rule.file.order(Section::EachOutcome).is_empty() {
        for outcome in rule.file.outcomes_in(Section::Outcome) {
            for slot in amount_slots(rule, outcome) {
                amounts::release(form, &slot);
                form.draft.set(&slot, "true");
            }
            form.draft.clear(&outcome.slot("damaged"));
            form.draft.clear(&outcome.slot("ends"));
        }
        // No outcome ends the attempts any longer.
        let attempts = rule.file.encounter.slot("attempts");
        if !rule.has(&attempts) {
            form.draft.set(&attempts, "1");
        }
        (form.draft).attempt(|file| file.move_outcomes(Section::Outcome, Section::EachOutcome));
    }
    Section::EachOutcome
}

fn give_to_the_attempt(form: &mut Composer) -> Section {
    let rule = form.rule;
    if rule.file.order(Section::EachOutcome).is_empty() {
        return Section::Outcome;
    }
    if let Some(holder) = retry::holder(rule) {
        outcomes::remove(form, holder);
    } else if !rule.file.order(Section::Outcome).is_empty() {
        return Section::EachOutcome;
    }
    for outcome in rule.file.outcomes_in(Section::EachOutcome) {
        for slot in amount_slots(rule, outcome) {
            match rule.file.text(&slot).as_str() {
                "true" => form.draft.set(&slot, "targets"),
                test => form.draft.set(&slot, &format!("if({test}, targets, 0)")),
            }
        }
        if rule.has(&outcome.slot("damage")) {
            form.draft.set(&outcome.slot("damaged"), "targets");
        }
    }
    (form.draft).attempt(|file| file.move_outcomes(Section::EachOutcome, Section::Outcome));
    Section::Outcome
}

fn amount_slots(rule: &RuleReading, outcome: &FileEntry) -> Vec<FileSlot> {
    let keys = outcome.keys.keys();
    let amounts = keys.filter(|key| amounts::is_amount(rule, key) && *key != "damaged");
    amounts.map(|key| outcome.slot(key)).collect()
}
