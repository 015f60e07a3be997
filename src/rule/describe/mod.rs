//! A rule in English. Its own words come first, while they are still true. Failing those, its
//! formulas are folded into phrases for the cells in question, and the phrases are said.

mod amounts;
mod conditions;
mod dice;
mod fold;
mod limits;
mod logic;
mod lookups;
mod nouns;
mod numbers;
mod outcomes;
mod phrase;
mod pools;
mod prose;
mod rates;
mod reach;
mod said;
mod scope;
mod shared;
mod span;
mod stale;
mod statement;
#[cfg(test)]
mod tests;
mod title;

use indexmap::IndexSet;

pub use lookups::row_heading;
pub use nouns::{ABILITIES, heading};
pub use outcomes::Told;
pub use prose::{lead_into, sentence};
pub use scope::Scope;

use super::bind::Binder;
use super::wording::Reading;
use super::{Role, Rule, Setting, Situation};
use crate::dice::Expr;
use fold::Folder;
use numbers::Voice;
use phrase::Phrase;
use stale::Changes;

pub struct Describer<'r, 's> {
    rule: &'r Rule,
    scope: &'s Scope<'s>,
    folder: Folder<'r, 's>,
    voice: Voice<'r>,
    changes: Changes<'r>,
}

impl Rule {
    /// Spells things out for any level and creature. Inputs that `vary` keep their names.
    pub(crate) fn spell<'r, T>(
        &'r self,
        settings: &[(&str, &Setting)],
        vary: &[&str],
        with: impl FnOnce(&mut Describer<'r, '_>) -> T,
    ) -> T {
        self.spell_within(&Scope::anywhere(settings, vary), with)
    }

    /// Spells things out for some cells, folding away all that is the same in each.
    pub(crate) fn spell_within<'r, T>(
        &'r self,
        scope: &Scope,
        with: impl FnOnce(&mut Describer<'r, '_>) -> T,
    ) -> T {
        let open = scope.open(self);
        let binder = Binder::new(self, &scope.situation, &open);
        let changes = Changes::new(self, scope);
        let definitions = self.definitions.keys().map(String::as_str);
        let worded = definitions.filter(|name| changes.is_worded(name)).collect();
        let mut folder = Folder::new(self, binder, &open, scope, worded);
        let shared = shared::rolls(self, &mut folder);
        folder.keep(shared);
        let voice = Voice {
            rule: self,
            mentioned: IndexSet::new(),
            has_rolled: false,
        };
        with(&mut Describer {
            rule: self,
            scope,
            folder,
            voice,
            changes,
        })
    }

    /// A value in one cell, unless dice or the course of the encounter bear on it.
    pub(crate) fn fixed_value(&self, formula: &Expr, situation: &Situation) -> Option<Setting> {
        Binder::new(self, situation, &["attempt", "targets", "fallen", "paid"]).constant(formula)
    }
}

impl<'r> Describer<'r, '_> {
    /// What the rule says about a value, or else its formula in English.
    pub fn about(&mut self, name: &str) -> String {
        let Some((name, _)) = self.rule.definitions.get_key_value(name) else {
            return self.rule.noun(name);
        };
        if let Some(about) = self.changes.about(name) {
            return self.prose(about);
        }
        match self.folder.body(name) {
            Phrase::Test(test) => format!("holds if {}", self.voice.clause(&test)),
            phrase => self.voice.number(&phrase).whole(),
        }
    }

    /// What the priest rolls, if the rule has a `roll`.
    pub fn roll(&mut self) -> Option<String> {
        self.rule.value("roll")?;
        let roll = self.about("roll");
        let role = &self.rule.definitions["roll"].role;
        Some(match role {
            Role::Value {
                each_kind: true, ..
            } if self.scope.may_be_mixed => {
                format!("{roll} for each kind of {}", self.rule.words.creature)
            }
            _ => roll,
        })
    }

    /// A formula for a number, in English.
    pub fn number(&mut self, formula: &'r Expr) -> String {
        let phrase = self.folder.phrase(formula);
        self.voice.number(&phrase).whole()
    }

    /// The readings in force.
    pub fn readings(&mut self) -> Vec<String> {
        self.some_readings(|_| true)
    }

    /// Those that bear on the first attempt.
    pub fn early_readings(&mut self) -> Vec<String> {
        self.some_readings(|reading| !reading.is_late)
    }

    fn some_readings(&mut self, is_wanted: fn(&Reading) -> bool) -> Vec<String> {
        let mut readings = Vec::new();
        for reading in self.rule.readings.values() {
            if is_wanted(reading)
                && !reading.text.text.is_empty()
                && !self.changes.overturn(reading)
                && reading.when.as_ref().is_none_or(|when| self.may_hold(when))
            {
                readings.push(self.prose(&reading.text));
            }
        }
        readings
    }

    fn may_hold(&mut self, condition: &'r Expr) -> bool {
        !self.folder.test(condition).is_never()
    }

    /// The values that have been spoken of by name so far, each with its meaning.
    pub fn glossary(&mut self) -> Vec<(String, String)> {
        const MOST_TERMS: usize = 24;
        let rule = self.rule;
        let mut glossary = Vec::new();
        let mut next = 0;
        // Explaining one name may bring up others.
        while let Some(name) = self.voice.mentioned.get_index(next).cloned() {
            next += 1;
            let Some((name, definition)) = rule.definitions.get_key_value(&name) else {
                continue;
            };
            let meaning = match &definition.role {
                _ if glossary.len() == MOST_TERMS => break,
                Role::Value { .. } if name == "roll" || name == "turn" => continue,
                Role::Value { own, .. } => self.value_in_full(name, *own),
                Role::Counter { start } => format!("starts at {}", self.number(start)),
                Role::OwnCounter { start } => {
                    format!(
                        "each {} starts at {}",
                        rule.words.creature,
                        self.number(start)
                    )
                }
                _ => continue,
            };
            glossary.push((nouns::heading(&rule.noun(name)), sentence(&meaning)));
        }
        glossary
    }

    fn value_in_full(&mut self, name: &'r str, is_own: bool) -> String {
        let meaning = self.about(name);
        let rule = self.rule;
        let creature = &rule.words.creature;
        match self.folder.body(name).has_dice() && self.changes.about(name).is_none() {
            true if is_own => format!("{meaning}, rolled for each {creature}"),
            true if !rule.each_outcomes.is_empty() => format!("{meaning}, rolled once for all"),
            _ => meaning,
        }
    }

    /// Whether anything that has been said speaks of this name.
    fn has_mentioned(&self, name: &str) -> bool {
        self.voice.mentioned.contains(name)
    }
}
