//! The damage that an outcome deals.

use super::amounts;
use super::check_text::write_with_checks;
use crate::rule::clause::DamageClause;
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::web::form::composer::Composer;
use crate::web::form::reading::RuleReading;

const USUAL_DAMAGE: &str = "1d6";
const ROLLED: [(&str, bool); 2] = [("rolled once for all", true), ("rolled for each", false)];

pub fn compose<'a>(form: &mut Composer<'a>, outcome: &'a FileEntry) {
    let rule = form.rule;
    let (slot, title) = (outcome.slot("damage"), rule.title(outcome));
    let is_for_each = outcome.section == Section::EachOutcome;
    if is_for_each {
        form.line("It takes");
    } else {
        amounts::compose(
            form,
            &outcome.slot("damaged"),
            &format!("damaged on {title}"),
        );
        form.say("take");
    }
    let mut damage = read(rule, &slot);
    let label = format!("Damage on {title}");
    let blast = blast(rule, outcome);
    let mut is_changed = false;
    if let Some(blast) = blast {
        form.shown.insert(blast.name.clone());
        form.at(&blast.main_slot());
        let mut dice = rule.file.text(&blast.main_slot());
        if form.formula(&label, &mut dice) {
            if rule.mentions(&blast.name) == 1 && same_roll(rule, &slot, &dice).is_none() {
                form.draft.set(&blast.main_slot(), &dice);
            } else {
                release(form, outcome);
                *damage.full_mut() = rolled_once(form, &slot, &dice);
                is_changed = true;
            }
        }
    } else {
        form.at(&slot);
        is_changed |= form.formula(&label, damage.full_mut());
    }
    form.say("damage");

    let full = damage.full_mut().clone();
    let mut shares = vec![
        ("in full", DamageClause::Full(full.clone())),
        ("halved", DamageClause::Half(full.clone())),
    ];
    if is_for_each && rule.checks.save.is_some() {
        shares.push((
            "or half if it saves",
            DamageClause::HalfOnSave(full.clone()),
        ));
    }
    is_changed |= form.menu(&format!("{label}: how much"), &mut damage, &shares);

    let has_own_dice = rule.file.parse(&full).is_ok_and(|full| full.rolls());
    let mut is_rolled_once = blast.is_some();
    if is_for_each
        && (is_rolled_once || has_own_dice)
        && form.menu(&format!("{label}: how often"), &mut is_rolled_once, &ROLLED)
    {
        release(form, outcome);
        *damage.full_mut() = match blast {
            Some(blast) => rule.file.text(&blast.main_slot()),
            None => rolled_once(form, &slot, &full),
        };
        is_changed = true;
    }
    if is_changed {
        write_with_checks(form, &slot, &damage.formula(&rule.checks));
    }
    if form.cross(&format!("the damage on {title}")) {
        release(form, outcome);
        amounts::release(form, &outcome.slot("damaged"));
        form.draft.clear(&slot);
        form.draft.clear(&outcome.slot("damaged"));
    }
}

pub fn add(form: &mut Composer, slot: &FileSlot) {
    if slot.section == Section::EachOutcome {
        let blast = rolled_once(form, slot, USUAL_DAMAGE);
        form.draft.set(slot, &blast);
    } else {
        form.draft.set(slot, USUAL_DAMAGE);
        (form.draft).set(
            &FileSlot::new(slot.section, &slot.name, "damaged"),
            "targets",
        );
    }
}

pub fn release(form: &mut Composer, outcome: &FileEntry) {
    if let Some(blast) = blast(form.rule, outcome) {
        form.draft.release(&blast.name);
    }
}

fn read(rule: &RuleReading, slot: &FileSlot) -> DamageClause<String> {
    match rule.formula(slot) {
        Some(formula) => rule.clauses.damage(formula),
        None => DamageClause::Full(rule.file.text(slot)),
    }
}

/// The value that makes one roll of it for every creature, if only damage reads that.
fn blast<'a>(rule: &RuleReading<'a>, outcome: &FileEntry) -> Option<&'a FileEntry> {
    let dealt = |outcome: &FileEntry| rule.value(read(rule, &outcome.slot("damage")).full_mut());
    let value = dealt(outcome)?;
    let all_dealt = rule.file.outcomes.iter().filter_map(dealt);
    let uses = all_dealt.filter(|other| other.name == value.name).count();
    let is_a_check = ["roll", "margin"].contains(&value.name.as_str());
    let is_shared = value.section == Section::Values && value.get("about").is_none();
    (is_shared && !is_a_check && rule.mentions(&value.name) == uses).then_some(value)
}

/// The roll of these dice that another outcome in the slot's list already makes for all.
fn same_roll<'a>(rule: &RuleReading<'a>, slot: &FileSlot, dice: &str) -> Option<&'a FileEntry> {
    let dice = rule.file.parse(dice).ok()?;
    let outcomes = rule.file.outcomes_in(slot.section);
    outcomes
        .filter(|other| other.name != slot.name)
        .filter_map(|other| blast(rule, other))
        .find(|blast| rule.formula(&blast.main_slot()) == Some(&dice))
}

/// Gives the name of a value for the dice. The same dice are one roll, whichever outcome deals it.
fn rolled_once(form: &mut Composer, slot: &FileSlot, dice: &str) -> String {
    if let Some(blast) = same_roll(form.rule, slot, dice) {
        return blast.name.clone();
    }
    let name = form.rule.free_name("blast");
    form.draft.define(Section::Values, &name, dice);
    name
}
