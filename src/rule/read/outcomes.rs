//! The lists `[[outcome]]` and `[[each.outcome]]`.

use crate::dice::{Expr, ExprKind};
use crate::error::Result;
use crate::rule::Outcome;
use crate::rule::file::{FileEntry, MergedFile, Section, TomlField};
use crate::rule::keys::OutcomeKey;

pub fn read(file: &MergedFile, section: Section) -> Result<Vec<Outcome>> {
    let entries = file.outcomes_in(section);
    entries.map(|entry| outcome(file, entry)).collect()
}

fn outcome(file: &MergedFile, entry: &FileEntry) -> Result<Outcome> {
    let mut outcome = Outcome::named(&entry.name, &entry.span);
    for field in &entry.overshadowed {
        outcome.read(file, OutcomeKey::named(&field.key), field)?;
    }
    for (name, field) in &entry.keys {
        let is_taken = |key: &OutcomeKey| key.gives_way() && file.is_result_or_counter(name);
        let key = OutcomeKey::named(name).filter(|key| !is_taken(key));
        outcome.read(file, key, field)?;
    }
    Ok(outcome)
}

impl Outcome {
    /// A field that is no `key` sets a result or a counter.
    fn read(
        &mut self,
        file: &MergedFile,
        key: Option<OutcomeKey>,
        field: &TomlField,
    ) -> Result<()> {
        use OutcomeKey::*;
        let formula = || formula_under(file, key, field);
        // A variant switches its parent's key off with `false`.
        let unless_off =
            |formula: Expr| (formula.kind != ExprKind::Truth(false)).then_some(formula);
        match key {
            Some(Name | Before | After) => {}
            Some(When) => self.when = Some(formula()?),
            Some(Ends) => self.ends = Some(formula()?),
            Some(Effect) => self.effect = Some(field.prose()?),
            Some(ForRounds) => self.for_rounds = unless_off(formula()?),
            Some(Until) => self.until = unless_off(formula()?),
            Some(Damage) => self.damage = unless_off(formula()?),
            Some(Damaged) => self.damaged = unless_off(formula()?),
            Some(Destroyed | Turned | Spent) | None => {
                let set = (field.key_span.clone(), formula()?);
                self.sets.insert(field.key.clone(), set);
            }
        }
        Ok(())
    }
}

/// Words under `for_rounds` or a misspelt `effect` fail as a formula, which needs explaining.
fn formula_under(file: &MergedFile, key: Option<OutcomeKey>, field: &TomlField) -> Result<Expr> {
    file.formula(field).map_err(|error| match key {
        Some(OutcomeKey::ForRounds) => {
            error.help("give the number of rounds alone, as in for_rounds = 10 or \"3d4\"")
        }
        Some(_) => error,
        None => error
            .note(format!("`{}` is read as a result or a counter", field.key))
            .suggest_nearest(&field.key, OutcomeKey::KEYWORDS),
    })
}
