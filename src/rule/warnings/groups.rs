//! What is shared between creatures, or between kinds, otherwise than it looks.

use super::{MOST_FOLLOWED, Warnings};
use crate::dice::{Expr, ExprKind};
use crate::error::Error;
use crate::rule::{Outcome, Role, Rule};

/// The names that are always there, and differ from one kind to the next.
const OF_A_KIND: [&str; 7] = [
    "hd",
    "specials",
    "count",
    "turn",
    "remaining",
    "fresh",
    "targets",
];

pub fn warn(warnings: &mut Warnings) {
    let rule = warnings.rule;
    if rule.faces_all_kinds() {
        targets_of_each_kind(warnings);
        dice_of_each_kind(warnings);
    }
    one_save_for_all(warnings);
}

fn targets_of_each_kind(warnings: &mut Warnings) {
    let rule = warnings.rule;
    if let Some(targets) = &rule.encounter.targets
        && rule.encounter.total_targets.is_none()
        && !differs_by_kind(rule, targets)
    {
        let number = targets.place.text();
        let cause = format!("this is read as {number} of each kind, since every kind is faced");
        let warning = Error::new(cause)
            .note(format!(
                "to mean that, and say so, write `targets = \"min({number}, fresh)\"`"
            ))
            .help(
                "for that number in the whole group, write `total_targets` in place of `targets`",
            );
        warnings.add(&targets.place, warning);
    }
}

/// `(hd)d4` is one roll for two kinds of the same HD, and otherwise two.
fn dice_of_each_kind(warnings: &mut Warnings) {
    let rule = warnings.rule;
    let values = rule.definitions.iter().filter_map(|(name, definition)| {
        let is_apart = matches!(
            definition.role,
            Role::Value {
                each_kind: true,
                ..
            }
        );
        (definition.used && !is_apart).then_some(name)
    });
    let shared = values
        .filter_map(|name| rule.value(name))
        .chain(rule.outcomes.iter().flat_map(formulas));
    let parts = shared.flat_map(Expr::walk);
    let dice = parts.filter(|part| matches!(part.shape, ExprKind::Dice(_)));
    for part in dice.take(MOST_FOLLOWED) {
        if warnings.wants(&part.place) && differs_by_kind(rule, part) {
            let cause = format!(
                "`{}` is one roll for kinds that roll the same dice, and a new roll for any other",
                part.place.text()
            );
            let help = "for each kind to make its own, name it under [values], as in `number = { formula = \"…\", each_kind = true }`";
            warnings.add(&part.place, Error::new(cause).help(help));
        }
    }
}

fn formulas(outcome: &Outcome) -> impl Iterator<Item = &Expr> {
    let amounts = outcome.sets.values().map(|(_, amount)| amount);
    let keys = [
        &outcome.when,
        &outcome.ends,
        &outcome.damage,
        &outcome.damaged,
    ];
    keys.into_iter().flatten().chain(amounts)
}

/// A save under `[values]` is rolled once, and all pass or fail together.
fn one_save_for_all(warnings: &mut Warnings) {
    let rule = warnings.rule;
    let conditions = rule
        .each_outcomes
        .iter()
        .filter_map(|each| each.when.as_ref());
    let mut saves: Vec<&str> = conditions
        .flat_map(Expr::names)
        .filter(|name| is_a_save(name))
        .collect();
    saves.sort_unstable();
    saves.dedup();
    for name in saves {
        if let Some(formula) = rule.value(name)
            && formula
                .walk()
                .any(|part| matches!(part.shape, ExprKind::Dice(_)))
        {
            let warning = Error::new(format!(
                "`{name}` is rolled once, for all the creatures together"
            ))
            .note(format!("to mean that, and say so, call it `group_{name}`"))
            .help("for each creature to roll its own, move it to [each.values]");
            warnings.add(&rule.definitions[name].place, warning);
        }
    }
}

fn is_a_save(name: &str) -> bool {
    [
        "save",
        "save_roll",
        "saving_throw",
        "will_save",
        "wisdom_save",
    ]
    .contains(&name)
}

fn differs_by_kind(rule: &Rule, formula: &Expr) -> bool {
    rule.parts_under(formula).iter().any(|part| {
        let ExprKind::Name(name) = &part.shape else {
            return false;
        };
        match rule.definitions.get(name).map(|named| &named.role) {
            Some(Role::Input(input)) => input.creature && !input.fixed,
            Some(_) => name == "turn",
            None => OF_A_KIND.contains(&name.as_str()),
        }
    })
}
