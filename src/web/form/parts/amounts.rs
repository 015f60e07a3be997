//! How many creatures an outcome reaches.
//!
//! Outcomes that reach the same number share a named value. The first shows its blank, and the
//! others say "as many as" that one.

use super::spoken;
use crate::rule::clause::AmountClause;
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::rule::keys::OutcomeKey;
use crate::web::form::composer::{Composer, MenuOptions};
use crate::web::form::reading::RuleReading;

const ALL: &str = "All that are targeted";
const USUAL_NUMBER: &str = "2d6";
/// A longer menu of the amounts to share would bury its other options.
const MOST_TO_SHARE: usize = 4;

enum AmountChoice {
    Own(AmountClause<String>),
    Shared(FileSlot),
}

pub fn is_amount(rule: &RuleReading, key: &str) -> bool {
    use OutcomeKey::*;
    matches!(
        rule.file.outcome_key(key),
        Some(Turned | Destroyed | Spent | Damaged)
    ) || rule.is_result(key)
}

/// Starts a line with those that the slot reaches, and "are" or "is".
pub fn subject(form: &mut Composer, slot: &FileSlot, what: &str) {
    if slot.section == Section::EachOutcome {
        form.line("It is");
    } else {
        compose(form, slot, what);
        form.say("are");
    }
}

/// For one creature, an amount is `true` or a further condition.
pub fn proviso(form: &mut Composer, slot: &FileSlot, what: &str) {
    if slot.section == Section::EachOutcome && form.rule.file.text(slot) != "true" {
        form.say("if");
        form.whole(slot, &format!("Condition to be {what}"), "");
    }
}

/// Starts a line with a number and what it counts.
pub fn compose(form: &mut Composer, slot: &FileSlot, what: &str) {
    let rule = form.rule;
    let value = named(rule, slot);
    let home = value.map_or_else(|| slot.clone(), FileEntry::main_slot);
    form.shown.extend(value.map(|value| value.name.clone()));
    let mut amount = match rule.formula(&home) {
        Some(formula) => rule.clauses.amount(formula),
        None if rule.has(&home) => AmountClause::Creatures(rule.file.text(&home)),
        None => AmountClause::All,
    };
    let leader = value.and_then(|value| users(rule, &value.name).next());
    let leader = leader.filter(|leader| leader != slot);

    form.line("");
    form.at(&home);
    if let Some(number) = amount.number_mut().filter(|_| leader.is_none())
        && form.formula(&format!("Amount {what}"), number)
    {
        write(form, slot, value, &amount);
    }
    let chosen = match &leader {
        Some(leader) => as_many_as(rule, leader),
        None => unit(rule, &amount),
    };
    let options = options(rule, slot, &mut amount);
    match form.pick(&format!("Those {what}"), &chosen, options) {
        Some(AmountChoice::Own(amount)) => {
            write(form, slot, value.filter(|_| leader.is_none()), &amount);
        }
        Some(AmountChoice::Shared(leader)) => {
            release(form, slot);
            share(form, slot, &leader);
        }
        None => {}
    }
}

fn unit(rule: &RuleReading, amount: &AmountClause<String>) -> String {
    let of_each = match rule.faces_every_kind() {
        true => " of each kind",
        false => "",
    };
    let least = |at_least_one: &bool| match at_least_one {
        true => format!(" (at least one {})", rule.term("creature")),
        false => String::new(),
    };
    match amount {
        AmountClause::All => ALL.into(),
        AmountClause::Creatures(_) => format!("{}{of_each}", rule.plural()),
        AmountClause::HitDice { at_least_one, .. } => {
            format!("Hit Dice{of_each}{}", least(at_least_one))
        }
        AmountClause::SharedHitDice { at_least_one, .. } => {
            format!("Hit Dice in all{}", least(at_least_one))
        }
    }
}

fn options(
    rule: &RuleReading,
    slot: &FileSlot,
    amount: &mut AmountClause<String>,
) -> MenuOptions<AmountChoice> {
    let number = amount.number_mut().map_or(USUAL_NUMBER, |number| number);
    let pool = || number.to_owned();
    let mut units = vec![AmountClause::Creatures(pool())];
    units.extend([true, false].map(|at_least_one| AmountClause::HitDice {
        pool: pool(),
        at_least_one,
    }));
    let cost = rule.file.encounter.slot("cost");
    if !rule.has(&cost) || rule.file.text(&cost) == "hd" {
        units.extend(
            [true, false].map(|at_least_one| AmountClause::SharedHitDice {
                pool: pool(),
                at_least_one,
            }),
        );
    }
    units.push(AmountClause::All);
    let units = units.into_iter();
    let units = units.map(|amount| (unit(rule, &amount), AmountChoice::Own(amount)));
    let earlier = all(rule).take_while(|other| other != slot);
    let leaders = earlier.filter(|other| can_lead(rule, other));
    let leaders = leaders.map(|leader| (as_many_as(rule, &leader), AmountChoice::Shared(leader)));
    units.chain(leaders.take(MOST_TO_SHARE)).collect()
}

fn as_many_as(rule: &RuleReading, leader: &FileSlot) -> String {
    let title = rule.file.title(&leader.name);
    match all(rule).filter(|slot| slot.name == leader.name).count() {
        1 => format!("As many as for {}", spoken(title)),
        _ => format!("As many as are {} by {}", leader.key, spoken(title)),
    }
}

/// `value` is the name to write it under, if the slot leads those that share one.
fn write(
    form: &mut Composer,
    slot: &FileSlot,
    value: Option<&FileEntry>,
    amount: &AmountClause<String>,
) {
    let rule = form.rule;
    let is_shared = matches!(amount, AmountClause::SharedHitDice { .. });
    match value {
        Some(value) => {
            form.draft.set(&value.main_slot(), &amount.formula());
            // Words in place of the old formula would now be false on a sheet.
            form.draft.file.unset(&value.slot("about"));
        }
        // An outcome itself may not read what has been paid, where it faces one kind.
        None if is_shared => {
            let name = rule.free_name("reached");
            form.draft.define(Section::Values, &name, &amount.formula());
            form.draft.set(slot, &name);
        }
        None => form.draft.set(slot, &amount.formula()),
    }
    let cost = rule.file.encounter.slot("cost");
    if is_shared && !rule.has(&cost) {
        form.draft.set(&cost, "hd");
    }
}

fn share(form: &mut Composer, slot: &FileSlot, leader: &FileSlot) {
    let rule = form.rule;
    let name = named(rule, leader).map(|value| value.name.clone());
    let name = name.unwrap_or_else(|| {
        let name = rule.free_name("reached");
        (form.draft).define(Section::Values, &name, &rule.file.text(leader));
        form.draft.set(leader, &name);
        name
    });
    form.draft.set(slot, &name);
}

/// Creatures that are turned or destroyed start as many as another outcome reaches.
pub fn add(form: &mut Composer, slot: &FileSlot) {
    let rule = form.rule;
    if slot.section == Section::EachOutcome {
        return form.draft.set(slot, "true");
    }
    let removes = |slot: &FileSlot| slot.key == "turned" || slot.key == "destroyed";
    let mut others = all(rule).filter(|other| other.name != slot.name && removes(other));
    match others.find(|other| can_lead(rule, other)) {
        Some(leader) if removes(slot) => share(form, slot, &leader),
        _ => form.draft.set(slot, USUAL_NUMBER),
    }
    let beside = |key| FileSlot::new(slot.section, &slot.name, key);
    if rule.has(&beside("damage")) && !rule.has(&beside("damaged")) {
        form.draft.set(&beside("damaged"), "targets");
    }
}

/// Before a slot is cleared: what only it used goes too.
pub fn release(form: &mut Composer, slot: &FileSlot) {
    let rule = form.rule;
    if let Some(value) = named(rule, slot) {
        form.draft.release(&value.name);
    }
    if rule.is_result(&slot.key) {
        form.draft.release(&slot.key);
    }
}

/// The value that the slot names, if nothing but amounts read it.
fn named<'a>(rule: &RuleReading<'a>, slot: &FileSlot) -> Option<&'a FileEntry> {
    let value = rule.value(rule.formula(slot)?.as_name()?)?;
    let is_a_check = ["roll", "margin", "turn"].contains(&value.name.as_str());
    let is_plain = value.section == Section::Values && value.get("each_kind").is_none();
    let is_only_an_amount = users(rule, &value.name).count() == rule.mentions(&value.name);
    (is_plain && !is_a_check && is_only_an_amount).then_some(value)
}

fn users<'r>(rule: &'r RuleReading, name: &'r str) -> impl Iterator<Item = FileSlot> {
    all(rule).filter(move |slot| rule.formula(slot).is_some_and(|found| found.is_name(name)))
}

fn can_lead(rule: &RuleReading, slot: &FileSlot) -> bool {
    match named(rule, slot) {
        Some(value) => users(rule, &value.name).next().as_ref() == Some(slot),
        None => rule.formula(slot).is_some() && rule.file.text(slot) != "targets",
    }
}

fn all(rule: &RuleReading) -> impl Iterator<Item = FileSlot> {
    let outcomes = rule.file.outcomes_in(Section::Outcome);
    let slots = outcomes.flat_map(|outcome| outcome.keys.keys().map(|key| outcome.slot(key)));
    slots.filter(|slot| is_amount(rule, &slot.key) && rule.has(slot))
}
