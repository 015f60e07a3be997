//! An outcome that an earlier one always beats to it.

use super::MOST_FOLLOWED;
use super::condition::Premise;
use crate::dice::Expr;
use crate::error::{Error, Result, Span};
use crate::number::to_f64;
use crate::rule::file::{FileSlot, Section};
use crate::rule::{Outcome, Rule};

struct Rival<'r> {
    outcome: &'r Outcome,
    condition: Premise,
    /// Where its condition was given.
    span: &'r Span,
}

pub fn check(rule: &Rule) -> Result<()> {
    // A search may well try a setting that leaves an outcome no room.
    if !rule.has_settings && rule.files.iter().any(|file| rule.is_by_designer(file)) {
        check_list(rule, &rule.outcomes, Section::Outcome)?;
        check_list(rule, &rule.each_outcomes, Section::EachOutcome)?;
    }
    Ok(())
}

fn check_list(rule: &Rule, outcomes: &[Outcome], section: Section) -> Result<()> {
    let rivals = outcomes.iter().take(MOST_FOLLOWED).filter_map(|outcome| {
        let (condition, span) = match &outcome.when {
            None => (Premise::ALWAYS, &outcome.span),
            Some(when) => (Premise::of(rule, when, true), &when.span),
        };
        // `true` and `false` switch an outcome on and off on purpose.
        if outcome.when.is_some() && condition.is_fixed() {
            return None;
        }
        Some(Rival {
            outcome,
            condition,
            span,
        })
    });
    let rivals: Vec<Rival> = rivals.collect();
    for (at, later) in rivals.iter().enumerate() {
        for first in &rivals[..at] {
            check_pair(rule, first, later, section)?;
        }
    }
    Ok(())
}

fn check_pair(rule: &Rule, first: &Rival, later: &Rival, section: Section) -> Result<()> {
    // A variant or a setting may give an input any value, but not the file that has the outcome.
    let by_default = |term: &Expr| {
        let default = &rule.input(term.as_name()?)?.default;
        let is_beside = default.span.shares_source(later.span);
        default.number().filter(|_| is_beside).map(to_f64)
    };
    if !later.condition.implies(&first.condition, &by_default) {
        return Ok(());
    }
    let pair = OutcomePair {
        rule,
        section,
        first: first.outcome,
        later: later.outcome,
    };
    if !first.condition.implies(&later.condition, &by_default) {
        return Err(pair.out_of_order());
    }
    // A variant may well put an outcome of its own in the place of its parent's.
    let is_replaced = rank(rule, first.span).0 > rank(rule, later.span).0;
    if is_replaced || !later.condition.implies(&first.condition, &|_| None) {
        return Ok(());
    }
    Err(pair.alike())
}

/// Places in the order in which they are read.
fn rank(rule: &Rule, span: &Span) -> (Option<usize>, usize) {
    (rule.place_of_file(span), span.range.start)
}

struct OutcomePair<'r> {
    rule: &'r Rule,
    section: Section,
    first: &'r Outcome,
    later: &'r Outcome,
}

impl OutcomePair<'_> {
    fn out_of_order(&self) -> Error {
        let (first, later) = (&self.first.name, &self.later.name);
        // An outcome can be placed only by one that has been read.
        let (moved, key, beside) = if std::ptr::eq(self.read_last(), self.later) {
            (later, "before", first)
        } else {
            (first, "after", later)
        };
        let edits = self
            .rule
            .rewrite(&self.read_last().span, Vec::new(), |file| {
                for old in ["before", "after"] {
                    file.unset(&FileSlot::new(self.section, moved, old));
                }
                file.set(&FileSlot::new(self.section, moved, key), beside)
            });
        let error = self.error().help(format!(
            "put `{later}` before `{first}`, or give `{moved}` the line `{key} = \"{beside}\"`"
        ));
        let error = error.form_help(format!(
            "move `{later}` above `{first}`, or have it never happen"
        ));
        let error = error.mend(format!("Try {later} before {first}"), edits);
        self.switching_off(self.later, error)
    }

    fn alike(&self) -> Error {
        let first = &self.first.name;
        let error = self.error().help(format!(
            "give `{first}` a `when` that holds less often, or else `when = false`"
        ));
        let error = error.form_help(format!("give `{first}` a condition that holds less often"));
        self.switching_off(self.later, self.switching_off(self.first, error))
    }

    fn error(&self) -> Error {
        let (first, later) = (&self.first.name, &self.later.name);
        let cause = format!(
            "the outcome `{later}` can never happen: `{first}` comes first, and holds whenever it does"
        );
        let note = format!("to mean that, switch `{later}` off with `when = false`");
        self.read_last().span.error(cause).note(note)
    }

    fn switching_off(&self, outcome: &Outcome, error: Error) -> Error {
        let edits = self
            .rule
            .rewrite(&self.read_last().span, Vec::new(), |file| {
                file.set(&FileSlot::new(self.section, &outcome.name, "when"), "false")
            });
        error.mend(format!("Switch {} off", outcome.name), edits)
    }

    fn read_last(&self) -> &Outcome {
        let rank = |outcome: &&Outcome| rank(self.rule, &outcome.span);
        std::cmp::max_by_key(self.first, self.later, rank)
    }
}
