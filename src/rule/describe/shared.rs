//! Finds the rolls that are used twice. They keep their names, so as not to be read as two rolls.

use std::collections::HashMap;

use super::fold::Folder;
use crate::dice::{Expr, ExprKind};
use crate::rule::{Outcome, Role, Rule};

/// How often each value with dice of its own is read, counting no further than twice.
#[derive(Clone, Default)]
struct Uses<'r>(HashMap<&'r str, u8>);

impl<'r> Uses<'r> {
    fn add(&mut self, more: &Self) {
        for (name, times) in &more.0 {
            let known = self.0.entry(name).or_default();
            *known = (*known + times).min(2);
        }
    }

    fn twice(&self) -> impl Iterator<Item = &'r str> {
        let repeated = self.0.iter().filter(|(_, times)| **times > 1);
        repeated.map(|(name, _)| *name)
    }
}

struct Reader<'r, 's, 'f> {
    rule: &'r Rule,
    folder: &'f mut Folder<'r, 's>,
    by_value: HashMap<&'r str, Uses<'r>>,
}

pub fn rolls<'r>(rule: &'r Rule, folder: &mut Folder<'r, '_>) -> Vec<&'r str> {
    let mut reader = Reader {
        rule,
        folder,
        by_value: HashMap::new(),
    };
    let outcomes = rule.each_outcomes.iter().chain(&rule.outcomes);
    let outcomes: Vec<_> = outcomes
        .filter(|outcome| reader.may_hold(outcome))
        .collect();
    let conditions = outcomes.iter().filter_map(|outcome| outcome.when.as_ref());
    let tried = reader.uses(conditions.chain(&rule.encounter.targets));
    let mut shared: Vec<_> = tried.twice().collect();
    // Only one outcome happens, so a roll that each of them reads once is read once.
    for outcome in outcomes {
        let amounts = outcome.sets.values().map(|(_, amount)| amount);
        let mut uses = reader.uses(
            amounts
                .chain(&outcome.ends)
                .chain(&outcome.damage)
                .chain(&outcome.damaged)
                .chain(&outcome.for_rounds),
        );
        uses.add(&tried);
        shared.extend(uses.twice());
        // One roll for all the creatures must not be taken for a roll of each one's own.
        if rule
            .each_outcomes
            .iter()
            .any(|own| own.name == outcome.name)
        {
            shared.extend(uses.0.keys().filter(|name| rule.value(name).is_some()));
        }
    }
    shared
}

impl<'r> Reader<'r, '_, '_> {
    fn may_hold(&mut self, outcome: &'r Outcome) -> bool {
        let when = outcome.when.as_ref();
        when.is_none_or(|when| !self.folder.test(when).is_never())
    }

    fn uses(&mut self, formulas: impl Iterator<Item = &'r Expr>) -> Uses<'r> {
        let mut uses = Uses::default();
        for formula in formulas {
            self.read(formula, &mut uses);
        }
        uses
    }

    /// Says whether the formula has dice of its own.
    fn read(&mut self, formula: &'r Expr, uses: &mut Uses<'r>) -> bool {
        if let ExprKind::Name(name) = &formula.kind {
            uses.add(&self.value(name));
            return false;
        }
        let parts = self.folder.live_parts(formula);
        let mut has_dice = matches!(formula.kind, ExprKind::Dice(_));
        for part in parts {
            has_dice |= self.read(part, uses);
        }
        has_dice
    }

    fn value(&mut self, name: &'r str) -> Uses<'r> {
        if let Some(uses) = self.by_value.get(name) {
            return uses.clone();
        }
        let mut uses = Uses::default();
        let role = self.rule.definitions.get(name).map(|named| &named.role);
        if let Some(Role::Value { formula, .. }) = role
            && self.read(formula, &mut uses)
        {
            uses.0.insert(name, 1);
        }
        self.by_value.insert(name, uses.clone());
        uses
    }
}
