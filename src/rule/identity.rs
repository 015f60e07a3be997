//! What tells one rule from another.

use std::hash::{Hash, Hasher};

use super::{Outcome, Role, Rule};
use crate::error::Span;

impl Rule {
    /// Which of its files holds a span, counting from the one that all the others extend.
    pub(super) fn place_of_file(&self, span: &Span) -> Option<usize> {
        self.files.iter().position(|file| file.shares_source(span))
    }

    /// Hashes its name and every text that it was made from: its files, its tables' files, and
    /// its settings.
    pub(crate) fn hash_texts(&self, hasher: &mut impl Hasher) {
        self.name.hash(hasher);
        for file in &self.files {
            file.source.text.hash(hasher);
        }
        for (name, definition) in &self.definitions {
            name.hash(hasher);
            let span = match &definition.role {
                Role::Input(input) => {
                    input.fixed.hash(hasher);
                    &input.default.span
                }
                Role::Value { formula, .. } => &formula.span,
                Role::Counter { start } | Role::OwnCounter { start } => &start.span,
                Role::Table(table) => &table.columns[0].line,
                Role::Result { .. } => &definition.span,
            };
            self.hash_span(span, hasher);
        }
        // A rule that is cut down keeps its files, and loses some of these.
        self.each_outcomes.len().hash(hasher);
        for formula in self.all_outcomes().flat_map(Outcome::formulas) {
            self.hash_span(&formula.span, hasher);
        }
    }

    fn hash_span(&self, span: &Span, hasher: &mut impl Hasher) {
        match self.place_of_file(span) {
            Some(file) => file.hash(hasher),
            None => span.source.text.hash(hasher),
        }
        span.range.hash(hasher);
    }
}
