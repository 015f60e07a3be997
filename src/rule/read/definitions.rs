//! The sections whose keys are the designer's own names.

use std::collections::HashSet;

use super::{inputs, tables};
use crate::dice;
use crate::error::Result;
use crate::metric::Metric;
use crate::rule::field::Field;
use crate::rule::language::{AMOUNTS, COLUMNS, Key, Known, given};
use crate::rule::{Definition, Role, Rule};

#[rustfmt::skip]
pub const VALUE_KEYS: &[Key] = &[
    Key::new("formula", "The formula"),
    Key::new("about", "What sheets print in place of the formula"),
    Key::new("each_kind", "true: in a mixed group, its dice are rolled afresh for each kind"),
];

#[rustfmt::skip]
pub const RESULT_KEYS: &[Key] = &[
    Key::new("about", "What it means for a creature"),
    Key::new("stops", "true: in a fight, a creature that has it loses its rounds"),
    Key::new("even_if_removed", "true: it also counts creatures that the same attempt removes"),
];

#[rustfmt::skip]
pub const COUNTER_KEYS: &[Key] = &[
    Key::new("start", "Its value before the first attempt, without dice"),
    Key::new("about", "What it counts"),
];

/// No counter or result can have these names. A key that outcomes gain is not added here: a
/// file's own name wins over it.
const RESERVED_BY_OUTCOMES: [&str; 6] = ["name", "when", "ends", "effect", "before", "after"];

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Inputs,
    Creature,
    Values,
    EachValues,
    Tables,
    Counters,
    EachCounters,
    Results,
}

impl Rule {
    /// `named` holds the names that this file has defined so far.
    pub(super) fn read_definitions(
        &mut self,
        section: Section,
        fields: &Field,
        named: &mut HashSet<String>,
        beside: tables::Beside,
    ) -> Result<()> {
        for field in fields.fields()? {
            let name = &field.key;
            if let Some(why) = objection(section, name) {
                let cause = format!("the name `{name}` cannot be used here: {why}");
                return Err(field.key_span.error(cause));
            }
            if !named.insert(name.clone()) {
                let cause = format!("`{name}` is defined twice in this file");
                return Err(field.key_span.error(cause));
            }
            let definition = self.definition(section, field, beside)?;
            if field.get("match_capitals").is_some() {
                self.mentions.on_capitals.insert(name.clone());
            }
            self.drop_readings_of(name);
            self.definitions.insert(name.clone(), definition);
        }
        Ok(())
    }

    fn definition(
        &self,
        section: Section,
        field: &Field,
        beside: tables::Beside,
    ) -> Result<Definition> {
        let mut about = field.optional("about", Field::prose)?;
        let inherited = self
            .definitions
            .get(&field.key)
            .map(|definition| &definition.role);
        let inherits_each_kind = matches!(
            inherited,
            Some(Role::Value {
                each_kind: true,
                ..
            })
        );
        let role = match section {
            Section::Inputs | Section::Creature => {
                let inherited = self.input(&field.key);
                if inherited.is_some() && about.is_none() {
                    about = self.definitions[&field.key].about.clone();
                }
                let mut input = inputs::read(field, inherited)?;
                input.creature |= section == Section::Creature;
                Role::Input(input)
            }
            Section::Values | Section::EachValues => Role::Value {
                formula: field.main("formula", VALUE_KEYS)?.formula()?,
                own: section == Section::EachValues,
                each_kind: field
                    .optional("each_kind", Field::truth)?
                    .unwrap_or(inherits_each_kind),
            },
            Section::Tables => Role::Table(tables::read(field, beside)?),
            Section::Counters => Role::Counter {
                start: field.main("start", COUNTER_KEYS)?.formula()?,
            },
            Section::Results => {
                about = Some(field.main("about", RESULT_KEYS)?.prose()?);
                let says = |key| Ok(field.optional(key, Field::truth)? == Some(true));
                Role::Result {
                    stops: says("stops")?,
                    even_if_removed: says("even_if_removed")?,
                }
            }
            Section::EachCounters => Role::OwnCounter {
                start: field.main("start", COUNTER_KEYS)?.formula()?,
            },
        };
        Ok(Definition::new(field.key_span.clone(), about, role))
    }
}

/// Why the section cannot have this name, if it cannot.
fn objection(section: Section, name: &str) -> Option<&'static str> {
    use Section::*;
    let is_metric = Metric::STANDARD.iter().any(|metric| metric.name() == name);
    let is_outcome_key = RESERVED_BY_OUTCOMES.contains(&name) || AMOUNTS.contains(&name);
    let is_option = given(name).is_some_and(|given| given.known == Known::Beforehand);
    Some(match section {
        _ if !dice::is_name(name) => {
            "a name is letters, digits and `_`, and does not look like dice"
        }
        Inputs | Creature if COLUMNS.contains(&name) => "the output has a column of that name",
        _ if is_option => "the option of that name sets it",
        _ if ["format", "extends"].contains(&name) => {
            "it belongs at the top of the file, above every [section]"
        }
        Counters | EachCounters | Results if is_outcome_key => "outcomes have a key of that name",
        Results if is_metric => "there is a metric of that name",
        Tables | Counters | EachCounters | Results | EachValues if name == "turn" => {
            "it is the Turn number"
        }
        _ => return None,
    })
}
