//! The sections whose keys are the designer's own names.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{inputs, tables};
use crate::dice::{self, Given, Keyword, Known};
use crate::error::Result;
use crate::metric::Metric;
use crate::rule::file::{FileEntry, MergedFile, Section, TomlField};
use crate::rule::keys::OutcomeKey;
use crate::rule::language::COLUMNS;
use crate::rule::{Definition, Role};

#[rustfmt::skip]
pub const VALUE_KEYS: &[Keyword] = &[
    Keyword::new("formula", "The formula"),
    Keyword::new("about", "What sheets print in place of the formula"),
    Keyword::new("each_kind", "true: in a mixed group, its dice are rolled afresh for each kind"),
];

#[rustfmt::skip]
pub const RESULT_KEYS: &[Keyword] = &[
    Keyword::new("about", "What it means for a creature"),
    Keyword::new("stops", "true: in a fight, a creature that has it loses its rounds"),
    Keyword::new("even_if_removed", "true: it also counts creatures that the same attempt removes"),
];

#[rustfmt::skip]
pub const COUNTER_KEYS: &[Keyword] = &[
    Keyword::new("start", "Its value before the first attempt, without dice"),
    Keyword::new("about", "What it counts"),
];

pub fn read(file: &MergedFile) -> Result<IndexMap<String, Definition, FxBuildHasher>> {
    let mut definitions = IndexMap::default();
    for (name, entry) in &file.definitions {
        if let Some(why) = objection_to_name(entry.section, name) {
            let cause = format!("the name `{name}` cannot be used here: {why}");
            return Err(entry.span.error(cause));
        }
        let about = entry.optional("about", TomlField::prose)?;
        let definition = Definition::new(entry.span.clone(), about, role(file, entry)?);
        definitions.insert(name.clone(), definition);
    }
    Ok(definitions)
}

fn role(file: &MergedFile, entry: &FileEntry) -> Result<Role> {
    let main = |keys| entry.only(keys).and_then(|()| entry.main());
    let says = |key| {
        entry
            .optional(key, TomlField::truth)
            .map(Option::unwrap_or_default)
    };
    Ok(match entry.section {
        Section::Inputs | Section::Creature => Role::Input(inputs::read(file, entry)?),
        Section::Values | Section::EachValues => Role::Value {
            formula: file.formula(main(VALUE_KEYS)?)?,
            own: entry.section == Section::EachValues,
            each_kind: says("each_kind")?,
        },
        Section::Tables => Role::Table(tables::read(file, entry)?),
        Section::Counters => Role::Counter {
            start: file.formula(main(COUNTER_KEYS)?)?,
        },
        Section::EachCounters => Role::OwnCounter {
            start: file.formula(main(COUNTER_KEYS)?)?,
        },
        Section::Results => {
            main(RESULT_KEYS)?;
            Role::Result {
                stops: says("stops")?,
                even_if_removed: says("even_if_removed")?,
            }
        }
        other => unreachable!("{other:?} defines no names"),
    })
}

/// Why the section cannot have this name, if it cannot.
pub fn objection_to_name(section: Section, name: &str) -> Option<&'static str> {
    use Section::*;
    let is_metric = Metric::STANDARD.iter().any(|metric| metric.name() == name);
    let is_outcome_key = OutcomeKey::named(name).is_some_and(|key| !key.gives_way());
    let is_option = Given::named(name).is_some_and(|given| given.known() == Known::Beforehand);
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
