//! Writing a check back: its roll, its margin, and each condition that asks how it went.

use crate::dice::{Expr, Reach};
use crate::rule::clause::{
    CheckClause, CheckNames, CheckTarget, Checks, Condition, Degree, Direction, Roller,
};
use crate::rule::file::{FileSlot, Section};
use crate::web::form::composer::Composer;
use crate::web::form::reading::RuleReading;

const ROLLERS: [Roller; 2] = [Roller::Priest, Roller::Creature];

/// What a new check starts as.
pub fn usual_check(rule: &RuleReading, roller: Roller) -> CheckClause<String> {
    let (dice, adds, target) = match roller {
        Roller::Priest => ("2d6", "level", "8 + hd"),
        Roller::Creature => ("1d20", "floor(hd)", "10 + level"),
    };
    let own_dice = rule.value(roller.usual_roll());
    let own_dice = own_dice.and_then(|roll| roll.text("formula"));
    CheckClause {
        roller,
        dice: own_dice.unwrap_or_else(|| dice.into()),
        adds: adds.into(),
        aim: Direction::Over,
        wins_ties: true,
        target: CheckTarget::Number(target.into()),
        names: CheckNames::default(),
    }
}

pub fn write_check(form: &mut Composer, check: CheckClause<String>) {
    let mut checks = form.rule.checks.clone();
    match check.roller {
        Roller::Priest => checks.check = Some(check),
        Roller::Creature => checks.save = Some(check),
    }
    write_checks(form, &checks);
}

pub fn write_checks(form: &mut Composer, new: &Checks) {
    let old = &form.rule.checks;
    let mut respelled = Vec::new();
    for roller in ROLLERS {
        match (old.of(roller), new.of(roller)) {
            (old, new) if old == new => {}
            (Some(old), Some(new)) if differs_only_in_named_dice(old, new) => {
                define_dice(form, new)
            }
            (old, new) => {
                forget(form, old, new);
                new.inspect(|new| define(form, new));
                respelled.push(roller);
            }
        }
    }
    respell(form, new, &respelled);
    form.draft.checks = new.clone();
}

/// Writes a formula that may speak of a check, which then needs its names.
pub fn write_with_checks(form: &mut Composer, slot: &FileSlot, text: &str) {
    let rule = form.rule;
    let formula = rule.file.parse(text).ok();
    let is_read = |check: &CheckClause<String>| {
        let mut names = formula.iter().flat_map(Expr::names);
        names.any(|name| name == check.margin_name() || name == check.roll_name())
    };
    let unnamed = ROLLERS.into_iter().filter(|roller| {
        let check = rule.checks.of(*roller);
        check.is_some_and(|check| check.names.margin.is_none() && is_read(check))
    });
    let unnamed: Vec<Roller> = unnamed.collect();
    for check in unnamed.iter().filter_map(|roller| rule.checks.of(*roller)) {
        define(form, check);
    }
    respell(form, &rule.checks, &unnamed);
    // A name such as `saves` was shown as what it stands for.
    for name in rule.formula(slot).into_iter().flat_map(Expr::names) {
        let value = rule
            .value(name)
            .and_then(|value| rule.formula(&value.main_slot()));
        if value.is_some_and(|value| rule.clauses.degree::<String>(value).is_some()) {
            form.draft.release(name);
        }
    }
    form.draft.write(slot, text);
}

fn differs_only_in_named_dice(old: &CheckClause<String>, new: &CheckClause<String>) -> bool {
    let mut rolled_alike = new.clone();
    rolled_alike.dice.clone_from(&old.dice);
    old.names.roll.is_some() && rolled_alike == *old
}

fn define_dice(form: &mut Composer, check: &CheckClause<String>) {
    let section = match check.roller {
        Roller::Priest => Section::Values,
        Roller::Creature => Section::EachValues,
    };
    form.draft.define(section, check.roll_name(), &check.dice);
}

fn define(form: &mut Composer, check: &CheckClause<String>) {
    define_dice(form, check);
    let mut is_for_each = check.roller == Roller::Creature;
    if let CheckTarget::Opposed { name, dice } = &check.target {
        form.draft.define(Section::EachValues, name, dice);
        is_for_each = true;
    }
    let Some(margin) = check.margin() else { return };
    let section = match is_for_each || reads_one_creature(form.rule, &margin) {
        true => Section::EachValues,
        false => Section::Values,
    };
    let old = form.rule.checks.of(check.roller);
    // A new opposed roll leaves the margin as it was typed.
    if old.is_none_or(|old| old.names.margin.is_none() || old.margin() != check.margin()) {
        form.draft.define(section, check.margin_name(), &margin);
    }
}

fn reads_one_creature(rule: &RuleReading, text: &str) -> bool {
    let is_own = |name| {
        let entry = rule.file.definitions.get(name);
        entry.is_some_and(|entry| {
            matches!(entry.section, Section::EachValues | Section::EachCounters)
        })
    };
    let Ok(formula) = rule.file.parse(text) else {
        return false;
    };
    let mut reaches = formula.givens().map(|given| given.reach());
    formula.names().any(is_own)
        || reaches.any(|reach| matches!(reach, Reach::Creature | Reach::HitPoints))
}

/// Takes out the names that only the old check had.
fn forget(
    form: &mut Composer,
    old: Option<&CheckClause<String>>,
    new: Option<&CheckClause<String>>,
) {
    let Some(old) = old else { return };
    if new.is_none() {
        let names = [&old.names.margin, &old.names.roll].into_iter().flatten();
        names.for_each(|name| form.draft.remove(name));
    }
    if new.is_some_and(|new| new.margin().is_none()) {
        form.draft.release(old.margin_name());
    }
    if let CheckTarget::Opposed { name, .. } = &old.target {
        form.draft.release(name);
    }
}

/// Rewrites each part of a formula that asks about these rollers' checks, and leaves the rest of
/// it as it was typed.
fn respell(form: &mut Composer, new: &Checks, rollers: &[Roller]) {
    let rule = form.rule;
    for (slot, formula) in rule.formulas() {
        let old = rule.file.text(slot);
        let mut text = String::new();
        let mut read_to = 0;
        for part in formula.walk() {
            if part.span.range.start >= read_to
                && let Some(replacement) = replacement(rule, new, rollers, slot, part)
            {
                text += &old[read_to..part.span.range.start];
                text += &replacement;
                read_to = part.span.range.end;
            }
        }
        text += &old[read_to..];
        if text != old {
            form.draft.set(slot, &text);
        }
    }
}

fn replacement<'a>(
    rule: &RuleReading<'a>,
    new: &Checks,
    rollers: &[Roller],
    slot: &FileSlot,
    part: &'a Expr,
) -> Option<String> {
    let old = &rule.checks;
    let Some((roller, degree)) = rule.clauses.degree::<String>(part) else {
        let is_of_dice = matches!(
            rule.clauses.condition::<String>(Some(part)),
            Condition::Natural(..) | Condition::Doubles
        );
        let has_lost_them = old.check.is_some() && new.check.is_none();
        return (is_of_dice && has_lost_them).then(|| "false".into());
    };
    if !rollers.contains(&roller) {
        return None;
    }
    if let Some(check) = new.of(roller) {
        let text = match (&check.target, &degree) {
            (CheckTarget::Cell(cell), Degree::Margin(..)) => format!("{cell} == 'D'"),
            (CheckTarget::Cell(_), Degree::Shortfall(..)) => "false".into(),
            _ => new.formula(roller, &degree),
        };
        let was_named = old.of(roller)?.names.margin.is_some();
        return (!was_named || text != old.formula(roller, &degree)).then_some(text);
    }
    // The other side's new roll takes its place, but the priest's cannot be made again later.
    let other = ROLLERS.into_iter().find(|other| *other != roller)?;
    let is_replaced = old.of(other).is_none() && new.of(other).is_some();
    if is_replaced && slot.key != "until" && slot.key != "damage" {
        return Some(new.formula(other, &degree.for_the_other_side()));
    }
    let goes_the_priests_way = matches!(
        (roller, degree),
        (Roller::Priest, Degree::Success) | (Roller::Creature, Degree::Failure)
    );
    Some(goes_the_priests_way.to_string())
}
