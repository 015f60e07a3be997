//! What a rule says, but its designer probably did not mean.
//!
//! A *slip* would change a figure, so it is an error. It gives two spellings, each with a mend: the
//! one that was probably meant, and one that says plainly what the words do. A *hint* is about
//! something that changes no figure.

mod absent;
mod condition;
mod creatures;
mod marks;
mod mend;
mod names;
mod notation;
mod ranges;
mod rolls;
mod shadows;
mod spacing;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub use condition::Premise;
pub use notation::in_hit_points;

use super::{Outcome, Rule};
use crate::dice::{Expr, ExprKind};
use crate::error::{Error, Result, Severity};

/// One mistake, repeated down a table, would bury the rest.
const MOST_HINTS: usize = 20;
/// Some searches take a pass over the rule for each thing that they look at, so they look only at
/// the first things of a huge rule.
const MOST_FOLLOWED: usize = 100;

/// The names and the quoted words in a rule's formulas, even in those that a variant has replaced.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    names: HashSet<String>,
    words: HashSet<String>,
}

impl Mentions {
    pub fn note(&mut self, formula: &Expr) {
        self.names.extend(formula.names().map(String::from));
        for part in formula.walk() {
            if let ExprKind::Word(word) = &part.kind {
                self.words.insert(word.to_lowercase());
            }
        }
    }
}

impl Rule {
    /// Refuses the first slip in the designer's own files and settings.
    pub(super) fn refuse_slips(&mut self) -> Result<()> {
        self.note_mentions();
        let formulas = self.formulas_in_use();
        let own = formulas.filter(|formula| self.is_by_designer(&formula.span));
        let own: Vec<&Expr> = own.collect();
        names::check(self)?;
        rolls::check(self, &own)?;
        for formula in own {
            notation::check(self, formula)?;
        }
        shadows::check(self)?;
        marks::check(self)
    }

    /// Hints about the designer's own files and settings.
    pub(crate) fn warnings(&self) -> Vec<Error> {
        [names::hints(self), marks::hints(self)]
            .into_iter()
            .flat_map(|hints| hints.into_iter().take(MOST_HINTS))
            .map(|hint| hint.with_severity(Severity::Warning))
            .collect()
    }

    /// Notes what its formulas mention now, before a setting replaces them.
    fn note_mentions(&mut self) {
        let mut mentions = std::mem::take(&mut self.mentions);
        for formula in self.formulas() {
            mentions.note(formula);
        }
        self.mentions = mentions;
    }

    /// The formulas that a figure can depend on.
    fn formulas_in_use(&self) -> impl Iterator<Item = &Expr> {
        let is_wanted = |name: &str| self.uses(name) || self.shows(name) || self.is_lone_formula();
        let definitions = self.definitions.iter();
        let wanted = definitions.filter(move |(name, _)| is_wanted(name));
        wanted
            .filter_map(|(_, definition)| definition.formula())
            .chain(self.encounter.formulas())
            .chain(self.all_outcomes().flat_map(Outcome::formulas))
    }

    /// Whether tables print this value.
    fn shows(&self, name: &str) -> bool {
        matches!(&self.beside_turn, Some((shown, _)) if shown == name)
    }

    /// Whether it is a formula by itself, as `dice` takes one.
    fn is_lone_formula(&self) -> bool {
        self.all_outcomes().next().is_none()
    }
}
