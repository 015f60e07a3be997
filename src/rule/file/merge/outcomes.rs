//! An outcome keeps its place and the keys that are left out. A new one says where it goes.

use std::mem;

use crate::dice::Expr;
use crate::error::{Error, Result};
use crate::rule::file::{FileEntry, MergedFile, Section, TomlField};

const MOST_OUTCOMES: usize = 1000;

impl MergedFile {
    pub(super) fn lay_outcomes(&mut self, section: Section, list: &TomlField) {
        let all = mem::take(&mut self.outcomes).into_iter();
        let (mut outcomes, others): (Vec<_>, Vec<_>) =
            all.partition(|outcome| outcome.section == section);
        let is_variant = !outcomes.is_empty();
        for keys in self.bear(list.list()).unwrap_or_default() {
            let laid = self.lay_outcome(section, keys, &mut outcomes, is_variant);
            self.bear(laid);
        }
        self.outcomes = others.into_iter().chain(outcomes).collect();
        self.outcomes
            .sort_by_key(|outcome| outcome.section == Section::Outcome);
    }

    fn lay_outcome(
        &mut self,
        section: Section,
        keys: &TomlField,
        outcomes: &mut Vec<FileEntry>,
        is_variant: bool,
    ) -> Result<()> {
        let fields = keys.fields()?;
        let named = keys.required("name")?;
        let (name, span) = (named.text()?, &named.span);
        if outcomes.len() == MOST_OUTCOMES {
            return Err(span.error("this passes the limit of 1,000 outcomes"));
        }
        let old_position = outcomes.iter().position(|outcome| outcome.name == name);
        let mut outcome = match old_position {
            Some(at) if self.is_own(&outcomes[at].span) => {
                return Err(span.error("two outcomes in this file have this name"));
            }
            Some(at) => outcomes.remove(at),
            None => FileEntry::new(section, name, span),
        };
        // A reading of `margin` may no longer hold once the outcomes use it differently.
        if is_variant && old_position.is_none() {
            for rival in outcomes.iter() {
                self.drop_readings_in_condition(rival);
            }
        } else if keys.get("when").is_some() {
            self.drop_readings_in_condition(&outcome);
        }
        for field in fields {
            self.replaced.extend(outcome.set(field));
            if !["name", "effect"].contains(&field.key.as_str()) {
                self.drop_readings_of(name);
            }
        }
        outcome.span = span.clone();
        let at = position(keys, outcomes).and_then(|asked| match asked.or(old_position) {
            None if is_variant => Err(unplaced(name, outcomes).at(span)),
            at => Ok(at),
        });
        let at = self.bear(at).flatten().or(old_position);
        outcomes.insert(at.unwrap_or(outcomes.len()), outcome);
        Ok(())
    }

    fn drop_readings_in_condition(&mut self, outcome: &FileEntry) {
        let when = outcome.get("when").filter(|_| !self.readings.is_empty());
        let when = when.and_then(|when| self.formula(when).ok());
        for name in when.iter().flat_map(Expr::names) {
            self.drop_readings_of(name);
        }
    }
}

/// Where `before` or `after` puts an outcome.
fn position(keys: &TomlField, outcomes: &[FileEntry]) -> Result<Option<usize>> {
    let (field, offset) = match (keys.get("before"), keys.get("after")) {
        (None, None) => return Ok(None),
        (Some(field), None) => (field, 0),
        (None, Some(field)) => (field, 1),
        (Some(_), Some(field)) => {
            return Err(field.key_span.error("give `before` or `after`, not both"));
        }
    };
    let name = field.text()?;
    match outcomes.iter().position(|outcome| outcome.name == name) {
        Some(at) => Ok(Some(at + offset)),
        None => Err(field
            .span
            .error(format!("there is no other outcome `{name}`"))
            .suggest(name, outcomes.iter().map(|outcome| &outcome.name))),
    }
}

fn unplaced(name: &str, outcomes: &[FileEntry]) -> Error {
    let last = outcomes.last().map_or("", |outcome| &outcome.name);
    Error::new("the rule being extended has no outcome of this name")
        .note(format!(
            "a new outcome says where it goes, as in `before = \"{last}\"`"
        ))
        .suggest(name, outcomes.iter().map(|outcome| &outcome.name))
}
