//! What can be found wrong with a rule before it meets a cell.

mod calls;
mod formula;
mod lasting;
mod lookups;
mod pools;
mod sections;

use super::language::{Apartness, Type, usual_turn};
use super::table::{Heading, Marks};
use super::{Definition, Input, Role, Rule};
use crate::dice::{Expr, Known};
use crate::error::{Result, Span};
use crate::text::thousands;

/// Works out the traits of a rule's formulas, and refuses those that make no sense.
struct Validator<'r> {
    rule: &'r Rule,
    /// Of each definition that has been reached so far.
    traits: Vec<Option<Traits>>,
    /// The definitions being validated, each wanted by the one before.
    path: Vec<usize>,
    /// Whether the formula is worked out for each creature.
    each: bool,
    /// How each definition is read, if as a pool.
    apart: Vec<Apartness>,
    lookups: Vec<Lookup<'r>>,
}

/// One key by which a table is looked up.
struct Lookup<'r> {
    table: String,
    headings: &'r [Heading],
    /// "row" or "column".
    noun: &'static str,
    key: Span,
    is_by_number: bool,
}

#[derive(Clone, Copy)]
struct Traits {
    value_type: Type,
    known: Known,
    /// How deep brackets, functions and names go under it.
    height: usize,
    /// Whether it rests on dice that are rolled once an attempt.
    has_shared_dice: bool,
    /// Whether it rests on what changes in the course of the encounter.
    has_state: bool,
    differs_by_kind: bool,
}

/// A part of a formula, once it has been validated.
#[derive(Clone, Copy)]
struct CheckedPart<'f> {
    formula: &'f Expr,
    traits: Traits,
}

impl Rule {
    /// Checks names, types and circles, and notes each name's type and whether it is used.
    pub(super) fn validate(&mut self) -> Result<()> {
        if !self.definitions.contains_key("turn") {
            let usual = usual_turn().clone();
            self.supplied.push(usual.span.clone());
            self.definitions
                .insert("turn".into(), Definition::of_value(usual));
        }
        self.at_most(1000, "inputs", |role| matches!(role, Role::Input(_)))?;
        self.at_most(100, "counters", |role| {
            matches!(role, Role::Counter { .. } | Role::OwnCounter { .. })
        })?;
        self.at_most(100, "results", |role| matches!(role, Role::Result { .. }))?;

        self.marks = Marks::default();
        for definition in self.definitions.values() {
            if let Role::Table(table) = &definition.role {
                self.marks.extend(&table.marks);
            }
        }

        let mut validator = Validator::new(self);
        validator.encounter()?;
        let used: Vec<bool> = validator.traits.iter().map(Option::is_some).collect();
        let types = validator.definitions()?;
        validator.mixed_headings()?;
        validator.prose()?;
        let apart = validator.apart;
        for (at, definition) in self.definitions.values_mut().enumerate() {
            definition.used = used[at];
            definition.apart = apart[at];
            definition.value_type = types[at];
        }
        self.inputs()
            .try_for_each(|(name, input)| self.validate_input(name, input))
    }

    fn at_most(&self, most: usize, what: &str, counts: fn(&Role) -> bool) -> Result<()> {
        let mut counted = self
            .definitions
            .values()
            .filter(|definition| counts(&definition.role));
        match counted.nth(most) {
            Some(extra) => {
                let cause = format!("this passes the limit of {} {what}", thousands(most));
                Err(extra.span.error(cause))
            }
            None => Ok(()),
        }
    }

    fn validate_input(&self, name: &str, input: &Input) -> Result<()> {
        if let Some((table, span)) = &input.row_of
            && self.choices(input).is_empty()
        {
            return Err(span.error(format!("there is no table `{table}`")));
        }
        self.validate_by_creature(name, input)?;
        if let Some(default) = input.plain_default().filter(|_| !input.takes_dice) {
            self.setting(name, &default.exactly())
                .map_err(|error| error.at(&input.default.span))?;
        }
        Ok(())
    }
}

impl<'r> Validator<'r> {
    fn new(rule: &'r Rule) -> Self {
        Self {
            rule,
            traits: vec![None; rule.definitions.len()],
            path: Vec::new(),
            each: false,
            apart: vec![Apartness::No; rule.definitions.len()],
            lookups: Vec::new(),
        }
    }
}

impl Traits {
    fn plain(value_type: Type) -> Self {
        Self {
            value_type,
            known: Known::Beforehand,
            height: 0,
            has_shared_dice: false,
            has_state: false,
            differs_by_kind: false,
        }
    }

    /// Takes on all that one of its parts rests on.
    fn include(&mut self, part: Self) {
        self.known = self.known.max(part.known);
        self.has_shared_dice |= part.has_shared_dice;
        self.has_state |= part.has_state;
        self.differs_by_kind |= part.differs_by_kind;
    }

    /// Refuses what a creature starts with, if it rests on more than the creature's own dice.
    fn require_own_start(self, what: &str, home: &str, span: &Span) -> Result<()> {
        if !self.has_shared_dice && !self.has_state {
            return Ok(());
        }
        let cause = format!("{what} must be settled before the encounter starts");
        let help = format!(
            "write any dice straight into {home}; it cannot use the attempt's rolls, counters, or what changes between attempts"
        );
        Err(span.error(cause).help(help).form_help("write any dice in place; it cannot use the attempt's rolls, or what changes between attempts"))
    }

    /// Refuses what must be known before the first attempt, but is not.
    fn require_steady(self, name: &str, span: &Span) -> Result<()> {
        if self.known == Known::Beforehand {
            return Ok(());
        }
        let cause = format!("`{name}` must be known before the encounter starts");
        let help = "it cannot use dice, counters, or what changes between attempts";
        Err(span.error(cause).help(help))
    }
}
