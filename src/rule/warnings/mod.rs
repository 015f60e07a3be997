//! What a rule says, but its designer probably did not mean.
//!
//! A warning changes no meaning. It has a place, says how the words there were read, and shows how
//! to write what may have been meant.

mod formulas;
mod groups;
mod marks;
mod outcomes;
mod unused;

use std::collections::HashSet;

use super::functions::{Function, signature};
use super::{Role, Rule};
use crate::dice::{Expr, ExprKind};
use crate::error::{Error, Severity, Span};

/// Of each sort. One slip, repeated down a table, would bury the rest.
const MOST_WARNINGS: usize = 20;
/// Following a formula through all its names may take a pass over the rule, so only the first
/// formulas of a huge one are followed.
const MOST_FOLLOWED: usize = 100;

impl Rule {
    /// Every warning about the designer's own files and settings.
    pub(crate) fn warnings(&self) -> Vec<Error> {
        let formulas = self.formulas_in_use();
        let parts: Vec<&Expr> = formulas.iter().flat_map(Expr::walk).collect();
        let sorts = [
            unused::warn,
            formulas::warn,
            marks::warn,
            outcomes::warn,
            groups::warn,
        ];
        let of_sort = |warn: fn(&mut Warnings)| {
            let mut warnings = Warnings {
                rule: self,
                parts: &parts,
                found: Vec::new(),
            };
            warn(&mut warnings);
            warnings.found
        };
        sorts.into_iter().flat_map(of_sort).collect()
    }

    /// The function that a formula calls, and what it is given. A table of that name would win.
    pub(super) fn call<'f>(&self, formula: &'f Expr) -> Option<(Function, &'f [Expr])> {
        match &formula.shape {
            ExprKind::Call(name, parts) if self.table(name).is_none() => {
                Some((signature(name)?.function, parts))
            }
            _ => None,
        }
    }

    /// What a value is, or an input's default.
    fn formula_of(&self, name: &str) -> Option<&Expr> {
        match &self.definitions.get(name)?.role {
            Role::Value { formula, .. } => Some(formula),
            Role::Input(input) => Some(&input.default),
            _ => None,
        }
    }

    /// Every part of a formula, and of the values that it reads, however indirectly.
    fn parts_under<'r>(&'r self, formula: &'r Expr) -> Vec<&'r Expr> {
        let mut followed = HashSet::new();
        let mut pending = vec![formula];
        let mut parts = Vec::new();
        while let Some(formula) = pending.pop() {
            parts.extend(formula.walk());
            for name in formula.names().filter(|name| followed.insert(*name)) {
                pending.extend(self.formula_of(name));
            }
        }
        parts
    }
}

/// The warnings of one sort.
struct Warnings<'r> {
    rule: &'r Rule,
    /// Every part of every formula that the odds can depend on.
    parts: &'r [&'r Expr],
    found: Vec<Error>,
}

impl Warnings<'_> {
    /// Whether a warning at this place would be given.
    fn wants(&self, place: &Span) -> bool {
        self.found.len() < MOST_WARNINGS && self.rule.is_by_designer(place)
    }

    fn add(&mut self, place: &Span, warning: Error) {
        if self.wants(place) {
            self.found
                .push(warning.at(place).with_severity(Severity::Warning));
        }
    }
}
