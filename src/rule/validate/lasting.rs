//! What is asked of targets that kinds share, of hit points, and of effects that last.

use super::Validator;
use super::sections::refusal;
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
        Err(span
            .error(format!(
                "`{}` is for an attempt on the whole group, so it needs `faces = \"every kind\"`",
                key.name()
            ))
            .form_cause(format!(
                "this {} is for an attempt on the whole group",
                key.noun()
            ))
            .form_help("have an attempt face “every kind at once”"))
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
                .help("give `total_targets` in its place")
                .form_cause(
                    "a budget pays for creatures in order, so they cannot be picked at random",
                )
                .form_help("remove the budget, and add “Most targets in all”")),
            (None, Some(_), Some(_)) => Err(pick
                .error("targets at random take `targets` or `total_targets`, not both")
                .form_cause("targets at random are limited for each kind or in all, not both")),
            (None, None, None) => Err(pick
                .error("every fresh creature is a target, so there is nothing to pick")
                .help("say how many are picked, as in `total_targets = 1`")
                .form_help("say how many are picked, with “Most targets in all”")),
            _ => Ok(()),
        }
    }

    pub(super) fn shared_by_kinds(&mut self, key: EncounterKey, formula: &Expr) -> Result<()> {
        let traits = self.of_type(formula, false, Type::Number)?;
        if traits.known >= Known::Targeted {
            return Err(refusal(
                key,
                &formula.span,
                "cannot depend on `targets`, `charged`, `fallen` or `paid`",
            ));
        }
        if traits.differs_by_kind && self.rule.encounter.all_kinds {
            let cause = "is for the whole group, but this differs from kind to kind";
            let help = "it cannot use the creatures' own numbers, such as `hd`, `turn` or `fresh`";
            return Err(refusal(key, &formula.span, cause).help(help));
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
        let traits = self.of_type(formula, true, Type::Number)?;
        let home = "`hit_points` under [encounter]";
        traits.require_own_start("a creature's hit points", home, &formula.span)
    }

    /// `damage`, `damaged`, `for_rounds` and `until`.
    pub(super) fn lasting(&mut self, outcome: &Outcome, each: bool) -> Result<()> {
        let numbers = [&outcome.damage, &outcome.damaged, &outcome.for_rounds];
        for formula in numbers.into_iter().flatten() {
            self.of_type(formula, each, Type::Number)?;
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
                .error("`damaged` belongs to the attempt: here `damage` hits the one creature")
                .form_cause(
                    "here the damage hits the one creature, so there is no number that take it",
                )),
            (None, Some(damaged)) => Err(damaged
                .span
                .error("`damaged` is how many creatures take the `damage`, but there is none")
                .form_cause("this is how many creatures take damage, but there is none")),
            (Some(damage), None) if singles_out && !each => Err(damage
                .span
                .error("this could hit every target, or only those that the outcome reaches")
                .help("say how many with `damaged`: \"targets\", or the same formula as `turned`")
                .form_help("say how many take the damage")),
            _ => Ok(()),
        }
    }

    fn until(&mut self, formula: &Expr) -> Result<()> {
        let traits = self.of_type(formula, true, Type::Truth)?;
        if traits.has_shared_dice || traits.known >= Known::Targeted {
            return Err(formula
                .span
                .error("`until` is tried in later rounds, when the attempt's rolls and targets are past")
                .help("write its dice in place or under [each.values]; keep a number for later under [each.counters]")
                .form_cause("this is tried in later rounds, when the attempt's rolls and targets are past")
                .form_help("write its dice in place"));
        }
        Ok(())
    }
}
