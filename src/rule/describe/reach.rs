//! The names that bear on a rule in some cells. A branch that cannot be taken reads none.

use std::collections::HashSet;

use super::Describer;
use crate::dice::{Expr, ExprKind};
use crate::rule::{Input, Role};

impl<'r> Describer<'r, '_> {
    /// All that any outcome or limit reads.
    pub fn read_at_all(&mut self) -> HashSet<&'r str> {
        let rule = self.rule;
        let outcomes = rule.all_outcomes().flat_map(|outcome| outcome.formulas());
        self.reach(outcomes.chain(rule.encounter.formulas()).collect())
    }

    /// All that can decide which outcome an attempt has, or whether that affects any creature.
    pub fn read_by_the_check(&mut self) -> HashSet<&'r str> {
        let rule = self.rule;
        let terms = &rule.encounter;
        let mut formulas: Vec<_> = rule.value("roll").into_iter().collect();
        let limits = [&terms.attempts, &terms.targets, &terms.total_targets].into_iter();
        formulas.extend(limits.flatten().filter(|limit| self.may_be_none(limit)));
        formulas.extend(
            terms
                .budget
                .iter()
                .flat_map(|budget| terms.cost.iter().chain([budget])),
        );
        for outcome in rule.all_outcomes() {
            formulas.extend(outcome.when.iter());
            for (key, (_, amount)) in &outcome.sets {
                let is_counted = self.counted_keys().any(|counted| counted == key);
                if is_counted && self.may_be_none(amount) {
                    formulas.push(amount);
                }
            }
        }
        self.reach(formulas)
    }

    fn may_be_none(&mut self, amount: &'r Expr) -> bool {
        let amount = self.folder.phrase(amount);
        amount.span().least < 1.0 && !self.voice.is_everyone(&amount)
    }

    /// Whether a later attempt may need another roll than the first does.
    pub fn conditions_drift(&mut self) -> bool {
        let rule = self.rule;
        let conditions = rule.all_outcomes().flat_map(|outcome| &outcome.when);
        let read = self.reach(conditions.collect());
        let changes = |name: &'r str| match rule.definitions.get(name).map(|named| &named.role) {
            Some(Role::Counter { .. }) => self.folder.is_changing(name),
            Some(role) => matches!(role, Role::OwnCounter { .. }),
            None => [
                "attempt",
                "remaining",
                "fresh",
                "targets",
                "total_hd",
                "wounds",
                "hp_left",
            ]
            .contains(&name),
        };
        read.into_iter().any(changes) && self.allows_retries()
    }

    /// An input's `from`, if the cells set all that it needs.
    fn derivation(&self, input: &'r Input) -> Option<&'r Expr> {
        let from = self.rule.derivation(input)?;
        let mut needed = self.rule.creature_inputs_in(from);
        needed.all(|name| self.scope.sets(name)).then_some(from)
    }

    /// Whether rows go by Hit Dice here, and not by a formula that wants a Turn number.
    fn has_no_turn_for(&self, input: &Input) -> bool {
        self.rule.goes_by_hit_dice(input)
            && input.default.names().any(|name| name == "turn")
            && (self.scope.situation.foes.iter()).all(|foe| foe.turn.is_none())
    }

    fn reach(&mut self, mut pending: Vec<&'r Expr>) -> HashSet<&'r str> {
        let rule = self.rule;
        let mut read = HashSet::new();
        while let Some(formula) = pending.pop() {
            let name = match &formula.kind {
                ExprKind::Name(name) => name.as_str(),
                ExprKind::Given(given) => given.name(),
                ExprKind::Lookup(table, _) => table,
                _ => {
                    pending.extend(self.folder.live_parts(formula));
                    continue;
                }
            };
            pending.extend(formula.parts());
            if !read.insert(name) || self.scope.sets(name) {
                continue;
            }
            match rule.definitions.get(name).map(|named| &named.role) {
                Some(Role::Input(input)) => match self.derivation(input) {
                    Some(from) => {
                        // It is no longer taken at its default.
                        read.remove(name);
                        pending.push(from);
                    }
                    None if self.has_no_turn_for(input) => read.extend(["hd"]),
                    None => {
                        pending.push(&input.default);
                        let has_turn = self.scope.sets("turn");
                        read.extend((input.by_hit_dice.is_some() && !has_turn).then_some("hd"));
                    }
                },
                Some(Role::Value { formula, .. }) => pending.push(formula),
                Some(Role::Counter { start } | Role::OwnCounter { start }) => pending.push(start),
                _ => {}
            }
        }
        read
    }
}
