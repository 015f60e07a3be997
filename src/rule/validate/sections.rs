//! What each part of a rule asks of the formulas in it.

use super::Validator;
use crate::dice::{Expr, ExprKind, Given, Known};
use crate::error::{Error, Result, Span};
use crate::rule::keys::EncounterKey;
use crate::rule::language::Type;
use crate::rule::{Consequence, Outcome, Prose, Role};

impl Validator<'_> {
    /// All that bears on the odds.
    pub(super) fn encounter(&mut self) -> Result<()> {
        let rule = self.rule;
        for key in EncounterKey::ALL {
            self.term(key)?;
        }
        for outcome in &rule.each_outcomes {
            self.outcome(outcome, true)?;
        }
        for outcome in &rule.outcomes {
            self.outcome(outcome, false)?;
        }
        Ok(())
    }

    fn term(&mut self, key: EncounterKey) -> Result<()> {
        use EncounterKey::*;
        match (key, self.rule.encounter.formula(key)) {
            (Pick, _) => self.pick(),
            (HitPoints, _) => self.hit_points(),
            (Faces | EndsOn, _) | (_, None) => Ok(()),
            (Attempts | Order | Cost, Some(formula)) => {
                let traits = self.of_type(formula, false, Type::Number)?;
                let cause = format!(
                    "the {} must be known before the encounter starts",
                    key.noun()
                );
                (traits.require_steady(key.name(), &formula.span))
                    .map_err(|error| error.form_cause(cause))
            }
            (Targets, Some(formula)) => {
                if self.of_type(formula, false, Type::Number)?.known >= Known::Targeted {
                    let cause = "cannot depend on `targets`, `fallen` or `paid`";
                    return Err(refusal(key, &formula.span, cause));
                }
                Ok(())
            }
            (TotalTargets, Some(formula)) => {
                self.require_every_kind(key, &formula.span)?;
                self.shared_by_kinds(key, formula)
            }
            (Budget, Some(formula)) => self.shared_by_kinds(key, formula),
        }
    }

    fn outcome(&mut self, outcome: &Outcome, each: bool) -> Result<()> {
        if each && let Some(ends) = &outcome.ends {
            return Err(belongs_to_attempt("ends", &ends.span));
        }
        let conditions = outcome.when.iter().chain(&outcome.ends);
        let mut formulas: Vec<(&Expr, Option<Type>)> = conditions
            .map(|condition| (condition, Some(Type::Truth)))
            .collect();
        for (key, (span, formula)) in &outcome.sets {
            formulas.push((formula, self.type_of_key(key, span, each)?));
        }
        for (formula, wanted) in formulas {
            let traits = self.formula(formula, each)?;
            // For one creature, `turned = true` is the natural way to say 1.
            let amount = if each && traits.value_type == Type::Truth {
                Type::Truth
            } else {
                Type::Number
            };
            self.expect(formula, traits, wanted.unwrap_or(amount))?;
            if self.rule.each_outcomes.is_empty() && !self.rule.encounter.all_kinds {
                self.reads_no_fallen(formula)?;
            }
        }
        self.lasting(outcome, each)
    }

    /// A counter's type, or none for a key that takes a number of creatures.
    fn type_of_key(&mut self, key: &Consequence, span: &Span, each: bool) -> Result<Option<Type>> {
        let (Consequence::Result(name) | Consequence::Counter(name)) = key else {
            return Ok(None);
        };
        let (at, _, definition) = self
            .rule
            .definitions
            .get_full(name)
            .expect("it was resolved");
        match definition.role {
            Role::Counter { .. } if each => Err(belongs_to_attempt(name, span)),
            Role::OwnCounter { .. } if !each => Err(span
                .error(format!(
                    "`{name}` belongs to each creature, not to the attempt"
                ))
                .help("set it in an [[each.outcome]]")
                .form_help("set it in an outcome for each creature")),
            _ => Ok(Some(self.definition(at, 0)?.value_type).filter(|_| key.is_counter())),
        }
    }

    /// Refuses `ends = "fallen == 0"` where none can fall before the outcome, so that it would always hold.
    fn reads_no_fallen(&self, formula: &Expr) -> Result<()> {
        for part in formula.walk() {
            if let ExprKind::Given(given @ (Given::Fallen | Given::Paid)) = part.kind {
                let name = given.name();
                let cause = format!(
                    "`{name}` is always 0 here: it counts only creatures removed before this outcome"
                );
                let help = "name the outcome's own amount under [values], and use that";
                return Err(part.span.error(cause).help(help).form_help(
                    "give the outcome's own amount a name with “Add a formula”, and use that",
                ));
            }
        }
        Ok(())
    }

    /// The type of every definition, used or not.
    pub(super) fn definitions(&mut self) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        for (at, (name, definition)) in self.rule.definitions.iter().enumerate() {
            let traits = self.definition(at, 0)?;
            match (name.as_str(), &definition.role) {
                ("turn", Role::Value { formula, .. }) => {
                    self.expect(formula, traits, Type::Number)?;
                    traits.require_steady(name, &formula.span)?;
                }
                ("roll", Role::Value { formula, .. }) if traits.value_type == Type::Word => {
                    self.expect(formula, traits, Type::Number)?;
                }
                _ => {}
            }
            types.push(traits.value_type);
        }
        Ok(types)
    }

    /// The names that the rule's text for people refers to.
    pub(super) fn prose(&mut self) -> Result<()> {
        let rule = self.rule;
        for reading in rule.readings.values() {
            if let Some(when) = &reading.when {
                self.of_type(when, false, Type::Truth)?;
            }
            if let Some((of, span)) = &reading.of
                && !rule.definitions.contains_key(of)
                && !rule.all_outcomes().any(|outcome| outcome.name == *of)
                && EncounterKey::named(of).is_none()
            {
                return Err(self.unknown_name(of, span));
            }
        }
        if let Some((name, span)) = &rule.beside_turn
            && rule.value(name).is_none()
        {
            return Err(span.error(format!("there is no value `{name}`")));
        }
        self.own_words()?;
        rule.prose().try_for_each(|prose| self.blanks(prose))
    }

    fn own_words(&mut self) -> Result<()> {
        let rule = self.rule;
        let is_known =
            |name: &str| rule.definitions.contains_key(name) || Given::named(name).is_some();
        let named = rule.words.names.iter();
        let mut names: Vec<_> = named.map(|(name, term)| (name, &term.span)).collect();
        for passage in rule.words.passages() {
            if let Some(when) = &passage.when {
                self.of_type(when, false, Type::Truth)?;
            }
            names.extend(
                passage
                    .regardless_of
                    .iter()
                    .map(|(name, span)| (name, span)),
            );
        }
        if let Some((name, span)) = names.into_iter().find(|(name, _)| !is_known(name)) {
            return Err(self.unknown_name(name, span));
        }
        for (name, words) in &rule.words.outcomes {
            let outcomes = || rule.all_outcomes().map(|outcome| &outcome.name);
            if !outcomes().any(|outcome| outcome == name) {
                let error = words.span.error(format!("there is no outcome `{name}`"));
                return Err(error.suggest(name, outcomes()));
            }
        }
        Ok(())
    }

    fn blanks(&self, prose: &Prose) -> Result<()> {
        let has_value = |name: &str| match self.rule.definitions.get(name) {
            Some(definition) => !matches!(definition.role, Role::Table(_) | Role::Result { .. }),
            None => Given::named(name).is_some() || self.rule.words.term(name).is_some(),
        };
        match prose.blanks().find(|name| !has_value(name)) {
            Some(name) => Err(self.unknown_name(name, &prose.span)),
            None => Ok(()),
        }
    }
}

/// Says what is so of a key: by its name in a file, and by its noun in the form.
pub(super) fn refusal(key: EncounterKey, span: &Span, is_so: &str) -> Error {
    span.error(format!("`{}` {is_so}", key.name()))
        .form_cause(format!("the {} {is_so}", key.noun()))
}

fn belongs_to_attempt(key: &str, span: &Span) -> Error {
    let cause = format!("`{key}` belongs to the attempt, not to each creature");
    let help = "set it in an [[outcome]], where `fallen` is the number removed";
    span.error(cause)
        .help(help)
        .form_help("set it in an outcome for the whole attempt")
}
