//! The lists `[[outcome]]` and `[[each.outcome]]`.

use std::collections::HashSet;

use crate::dice::Expr;
use crate::error::{Error, Result};
use crate::rule::field::Field;
use crate::rule::language::{AMOUNTS, Key, LASTING_KEYS};
use crate::rule::{Outcome, Rule};

const MOST_OUTCOMES: usize = 1000;

/// Any other key is the name of a result or a counter.
#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    Key::new("destroyed", "How many creatures are destroyed"),
    Key::new("turned", "How many creatures are turned"),
    Key::new("spent", "How many of the other targets stay, but cannot be targeted again"),
    Key::new("name", "The outcome's name"),
    Key::new("when", "Its condition. Leave it off the last outcome"),
    Key::new("ends", "true, or a condition: no further attempt may be made"),
    Key::new("effect", "What happens, in words for the sheet"),
    Key::new("for_rounds", "In a fight, how long those that it turns or stops stay so"),
    Key::new("until", "In a fight, a condition that frees one of them at the end of a round"),
    Key::new("damage", "The hit points that it takes from a creature"),
    Key::new("damaged", "How many creatures take the damage"),
    Key::new("before", "In a variant, the outcome that this one goes before"),
    Key::new("after", "In a variant, the outcome that this one goes after"),
];

impl Rule {
    pub(super) fn read_outcomes(&mut self, list: &Field, each: bool) -> Result<()> {
        let mut outcomes = std::mem::take(self.outcomes_mut(each));
        let inherits = !outcomes.is_empty();
        let mut named = HashSet::new();
        for section in list.list()? {
            section.fields()?;
            let name_field = section.required("name")?;
            let name = name_field.text()?;
            let span = &name_field.span;
            if !named.insert(name) {
                return Err(span.error("two outcomes in this file have this name"));
            }
            if outcomes.len() == MOST_OUTCOMES {
                return Err(span.error("this passes the limit of 1,000 outcomes"));
            }
            let old_position = outcomes.iter().position(|outcome| outcome.name == name);
            let mut outcome = match old_position {
                Some(at) => outcomes.remove(at),
                None => Outcome::named(name, span),
            };
            // A reading of `margin` may no longer hold once the outcomes use it differently.
            if inherits && old_position.is_none() {
                for rival in &outcomes {
                    self.drop_readings_in_condition(rival);
                }
            } else if inherits && section.get("when").is_some() {
                self.drop_readings_in_condition(&outcome);
            }
            outcome.read(section)?;
            if section.fields()?.iter().any(bears_on_odds) {
                self.drop_readings_of(name);
            }
            let at = match position(section, &outcomes)?.or(old_position) {
                Some(at) => at,
                None if inherits => return Err(unplaced(name, &outcomes).at(span)),
                None => outcomes.len(),
            };
            outcomes.insert(at, outcome);
        }
        *self.outcomes_mut(each) = outcomes;
        Ok(())
    }

    fn outcomes_mut(&mut self, each: bool) -> &mut Vec<Outcome> {
        if each {
            &mut self.each_outcomes
        } else {
            &mut self.outcomes
        }
    }

    fn drop_readings_in_condition(&mut self, outcome: &Outcome) {
        for name in outcome.when.iter().flat_map(Expr::names) {
            self.drop_readings_of(name);
        }
    }
}

impl Outcome {
    /// Takes over the keys that are given.
    fn read(&mut self, section: &Field) -> Result<()> {
        for field in section.fields()? {
            match field.key.as_str() {
                "name" => self.span = field.span.clone(),
                "before" | "after" => {}
                "when" => self.when = Some(field.formula()?),
                "ends" => self.ends = Some(field.formula()?),
                "effect" => self.effect = Some(field.prose()?),
                key => {
                    let formula = field.formula().map_err(|error| explain_key(error, key))?;
                    let span = field.key_span.clone();
                    self.sets.insert(key.into(), (span, formula));
                }
            }
        }
        Ok(())
    }
}

fn bears_on_odds(field: &Field) -> bool {
    !["name", "effect"].contains(&field.key.as_str())
}

/// Text under a misspelled `effect` fails as a formula, which needs explaining.
fn explain_key(error: Error, key: &str) -> Error {
    if key == "for_rounds" {
        return error.help("give the number of rounds alone, as in for_rounds = 10 or \"3d4\"");
    }
    if AMOUNTS.contains(&key) || LASTING_KEYS.contains(&key) {
        return error;
    }
    error
        .note(format!("`{key}` is read as a result or a counter"))
        .suggest_nearest(key, KEYS)
}

/// Where `before` or `after` puts an outcome.
fn position(section: &Field, outcomes: &[Outcome]) -> Result<Option<usize>> {
    let (field, offset) = match (section.get("before"), section.get("after")) {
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

fn unplaced(name: &str, outcomes: &[Outcome]) -> Error {
    let last = outcomes.last().map_or("", |outcome| &outcome.name);
    Error::new("the rule being extended has no outcome of this name")
        .note(format!(
            "a new outcome says where it goes, as in `before = \"{last}\"`"
        ))
        .suggest(name, outcomes.iter().map(|outcome| &outcome.name))
}
