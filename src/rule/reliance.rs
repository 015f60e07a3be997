//! What a rule's formulas rest on, and whether they need a creature's Hit Dice.

use std::collections::HashSet;

use super::language::HIT_POINTS;
use super::{Outcome, Rule};
use crate::creature::Creature;
use crate::dice::{Expr, ExprKind, Given};

impl Rule {
    /// Every part of a formula, and of all that it reads, however indirectly.
    pub(crate) fn parts_under<'r>(&'r self, formula: &'r Expr) -> Vec<&'r Expr> {
        self.parts_under_all([formula], &[])
    }

    /// The same for several, where the formulas of some `settled` names are not needed.
    pub(super) fn parts_under_all<'r>(
        &'r self,
        formulas: impl IntoIterator<Item = &'r Expr>,
        settled: &[&str],
    ) -> Vec<&'r Expr> {
        let mut followed = HashSet::new();
        let mut pending = Vec::from_iter(formulas);
        let mut parts = Vec::new();
        while let Some(formula) = pending.pop() {
            parts.extend(formula.walk());
            for name in formula.names().filter(|name| followed.insert(*name)) {
                let own = self.definitions[name].formula();
                pending.extend(own.filter(|_| !settled.contains(&name)));
                pending.extend(self.input(name).and_then(|input| self.derivation(input)));
            }
        }
        parts
    }

    /// The creature inputs, and `turn`, whose formulas this creature has no need of.
    pub(crate) fn settled_by(&self, creature: &Creature) -> Vec<&str> {
        let inputs = self.inputs().filter(|(name, input)| {
            let by_name = || self.by_name(input, &creature.name, creature.hit_dice);
            input.creature && (creature.get(name).is_some() || by_name().is_some())
        });
        let turn = creature.get("turn").map(|_| "turn");
        inputs.map(|(name, _)| name).chain(turn).collect()
    }

    /// Whether the odds can depend on Hit Dice, once these names are `settled` some other way.
    pub(crate) fn reads_hit_dice(&self, settled: &[&str]) -> bool {
        let goes_by_size = |(name, input)| {
            self.uses(name)
                && self.goes_by_hit_dice(input)
                && !settled.contains(&name)
                && !settled.contains(&"turn")
        };
        let rolls_hit_dice = self.reads_hit_points()
            && self.encounter.hit_points.is_none()
            && !settled.contains(&HIT_POINTS);
        if rolls_hit_dice || self.inputs().any(goes_by_size) {
            return true;
        }
        let sets = self.all_outcomes().flat_map(|outcome| outcome.sets.keys());
        let starts = sets.filter_map(|key| self.definitions.get(key.name())?.formula());
        let formulas = (self.all_outcomes().flat_map(Outcome::formulas))
            .chain(self.encounter.formulas())
            .chain(starts);
        self.parts_under_all(formulas, settled).iter().any(|part| {
            use Given::*;
            matches!(
                part.kind,
                ExprKind::Given(Hd | Specials | HighestHd | LowestHd | TotalHd)
            )
        })
    }
}
