//! The lists `[[outcome]]` and `[[each.outcome]]`.

use crate::dice::{Expr, ExprKind};
use crate::error::Result;
use crate::rule::file::{FileEntry, MergedFile, Section, TomlField};
use crate::rule::keys::OutcomeKey;
use crate::rule::{Consequence, Outcome};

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
        outcome.read(file, file.outcome_key(name), field)?;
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
        let mut set = |formula, what| _ = self.sets.insert(what, (field.key_span.clone(), formula));
        match key {
            Some(Name | Before | After) => {}
            Some(When) => self.when = Some(formula()?),
            Some(Ends) => self.ends = Some(formula()?),
            Some(Effect) => self.effect = Some(field.prose()?),
            Some(ForRounds) => self.for_rounds = unless_off(formula()?),
            Some(Until) => self.until = unless_off(formula()?),
            Some(Damage) => self.damage = unless_off(formula()?),
            Some(Damaged) => self.damaged = unless_off(formula()?),
            Some(Destroyed) => set(formula()?, Consequence::Destroyed),
            Some(Turned) => set(formula()?, Consequence::Turned),
            Some(Spent) => set(formula()?, Consequence::Spent),
            None => set(formula()?, result_or_counter(file, field)?),
        }
        Ok(())
    }
}

fn result_or_counter(file: &MergedFile, field: &TomlField) -> Result<Consequence> {
    let key = &field.key;
    match file.definitions.get(key).map(|entry| entry.section) {
        Some(Section::Results) => Ok(Consequence::Result(key.clone())),
        Some(Section::Counters | Section::EachCounters) => Ok(Consequence::Counter(key.clone())),
        _ => {
            let names = file.definitions.keys().map(String::as_str);
            let own = names.filter(|name| file.is_result_or_counter(name));
            let keys = OutcomeKey::ALL.iter().map(|key| key.name()).chain(own);
            let error = field
                .key_span
                .error(format!("`{key}` is not a key of an outcome"));
            let note =
                "a result or a counter of your own is first listed under [results] or [counters]";
            Err(error
                .note(note)
                .suggest(key, keys)
                .form_cause(format!(
                    "an outcome sets `{key}`, which is no effect or counter"
                ))
                .form_help("remove that line of the outcome"))
        }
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
