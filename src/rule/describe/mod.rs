//! A rule in English.
//!
//! Its own words come first, while they are still true. For the rest, the rule is cut down to a
//! [`Procedure`] for the cells in question. A known clause of that has its one sentence, and
//! anything else is said as arithmetic, whose terms the glossary defines.

mod amounts;
mod conditions;
mod dice;
mod facts;
mod glossary;
mod limits;
mod nouns;
mod numbers;
mod outcomes;
mod procedure;
mod prose;
mod said;
mod scope;
mod stale;
#[cfg(test)]
mod tests;
mod title;
mod worked;

use std::cell::RefCell;

use indexmap::IndexMap;

pub use glossary::Glossary;
pub use nouns::{heading, row_heading};
pub use outcomes::LiveOutcome;
pub use said::{lead_into, sentence};
pub use scope::Scope;
pub use worked::WorkedExample;

use super::bind::Binder;
use super::clause::Clauses;
use super::language::Type;
use super::{Rule, Setting, Situation};
use crate::dice::Expr;
use procedure::{FormulaFolder, Procedure};
use stale::Changes;

pub struct Describer<'a> {
    rule: &'a Rule,
    scope: Scope<'a>,
    procedure: Procedure,
    folder: RefCell<FormulaFolder<'a>>,
    changes: Changes<'a>,
    /// The names that have been spoken of so far, each with the words that it went by.
    mentioned: RefCell<IndexMap<String, Vec<String>>>,
}

impl Rule {
    /// Speaks of any level and any creature.
    pub(crate) fn describe(&self) -> Describer<'_> {
        self.describe_within(Scope::anywhere(&[], &[]))
    }

    /// Speaks of some cells, with all that is the same in each worked out.
    pub(crate) fn describe_within<'a>(&'a self, scope: Scope<'a>) -> Describer<'a> {
        let mut folder = FormulaFolder::new(self, scope.clone());
        let changes = Changes::new(self, &scope);
        let has_words = |name: &str| {
            let is_clause = self.definitions[name].value_type == Type::Truth
                && self.words.names.contains_key(name);
            is_clause || changes.about(name).is_some()
        };
        Describer {
            rule: self,
            procedure: Procedure::of(&mut folder, &has_words),
            folder: folder.into(),
            changes,
            mentioned: RefCell::default(),
            scope,
        }
    }

    /// A value in one cell, unless dice or the course of the encounter bear on it.
    pub(crate) fn fixed_value(&self, formula: &Expr, situation: &Situation) -> Option<Setting> {
        Binder::new(self, situation, &["attempt", "targets", "fallen", "paid"]).constant(formula)
    }
}

impl Describer<'_> {
    /// One of the rule's formulas, in English.
    pub fn formula(&self, formula: &Expr) -> String {
        self.whole(&self.fold(formula))
    }

    fn fold(&self, formula: &Expr) -> Expr {
        self.folder.borrow_mut().fold(formula)
    }

    fn clauses(&self) -> Clauses<'_> {
        Clauses::of(&self.procedure.rule)
    }

    /// Notes that a name needs a definition, and gives back the words that it goes by.
    fn mention(&self, name: &str, words: String) -> String {
        let mut mentioned = self.mentioned.borrow_mut();
        mentioned
            .entry(name.into())
            .or_default()
            .push(words.clone());
        words
    }
}
