//! Puts short values where they are used. A roll that is used twice keeps its name.

use std::collections::HashMap;

use super::addends;
use crate::dice::{Expr, ExprKind};
use crate::rule::language::Type;
use crate::rule::{Role, Rule};

/// A condition with more parts or more uses than these keeps its name, and is explained once.
const LONGEST_TEST: usize = 16;
const MOST_USES: usize = 4;
/// Each value takes a pass over the rule, so any past this many keep their names.
const MOST_VALUES: usize = 200;

/// Where a formula stands.
#[derive(Clone, Copy)]
struct Stand {
    within: Within,
    /// Whether dice that are written there are rolled for each creature.
    is_own: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Within {
    /// A condition or a limit, which any attempt may work out.
    Attempt,
    Value {
        each_kind: bool,
    },
    /// What this outcome does.
    Outcome(usize),
    /// Something that rolls all its dice afresh.
    Apart(usize),
}

/// The definitions come before those that they read, so each use is counted where it ends up.
pub fn short_values(rule: &mut Rule, has_words: &dyn Fn(&str) -> bool, is_mixed: bool) {
    let has_several_outcomes = is_mixed && rule.encounter.all_kinds;
    for name in Vec::from_iter(rule.definitions.keys().take(MOST_VALUES).cloned()) {
        let definition = rule.definitions[&name].clone();
        let Role::Value {
            formula,
            own,
            each_kind,
        } = &definition.role
        else {
            continue;
        };
        let mut uses = Vec::new();
        let mut is_only_amount = true;
        for (stand, user) in formulas(rule) {
            for _ in user.names().filter(|read| *read == name) {
                is_only_amount &=
                    user.is_name(&name) && !matches!(stand.within, Within::Value { .. });
                uses.push(stand);
            }
        }

        let is_short = match definition.value_type {
            Type::Truth => formula.walk().count() <= LONGEST_TEST && uses.len() <= MOST_USES,
            _ => is_only_amount || is_plain_roll(formula),
        };
        let keeps_its_roll = !rule.rolls(formula)
            || !(*each_kind && is_mixed) && is_one_roll(&uses, *own, has_several_outcomes && !own);
        let is_known_by_name = name == "turn" || name == "roll" && !own || has_words(&name);
        if is_short && keeps_its_roll && !is_known_by_name {
            rule.definitions.shift_remove(&name);
            for (_, user) in formulas(rule) {
                replace(user, &name, formula);
            }
        }
    }
}

/// Such as `2d6 + level`.
fn is_plain_roll(formula: &Expr) -> bool {
    let is_simple = |part: &Expr| part.parts().is_empty();
    let is_plain =
        |term: &Expr| is_simple(term) || term.is_dice() && term.parts().into_iter().all(is_simple);
    formula.rolls() && addends(formula).iter().all(|(_, term)| is_plain(term))
}

/// Whether dice could be written out at each of these uses, and still be one roll.
fn is_one_roll(uses: &[Stand], is_own: bool, has_several_outcomes: bool) -> bool {
    let mut times: HashMap<Within, usize> = HashMap::new();
    for stand in uses {
        *times.entry(stand.within).or_default() += 1;
    }
    let can_meet = |one: Within, other: Within| match (one, other) {
        (Within::Value { .. }, _) | (_, Within::Value { .. }) => true,
        (Within::Apart(_), _) | (_, Within::Apart(_)) => false,
        (Within::Outcome(_), Within::Outcome(_)) => has_several_outcomes,
        _ => true,
    };
    uses.iter().all(|stand| {
        let mut others = times.keys().filter(|other| **other != stand.within);
        stand.is_own == is_own
            && stand.within != Within::Value { each_kind: true }
            && times[&stand.within] == 1
            && !others.any(|other| can_meet(stand.within, *other))
    })
}

fn formulas(rule: &mut Rule) -> Vec<(Stand, &mut Expr)> {
    let mut all = Vec::new();
    let mut add = |within, is_own, formula| {
        let within = match within {
            Within::Apart(_) => Within::Apart(all.len()),
            within => within,
        };
        all.push((Stand { within, is_own }, formula));
    };
    let apart = Within::Apart(0);
    for definition in rule.definitions.values_mut() {
        let (within, is_own) = match definition.role {
            Role::Value { own, each_kind, .. } => (Within::Value { each_kind }, own),
            Role::Input(_) => (Within::Value { each_kind: false }, false),
            Role::Counter { .. } | Role::OwnCounter { .. } => (apart, true),
            Role::Table(_) | Role::Result { .. } => continue,
        };
        if let Some(formula) = definition.formula_mut() {
            add(within, is_own, formula);
        }
    }
    let hit_points = rule.encounter.hit_points.as_ref().map(std::ptr::from_ref);
    for formula in rule.encounter.formulas_mut() {
        match hit_points == Some(formula) {
            true => add(apart, true, formula),
            false => add(Within::Attempt, false, formula),
        }
    }
    let own = rule.each_outcomes.iter_mut().map(|step| (true, step));
    let shared = rule.outcomes.iter_mut().map(|step| (false, step));
    for (at, (is_own, step)) in own.chain(shared).enumerate() {
        let [when, until] =
            [&step.when, &step.until].map(|key| key.as_ref().map(std::ptr::from_ref));
        for formula in step.formulas_mut() {
            match Some(std::ptr::from_ref(formula)) {
                key if key == when => add(Within::Attempt, is_own, formula),
                key if key == until => add(apart, true, formula),
                _ => add(Within::Outcome(at), is_own, formula),
            }
        }
    }
    all
}

fn replace(formula: &mut Expr, name: &str, body: &Expr) {
    if formula.is_name(name) {
        *formula = body.clone();
    }
    for part in formula.parts_mut() {
        replace(part, name, body);
    }
    if matches!(formula.kind, ExprKind::Not(_)) {
        *formula = super::tidy::tidied(formula.clone());
    }
}
