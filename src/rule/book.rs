//! The table that a rule reads its result from, as a book's rules do.

use super::functions::{Function, signature};
use super::{Role, Rule};
use crate::dice::{Expr, Shape};

impl Rule {
    /// The formula for the entry that the roll must beat, or else for one that is tested for a mark.
    pub(crate) fn book_entry(&self) -> Option<&Expr> {
        let values = self.definitions.values().filter(|named| named.used);
        let values = values.filter_map(|named| match &named.role {
            Role::Value { formula, .. } => Some(formula),
            _ => None,
        });
        let conditions = self.all_outcomes().flat_map(|outcome| &outcome.when);
        let parts: Vec<_> = conditions.chain(values).flat_map(Expr::walk).collect();
        let beaten = parts.iter().filter_map(|part| match &part.shape {
            Shape::Call(name, parts) if !self.definitions.contains_key(name) => {
                (signature(name)?.function == Function::Beats).then(|| &parts[1])
            }
            _ => None,
        });
        let tested = parts.iter().filter_map(|part| match &part.shape {
            Shape::Compare(entry, _, mark) if matches!(mark.shape, Shape::Word(_)) => {
                Some(&**entry)
            }
            _ => None,
        });
        let mut entries = beaten.chain(tested);
        entries.find(|entry| self.table_behind(entry).is_some())
    }

    pub(crate) fn book_table(&self) -> Option<&str> {
        self.table_behind(self.book_entry()?)
    }

    /// The table whose entry a formula gives.
    fn table_behind<'r>(&'r self, formula: &'r Expr) -> Option<&'r str> {
        let mut formula = formula;
        // A checked rule has no circles, so this ends.
        loop {
            formula = match &formula.shape {
                Shape::Name(name) => self.value(name)?,
                Shape::Call(name, _) if self.definitions.contains_key(name) => return Some(name),
                Shape::Call(name, parts) if signature(name)?.function == Function::If => {
                    let mut branches = parts[1..].iter();
                    branches.find(|branch| !matches!(branch.shape, Shape::Word(_)))?
                }
                _ => return None,
            };
        }
    }
}
