//! The sentences of the priest's check and of a creature's save.

use super::check_text::{usual_check, write_check};
use super::condition::{self, ConditionPlace};
use super::{tables, values, who_rolls};
use crate::rule::clause::{CheckClause, CheckTarget, Direction, Modifier, Roller};
use crate::web::form::composer::Composer;

const TO_A_TABLE: &str = "reach the number in a table";
const NO_AIM: &str = "be used as the outcomes say";

const AIMS: [(&str, (Direction, bool)); 4] = [
    ("be at least", (Direction::Over, true)),
    ("be over", (Direction::Over, false)),
    ("be at most", (Direction::Under, true)),
    ("be under", (Direction::Under, false)),
];

struct CheckLabels {
    dice: &'static str,
    adds: &'static str,
    aim: &'static str,
    target: &'static str,
    modifier: &'static str,
}

const OF_CHECK: CheckLabels = CheckLabels {
    dice: "Dice rolled",
    adds: "Added to the roll",
    aim: "The total must",
    target: "Number to reach",
    modifier: "modifier",
};

const OF_SAVE: CheckLabels = CheckLabels {
    dice: "Dice rolled to save",
    adds: "Added to the save",
    aim: "The save must",
    target: "Number to save against",
    modifier: "save modifier",
};

pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    match &rule.checks.check {
        Some(check) => sentences(form, check.clone(), &OF_CHECK),
        None => dice_alone(form),
    }
    if let Some(save) = &rule.checks.save {
        if who_rolls::priests_dice(rule).is_some() {
            form.line(&format!("Each {} rolls", rule.term("creature")));
        }
        sentences(form, save.clone(), &OF_SAVE);
    }
}

/// A roll that no condition sets against a number.
fn dice_alone(form: &mut Composer) {
    let rule = form.rule;
    let Some(roll) = who_rolls::priests_dice(rule) else {
        return;
    };
    form.shown.insert(roll.name.clone());
    form.whole(&roll.main_slot(), OF_CHECK.dice, "");
    if rule.value(Roller::Priest.usual_margin()).is_none() {
        let mut check = usual_check(rule, Roller::Priest);
        check.adds.clear();
        form.line("The total must");
        if aim(form, &mut check, NO_AIM, &OF_CHECK) {
            write_check(form, check);
        }
    }
    values::explain(form);
}

fn sentences(form: &mut Composer, mut check: CheckClause<String>, labels: &CheckLabels) {
    let rule = form.rule;
    let names = [&check.names.roll, &check.names.margin];
    form.shown.extend(names.into_iter().flatten().cloned());
    form.shown.insert(check.roller.success_name().into());
    let slot_of = |name: &str| rule.value(name).map(|value| value.main_slot());
    let deciding = rule.formulas().find(|(_, formula)| {
        let mut degrees = (formula.walk()).filter_map(|part| rule.clauses.degree::<String>(part));
        degrees.any(|(roller, _)| roller == check.roller)
    });
    let home = slot_of(check.margin_name()).or(deciding.map(|(slot, _)| slot.clone()));
    let (mut adds, mut modifiers) = rule.clauses.modifiers::<String>(check.roller);

    form.slot = slot_of(check.roll_name()).or(home.clone());
    let mut is_changed = form.formula(labels.dice, &mut check.dice);
    form.say("and adds");
    form.slot = home;
    let mut adds_changed = form.optional_formula(labels.adds, "nothing", &mut adds);
    adds_changed |= modifier_lines(form, &mut modifiers, labels);

    form.line(match check.roller {
        Roller::Priest => "The total must",
        Roller::Creature => "To save, the total must",
    });
    let current = AIMS
        .iter()
        .find(|(_, aim)| *aim == (check.aim, check.wins_ties));
    let current = match check.target {
        CheckTarget::Cell(_) => TO_A_TABLE,
        _ => current.map_or("", |(words, _)| words),
    };
    let mut aimed = check.clone();
    if aim(form, &mut aimed, current, labels) {
        write_check(form, aimed);
    }
    is_changed |= target(form, &mut check.target, labels);
    values::explain(form);

    form.line("");
    let label = format!("Add a {}", labels.modifier);
    let offers = condition::situations(rule);
    if let Some(when) = form.offer(&label, "A bonus or a penalty", offers) {
        let amount = "2".into();
        modifiers.push(Modifier { amount, when });
        adds_changed = true;
    }
    if adds_changed {
        check.adds = Modifier::added_to(&adds, &modifiers, &rule.checks);
    }
    if is_changed || adds_changed {
        write_check(form, check);
    }
}

fn modifier_lines(
    form: &mut Composer,
    modifiers: &mut Vec<Modifier<String>>,
    labels: &CheckLabels,
) -> bool {
    let mut is_changed = false;
    let mut number = 0;
    modifiers.retain_mut(|modifier| {
        number += 1;
        let name = format!("{} {number}", labels.modifier);
        form.line("Add");
        is_changed |= form.formula(&format!("Size of {name}"), &mut modifier.amount);
        form.say("when");
        let label = format!("Condition of {name}");
        is_changed |=
            condition::compose(form, &label, &mut modifier.when, ConditionPlace::Modifier);
        if let Some(joined) =
            condition::offer_another(form, &label, &modifier.when, ConditionPlace::Modifier)
        {
            modifier.when = joined;
            is_changed = true;
        }
        let is_removed = form.cross(&name);
        is_changed |= is_removed;
        !is_removed
    });
    is_changed
}

fn aim(
    form: &mut Composer,
    check: &mut CheckClause<String>,
    current: &str,
    labels: &CheckLabels,
) -> bool {
    let aims = AIMS
        .iter()
        .map(|(words, aim)| (words.to_string(), Some(*aim)));
    let mut options: Vec<_> = aims.collect();
    match check.target {
        CheckTarget::Opposed { .. } => {
            options.retain(|(_, aim)| aim.is_some_and(|(direction, _)| direction == check.aim))
        }
        _ if check.roller == Roller::Priest => options.push((TO_A_TABLE.into(), None)),
        _ => {}
    }
    let Some(picked) = form.pick(labels.aim, current, options) else {
        return false;
    };
    (check.aim, check.wins_ties) = picked.unwrap_or((Direction::Over, true));
    if picked.is_none() {
        check.target = CheckTarget::Cell(tables::cell_to_beat(form));
    } else if let CheckTarget::Cell(_) = check.target {
        check.target = usual_check(form.rule, check.roller).target;
    }
    true
}

fn target(form: &mut Composer, target: &mut CheckTarget<String>, labels: &CheckLabels) -> bool {
    let rule = form.rule;
    match target {
        CheckTarget::Number(number) => form.optional_formula(labels.target, "0", number),
        CheckTarget::Opposed { name, dice } => {
            form.shown.insert(name.clone());
            form.say(&format!("each {}’s own roll of", rule.term("creature")));
            form.slot = rule.value(name).map(|value| value.main_slot());
            form.formula("Dice rolled against it", dice)
        }
        // How a named cell is looked up is among the workings.
        CheckTarget::Cell(cell) if rule.value(cell).is_some() => false,
        CheckTarget::Cell(cell) => form.formula(labels.target, cell),
    }
}
