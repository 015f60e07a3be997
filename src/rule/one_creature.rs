//! A rule cut down to its deciding roll, so that each face of that can be tried.

use super::{Consequence, Describer, LiveOutcome, Outcome, Role, Rule};
use crate::dice::{Expr, ExprKind, Given};

/// A rule with no damage and no outcome that cannot happen. If creatures have outcomes of their
/// own, those of the first one, in the first attempt, stand as the attempt's.
pub struct CutDown {
    pub rule: Rule,
    pub is_of_each: bool,
    pub reads_roll: bool,
    /// Whether some amount can come to none.
    pub may_fall_short: bool,
}

impl Rule {
    /// `None` if cutting it down would change which faces affect a creature.
    pub(crate) fn cut_down(&self, describer: &Describer) -> Option<CutDown> {
        let steps = describer.steps();
        let has_effect = |step: &&LiveOutcome| step.wounds() || !describer.states(step).is_empty();
        let (own, shared): (Vec<&LiveOutcome>, Vec<_>) = steps
            .iter()
            .filter(has_effect)
            .partition(|step| step.is_each);
        let is_of_each = !own.is_empty();
        let spends_first = steps
            .iter()
            .any(|step| step.is_each && step.amount(&Consequence::Spent).is_some());
        let reads_hit_points = [Given::HpLeft, Given::MaxHp]
            .map(Given::name)
            .iter()
            .any(|name| describer.reads(name) && !self.definitions.contains_key(*name));
        if !shared.is_empty() && (is_of_each || spends_first)
            || reads_hit_points
            || !steps.iter().all(|step| step.wounds_only_the_turned())
        {
            return None;
        }
        let mut rule = self.clone();
        let outcomes = if is_of_each {
            &self.each_outcomes
        } else {
            &self.outcomes
        };
        let plainly = |outcome| self.plainly(outcome, describer.step(outcome).is_some());
        rule.outcomes = outcomes.iter().map(plainly).collect();
        rule.each_outcomes.clear();
        for definition in rule.definitions.values_mut() {
            if let Role::Value {
                formula, own: true, ..
            }
            | Role::OwnCounter { start: formula } = &definition.role
            {
                let mut formula = formula.clone();
                as_for_the_first(&mut formula);
                definition.role = Role::Value {
                    formula,
                    own: false,
                    each_kind: false,
                };
            }
        }
        rule.outcomes
            .iter_mut()
            .flat_map(Outcome::formulas_mut)
            .for_each(as_for_the_first);
        Some(CutDown {
            rule,
            is_of_each,
            reads_roll: describer.reads("roll"),
            may_fall_short: shared.iter().any(|step| describer.may_affect_none(step)),
        })
    }

    fn plainly(&self, outcome: &Outcome, can_happen: bool) -> Outcome {
        let mut plain = Outcome::named(&outcome.name, &outcome.span);
        let never = Expr {
            kind: ExprKind::Truth(false),
            span: outcome.span.clone(),
        };
        plain.when = if can_happen {
            outcome.when.clone()
        } else {
            Some(never)
        };
        plain.sets = outcome.sets.clone();
        plain.sets.retain(|key, _| key.is_counted());
        plain
    }
}

/// Puts in what is known of the first creature that is tried, which has no wounds yet.
fn as_for_the_first(formula: &mut Expr) {
    match formula.kind {
        ExprKind::Given(Given::Position) => formula.kind = ExprKind::Number(1.into()),
        ExprKind::Given(Given::Wounds | Given::HpLeft | Given::MaxHp) => {
            formula.kind = ExprKind::Number(0.into())
        }
        _ => formula.parts_mut().into_iter().for_each(as_for_the_first),
    }
}
