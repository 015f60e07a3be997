//! What has no bearing on the odds. In a variant this is most often a misspelling, which leaves
//! the rule unchanged.

use super::Warnings;
use crate::dice::ExprKind;
use crate::error::Error;
use crate::rule::read::encounter;
use crate::rule::{Role, Rule};

pub fn warn(warnings: &mut Warnings) {
    let rule = warnings.rule;
    if rule.all_outcomes().next().is_none() {
        return;
    }
    let shown = rule.beside_turn.as_ref().map(|(name, _)| name);
    for (name, definition) in &rule.definitions {
        if !warnings.wants(&definition.place) || shown == Some(name) {
            continue;
        }
        if !definition.used {
            warnings.add(&definition.place, unused(rule, name));
        } else if matches!(definition.role, Role::Counter { .. }) && !is_set(rule, name) {
            let warning = Error::new(format!("the counter `{name}` never changes"))
                .help(format!("set it in an outcome: `{name} = \"{name} + 1\"`"));
            warnings.add(&definition.place, warning);
        }
    }
    if let Some(cost) = &rule.encounter.cost
        && rule.encounter.budget.is_none()
        && !warnings
            .parts
            .iter()
            .any(|part| matches!(&part.shape, ExprKind::Name(name) if name == "paid"))
    {
        let warning = Error::new("`cost` only adds to `paid`, which no formula reads")
            .help("to spend a pool, subtract it: `floor((pool - paid) / hd)`");
        warnings.add(&cost.place, warning);
    }
}

fn unused(rule: &Rule, name: &str) -> Error {
    let warning = Error::new(format!("nothing uses `{name}`"));
    if encounter::KEYS.iter().any(|key| key.name == name) {
        return warning.help("it belongs under [encounter]");
    }
    let used = rule.definitions.keys().filter(|name| rule.uses(name));
    warning.suggest_nearest(name, used)
}

fn is_set(rule: &Rule, counter: &str) -> bool {
    rule.all_outcomes()
        .any(|outcome| outcome.sets.contains_key(counter))
}
