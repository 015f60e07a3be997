//! Tests for a mark that the table does not have.

use indexmap::{IndexMap, IndexSet};

use super::MOST_FOLLOWED;
use crate::dice::{Expr, ExprKind};
use crate::error::{Error, Span};
use crate::rule::Rule;
use crate::rule::table::{is_dash, number_and_mark};
use crate::text::same_name;

/// `cell == 'DD'`, where the table has no such cell.
pub struct AbsentMark<'r> {
    pub whole: &'r Expr,
    pub word: &'r str,
    /// Of the word.
    pub span: &'r Span,
    /// Those that the table has.
    pub marks: IndexSet<&'r str>,
}

pub fn absent_marks(rule: &Rule) -> Vec<AbsentMark<'_>> {
    let own = rule
        .formulas_in_use()
        .filter(|formula| rule.is_by_designer(&formula.span));
    let tests = own
        .flat_map(Expr::walk)
        .filter_map(|test| match &test.kind {
            ExprKind::Compare(left, _, right) => match (&left.kind, &right.kind) {
                (_, ExprKind::Word(word)) => Some((test, left, word, &right.span)),
                (ExprKind::Word(word), _) => Some((test, right, word, &left.span)),
                _ => None,
            },
            _ => None,
        });
    let absent = tests
        .take(MOST_FOLLOWED)
        .filter_map(|(whole, cell, word, span)| {
            let marks = marks_without(rule, cell, word)?;
            Some(AbsentMark {
                whole,
                word,
                span,
                marks,
            })
        });
    absent.collect()
}

impl AbsentMark<'_> {
    pub fn error(&self) -> Error {
        let word = self.word;
        (self.span).error(format!(
            "no cell of the table is `{word}`, so the two are never equal"
        ))
    }

    pub fn respelled(&self, mark: &str, error: Error) -> Error {
        let edit = (self.span.clone(), self.span.text().replace(self.word, mark));
        let error = error.help(format!("test for `{mark}` in place of `{}`", self.word));
        error.mend(format!("Test for {mark}"), [edit])
    }
}

/// The marks of the tables that `cell` is looked up in, if it can never be this word.
fn marks_without<'r>(rule: &'r Rule, cell: &'r Expr, word: &str) -> Option<IndexSet<&'r str>> {
    let mut possible: Vec<&str> = Vec::new();
    let mut tables = IndexMap::new();
    for part in rule.parts_under(cell) {
        match &part.kind {
            ExprKind::Word(other) => possible.push(other),
            ExprKind::Lookup(name, _) => tables.extend(rule.table(name).map(|table| (name, table))),
            _ => {}
        }
    }
    let is_input = matches!(&cell.kind, ExprKind::Name(name) if rule.input(name).is_some());
    if tables.is_empty() || is_input || word.is_empty() || is_dash(word) {
        return None;
    }
    let mut marks = IndexSet::new();
    for table in tables.values() {
        possible.extend(table.kinds().iter().map(|row| row.text.as_str()));
        for cell in table.cells.iter().collect::<IndexSet<_>>() {
            let (_, mark) = number_and_mark(cell);
            possible.push(cell);
            marks.insert(mark);
            marks.extend(table.marks.meaning(mark));
        }
    }
    let mut choices = rule.inputs().flat_map(|(_, input)| &input.one_of);
    let is_choice = choices.any(|choice| same_name(&choice.to_string(), word));
    marks.shift_remove("");
    let mut possible = possible.iter().chain(&marks);
    let is_possible = possible.any(|other| rule.marks.are_spelled_alike(other, word));
    (!is_possible && !is_choice).then_some(marks)
}
