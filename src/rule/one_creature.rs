//! A rule cut down to its deciding roll, so that each face of that can be tried.

use super::keys::OutcomeKey;
use super::{Outcome, Role, Rule};
use crate::dice::{ExprKind, Given, Known, Reach};

impl Rule {
    /// Whether the rule must be cut down first.
    pub(crate) fn has_more_than_a_roll(&self) -> bool {
        let mut outcomes = self.outcomes.iter();
        !self.each_outcomes.is_empty() || outcomes.any(|outcome| outcome.damage.is_some())
    }

    /// The same rule with no damage, and with one creature's dice and outcomes, if it has such,
    /// as the attempt's own. `None` if that would change which faces affect a creature.
    pub(crate) fn cut_down(&self) -> Option<Self> {
        let has_effect = |outcome: &Outcome| {
            let mut keys = outcome.sets.keys();
            outcome.damage.is_some() || keys.any(|key| self.is_counted(key))
        };
        let deciding = match self.each_outcomes.is_empty() {
            true => &self.outcomes,
            false if self.outcomes.iter().any(has_effect) => return None,
            false => &self.each_outcomes,
        };
        let mut rule = self.clone();
        rule.each_outcomes.clear();
        rule.outcomes = deciding.iter().map(|own| self.plainly(own)).collect();
        for definition in rule.definitions.values_mut() {
            if let Role::Value { own, .. } = &mut definition.role {
                *own = false;
            }
        }
        (deciding.iter().all(wounds_only_the_turned)
            && rule.reads_no_memory(!self.each_outcomes.is_empty()))
        .then_some(rule)
    }

    /// Whether an outcome's key counts creatures that are removed, or that have a result.
    pub(super) fn is_counted(&self, key: &str) -> bool {
        key == "turned" || key == "destroyed" || self.results().any(|result| result == key)
    }

    fn plainly(&self, outcome: &Outcome) -> Outcome {
        let mut plain = Outcome::named(&outcome.name, &outcome.span);
        plain.when = outcome.when.clone();
        plain.sets = outcome.sets.clone();
        plain.sets.retain(|key, _| self.is_counted(key));
        plain
    }

    /// Whether the outcomes read nothing that sets one creature of a kind apart from the next.
    fn reads_no_memory(&self, is_each: bool) -> bool {
        let formulas = self.outcomes.iter().flat_map(Outcome::formulas);
        let parts = self.parts_under_all(formulas.chain(self.value("roll")), &[]);
        !parts.iter().any(|part| match &part.kind {
            ExprKind::Name(name) => matches!(self.definitions[name].role, Role::OwnCounter { .. }),
            ExprKind::Given(given) => {
                given.reach() == Reach::HitPoints || is_each && given.known() > Known::Targeted
            }
            _ => false,
        })
    }
}

/// Damage alone removes a creature by its hit points, which no one roll tells.
fn wounds_only_the_turned(outcome: &Outcome) -> bool {
    match (outcome.formula(OutcomeKey::Turned), &outcome.damaged) {
        _ if outcome.damage.is_none() => true,
        (None, _) => false,
        (Some(turned), Some(damaged)) => turned == damaged && !turned.rolls(),
        (Some(turned), None) => {
            turned.kind == ExprKind::Truth(true) || turned.is_given(Given::Targets)
        }
    }
}
