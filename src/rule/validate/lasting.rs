//! What is asked of targets that kinds share, of hit points, and of effects that last.

use super::Validator;
use crate::dice::{Expr, Known};
use crate::error::{Result, Span};
use crate::rule::keys::EncounterKey;
use crate::rule::language::{HIT_POINTS, Type};
use crate::rule::{Consequence, Outcome};

impl Validator<'_> {
    pub(super) fn require_every_kind(&self, key: EncounterKey, span: &Span) -> Result<()> {
        if self.rule.encounter.all_kinds {
            return Ok(());
        }
        Err(span.error(format!(
            "`{}` is for an attempt on the whole group, so it needs `faces = \"every kind\"`",
            key.name()
        )))
    }

    pub(super) fn pick(&self) -> Result<()> {
        let terms = &self.rule.encounter;
        let Some(pick) = &terms.at_random else {
            return Ok(());
        };
        self.require_every_kind(EncounterKey::Pick, pick)?;
        match (&terms.budget, &terms.targets, &terms.total_targets) {
            (Some(_), ..) => Err(pick
                .error("a `budget` pays for creatures in order, so they cannot be picked at random")
                .help("give `total_targets` in its place")),
            (None, Some(_), Some(_)) => {
                Err(pick.error("targets at random take `targets` or `total_targets`, not both"))
            }
            (None, None, None) => Err(pick
                .error("every fresh creature is a target, so there is nothing to pick")
                .help("say how many are picked, as in `total_targets = 1`")),
            _ => Ok(()),
        }
    }

    pub(super) fn shared_by_kinds(&mut self, key: &str, formula: &Expr) -> Result<()> {
        let traits = self.shared(formula, Type::Number)?;
        if traits.known >= Known::Targeted {
            let cause =
                format!("`{key}` cannot depend on `targets`, `charged`, `fallen` or `paid`");
            return Err(formula.span.error(cause));
        }
        if traits.rests_on.kind && self.rule.encounter.all_kinds {
            let cause =
                format!("`{key}` is for the whole group, but this differs from kind to kind");
            let help = "it cannot use the creatures' own numbers, such as `hd`, `turn` or `fresh`";
            return Err(formula.span.error(cause).help(help));
        }
        Ok(())
    }

    pub(super) fn hit_points(&mut self) -> Result<()> {
        let rule = self.rule;
        if let Some(at) = rule.definitions.get_index_of(HIT_POINTS)
            && rule.reads_hit_points()
        {
            self.definition(at, 0)?;
        }
        let Some(formula) = &rule.encounter.hit_points else {
            return Ok(());
        };
        let traits = self.formula(formula, true)?;
        self.expect(formula, traits, Type::Number)?;
        let home = "`hit_points` under [encounter]";
        traits.require_own_start("a creature's hit points", home, &formula.span)
    }

    /// `damage`, `damaged`, `for_rounds` and `until`.
    pub(super) fn lasting(&mut self, outcome: &Outcome, each: bool) -> Result<()> {
        let numbers = [&outcome.damage, &outcome.damaged, &outcome.for_rounds];
        for formula in numbers.into_iter().flatten() {
            let traits = self.formula(formula, each)?;
            self.expect(formula, traits, Type::Number)?;
        }
        if let Some(until) = &outcome.until {
            self.until(until)?;
        }
        let has_result = (outcome.sets.keys()).any(|key| matches!(key, Consequence::Result(_)));
        if let Some(formula) = outcome.for_rounds.as_ref().or(outcome.until.as_ref())
            && !(outcome.turns() || has_result)
        {
            let cause =
                "this says how long an effect lasts, but the outcome turns none and has no result";
            return Err(formula.span.error(cause));
        }
        let singles_out = has_result || outcome.takes();
        match (&outcome.damage, &outcome.damaged) {
            (_, Some(damaged)) if each => Err(damaged
                .span
                .error("`damaged` belongs to the attempt: here `damage` hits the one creature")),
            (None, Some(damaged)) => Err(damaged
                .span
                .error("`damaged` is how many creatures take the `damage`, but there is none")),
            (Some(damage), None) if singles_out && !each => Err(damage
                .span
                .error("this could hit every target, or only those that the outcome reaches")
                .help("say how many with `damaged`: \"targets\", or the same formula as `turned`")),
            _ => Ok(()),
        }
    }

    fn until(&mut self, formula: &Expr) -> Result<()> {
        let traits = self.formula(formula, true)?;
        self.expect(formula, traits, Type::Truth)?;
        if traits.rests_on.shared_dice || traits.known >= Known::Targeted {
            return Err(formula
                .span
                .error("`until` is tried in later rounds, when the attempt's rolls and targets are past")
                .help("write its dice in place or under [each.values]; keep a number for later under [each.counters]"));
        }
        Ok(())
    }
}
