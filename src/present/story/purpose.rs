//! What some dice are rolled for.

use indexmap::IndexSet;

use crate::dice::Expr;
use crate::present::needs::in_sentence;
use crate::rule::{Outcome, Rule};

/// Such as `turned` or `saving throw`. `name` is that of the value or the outcome in which the
/// dice are written, and `held` are the outcomes that came of the attempt, if they are known.
pub fn purpose(rule: &Rule, name: &str, held: &[&Outcome]) -> String {
    let all: Vec<&Outcome> = rule.outcomes.iter().chain(&rule.each_outcomes).collect();
    if let Some(state) = counts(rule, name, if held.is_empty() { &all } else { held }) {
        return state;
    }
    if rule.definitions.contains_key(name) {
        return rule.noun(name);
    }
    match (all.iter().find(|outcome| outcome.name == name), name) {
        (Some(outcome), _) => format!("for “{}”", in_sentence(rule, outcome)),
        (None, "for_rounds") => "rounds that it lasts".into(),
        (None, "until") => "to recover".into(),
        (None, "total_targets") => "targets".into(),
        (None, key) => key.into(),
    }
}

/// The state of those that the dice count, if counting them is all that the dice do.
fn counts(rule: &Rule, name: &str, outcomes: &[&Outcome]) -> Option<String> {
    let reads = |outcome: &Outcome, formula: &Expr| {
        let has_dice = rule.rolls(formula);
        (outcome.name == name && has_dice) || names_behind(rule, formula).contains(name)
    };
    let all = rule.outcomes.iter().chain(&rule.each_outcomes);
    let mut conditions = all.filter_map(|outcome| Some((outcome, outcome.when.as_ref()?)));
    if conditions.any(|(outcome, when)| reads(outcome, when)) {
        return None;
    }
    let mut counted = IndexSet::new();
    for outcome in outcomes {
        for key in rule.counted() {
            let amount = outcome.amount(&key);
            if let Some(amount) = amount.filter(|amount| reads(outcome, amount)) {
                // Such dice count Hit Dice, and not creatures.
                if names_behind(rule, amount).contains("hd") {
                    return None;
                }
                counted.insert(key);
            }
        }
    }
    match &Vec::from_iter(counted)[..] {
        [only] => Some(rule.state(only)),
        _ => None,
    }
}

/// Those that a formula reads, and those that the values among them read in turn.
fn names_behind<'r>(rule: &'r Rule, formula: &'r Expr) -> IndexSet<&'r str> {
    let mut names: IndexSet<&str> = names_in(formula).collect();
    let mut next = 0;
    while let Some(&name) = names.get_index(next) {
        // The Turn number only picks a row or sets a target, whatever it is made from.
        let value = rule.value(name).filter(|_| name != "turn");
        names.extend(value.into_iter().flat_map(names_in));
        next += 1;
    }
    names
}

fn names_in(formula: &Expr) -> impl Iterator<Item = &str> {
    formula.walk().filter_map(Expr::as_name)
}
