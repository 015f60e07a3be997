//! A variant's changes, in a designer's words.

use super::changes::{ChangedPart, RuleChange};
use crate::rule::keys::OutcomeKey;
use crate::rule::language::Type;
use crate::rule::{Role, Rule, Scope, Setting};
use crate::text::listed;

/// A formula that takes more letters than this to say is only mentioned.
const LONGEST_SAID: usize = 50;

impl Rule {
    /// With no article.
    pub(super) fn part_in_words(&self, part: &ChangedPart) -> String {
        match part {
            ChangedPart::Named(name) => self.noun(name),
            ChangedPart::Table(name) => match self.noun(name) {
                noun if noun.ends_with("table") => noun,
                noun => format!("{noun} table"),
            },
            ChangedPart::Detail(name, key) if key == "against" || key == "plus_against" => {
                format!("{} against some {}", self.noun(name), self.words.creatures)
            }
            ChangedPart::Detail(name, _) => format!("handling of {}", self.definite_noun(name)),
            ChangedPart::Encounter(key) => key.noun().into(),
            ChangedPart::Outcome(_, name) => format!("result {}", self.quoted_outcome(name)),
            ChangedPart::OutcomeKey(_, name, key) => {
                use OutcomeKey::*;
                let thing = match OutcomeKey::named(key) {
                    Some(When) => "condition for".into(),
                    Some(Effect) => "effect of".into(),
                    Some(Before | After) => "place of".into(),
                    Some(ForRounds) => "duration in rounds of".into(),
                    Some(Until) => "way to shake off".into(),
                    Some(Ends) => "end of the attempts after".into(),
                    Some(Damage) => "damage on".into(),
                    Some(Turned) => format!("number {} on", self.words.turned),
                    Some(Destroyed) => format!("number {} on", self.words.destroyed),
                    None if !self.results().any(|result| result == key) => {
                        format!("{} after", self.noun(key))
                    }
                    Some(Spent | Damaged | Name) | None => format!("number {} on", self.noun(key)),
                };
                format!("{thing} {}", self.quoted_outcome(name))
            }
        }
    }

    /// Some of its own changes. A new name is left out beside the change that makes use of it.
    pub(crate) fn changes_in_words(&self, changes: &[RuleChange]) -> Vec<String> {
        let is_new_formula = |change: &RuleChange| {
            let is_formula = matches!(&change.subject, ChangedPart::Named(name)
                if self.input(name).is_none() && name != "turn");
            is_formula && change.was.is_none()
        };
        let are_all_new = changes.iter().all(is_new_formula);
        let told = (changes.iter()).filter(|change| are_all_new || !is_new_formula(change));
        told.map(|change| self.change_in_words(change)).collect()
    }

    /// Such as `a bonus of +1`, `roll: 1d8`, or `its own condition for “Destroy”`.
    fn change_in_words(&self, change: &RuleChange) -> String {
        let RuleChange { what, now, .. } = change;
        let now = now.as_deref().unwrap_or_default();
        let said = match &change.subject {
            ChangedPart::Outcome(..) => return format!("a new {what}"),
            ChangedPart::OutcomeKey(_, name, key) if key == "when" && now == "false" => {
                return format!("no {} result", self.quoted_outcome(name));
            }
            ChangedPart::OutcomeKey(_, name, key) if key == "ends" && now == "false" => {
                return format!("further attempts after {}", self.quoted_outcome(name));
            }
            ChangedPart::OutcomeKey(_, name, key) if key == "ends" && now == "true" => {
                return format!("no more attempts after {}", self.quoted_outcome(name));
            }
            ChangedPart::Detail(name, key) if key == "against" => {
                return self.exceptions_in_words(name);
            }
            ChangedPart::Detail(name, key) if key == "plus_against" => {
                self.additions_in_words(name)
            }
            ChangedPart::Named(name) => match self.plain_value(name, now) {
                Some(setting) => return self.setting_in_words(name, &setting),
                None => self.formula_in_words(name),
            },
            ChangedPart::OutcomeKey(_, _, key) if ["before", "after"].contains(&&**key) => None,
            ChangedPart::Table(_) if !now.is_empty() => return format!("{what}: {now}"),
            ChangedPart::Table(_) | ChangedPart::Detail(..) => None,
            ChangedPart::Encounter(_) | ChangedPart::OutcomeKey(..) => {
                let is_plain = |letter: char| letter.is_alphanumeric() || " +-".contains(letter);
                let is_plain = now.chars().all(is_plain) && !["", "true", "false"].contains(&now);
                is_plain.then(|| now.replace('-', "−"))
            }
        };
        match said.filter(|said| said.chars().count() <= LONGEST_SAID) {
            Some(said) => format!("{what}: {said}"),
            None if matches!(change.subject, ChangedPart::Named(_)) => {
                format!("its own formula for the {what}")
            }
            None => format!("its own {what}"),
        }
    }

    /// Such as `a bonus of +20 against ghoul`.
    fn exceptions_in_words(&self, name: &str) -> String {
        let exceptions = self
            .input(name)
            .into_iter()
            .flat_map(|input| &input.against);
        let said = listed(exceptions.map(|exception| {
            let value = self.setting_in_words(name, &exception.value);
            format!("{value} against {}", exception.creature)
        }));
        match said.is_empty() {
            true => format!(
                "one {} against all {}",
                self.noun(name),
                self.words.creatures
            ),
            false => said,
        }
    }

    /// Such as `+20 against ghoul`.
    fn additions_in_words(&self, name: &str) -> Option<String> {
        let additions = self.input(name)?.plus_against.iter();
        let said = listed(additions.map(|addition| {
            let signed = format!("+{}", addition.value).replace("+-", "−");
            format!("{signed} against {}", addition.creature)
        }));
        Some(said).filter(|said| !said.is_empty())
    }

    fn plain_value(&self, name: &str, written: &str) -> Option<Setting> {
        match (self.input(name), Setting::from_text(written)) {
            (Some(input), _) => input.plain_default(),
            (None, number @ Setting::Number(_)) => Some(number),
            (None, _) => None,
        }
    }

    fn formula_in_words(&self, name: &str) -> Option<String> {
        let definition = self.definitions.get(name)?;
        let formula = match &definition.role {
            Role::Input(input) => &input.default,
            Role::Value { formula, .. } => formula,
            _ => return None,
        };
        // Inputs keep their names, so that nothing is folded away which a setting could bring back.
        let inputs: Vec<&str> = self.inputs().map(|(name, _)| name).collect();
        let is_number = definition.value_type == Type::Number;
        is_number.then(|| {
            self.describe_within(Scope::anywhere(&[], &inputs))
                .formula(formula)
        })
    }

    fn quoted_outcome(&self, name: &str) -> String {
        let outcome = self.all_outcomes().find(|outcome| outcome.name == name);
        let title = outcome.map_or(name.into(), |outcome| self.outcome_title(outcome));
        format!("“{title}”")
    }
}
