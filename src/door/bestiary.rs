//! The choices that bring in creatures by name.

use std::path::PathBuf;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::asking::Asking;
use crate::creature::{Bestiary, Creature, Reading};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::grid::{Foes, Grid, turn_number};
use crate::study::group;
use crate::text::{counted, listed};

/// The built-in bestiary.
pub const CLASSIC: &str = "classic";
pub const MOST_BESTIARY_BYTES: u64 = Bestiary::MOST_BYTES;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BestiaryChoice {
    /// One of the question's files, or `classic`.
    pub bestiary: Option<PathBuf>,
    pub creature: Vec<String>,
    /// Headings and values.
    #[serde(rename = "where")]
    pub filters: Vec<(String, String)>,
    /// What is set, and the heading to read it from.
    pub column: Vec<(String, String)>,
    pub strict: bool,
    pub against: Option<String>,
}

impl BestiaryChoice {
    /// `grid` has the inputs that were set, which no column overrides.
    pub(super) fn foes(&self, rules: &[Rule], grid: &Grid, asking: &Asking) -> Result<Foes> {
        if self.bestiary.is_none() && self.creature.is_empty() && self.against.is_none() {
            if self.filters.is_empty() && self.column.is_empty() {
                return Ok(Foes::Unnamed);
            }
            return Err(Error::new(phrase![
                control("where"),
                " and ",
                control("column"),
                " need ",
                control("bestiary")
            ]));
        }
        let creatures = self.read(rules, grid, asking)?;
        match &self.against {
            Some(text) => group::parse(text, &creatures)
                .map(Foes::Group)
                .map_err(|error| error.about(control("against"))),
            None => Ok(Foes::Bestiary(creatures)),
        }
    }

    fn read(&self, rules: &[Rule], grid: &Grid, asking: &Asking) -> Result<Vec<Creature>> {
        let reading = Reading {
            wanted: &self.wanted(rules, grid),
            columns: &self.column,
            creatures: &self.creature,
            filters: &self.filters,
            strict: self.strict,
        };
        let vet = |creature: &Creature| {
            creature
                .traits
                .iter()
                .try_for_each(|(name, text)| vet(rules, name, text))
        };
        let bestiary = match self
            .bestiary
            .as_deref()
            .filter(|path| path.as_os_str() != CLASSIC)
        {
            None => Bestiary::classic(&reading, &vet)?,
            Some(path) => {
                let name = path.display().to_string();
                let bytes = asking
                    .files
                    .read(path)
                    .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
                Bestiary::read(&name, bytes, &reading, &vet)?
            }
        };
        bestiary
            .skipped
            .iter()
            .for_each(|row| asking.warn(row.clone()));
        if self.bestiary.is_some() {
            asking.note(summary(&bestiary));
        }
        Ok(bestiary.creatures)
    }

    /// The names that a column may set.
    fn wanted(&self, rules: &[Rule], grid: &Grid) -> Vec<String> {
        let inputs = rules
            .iter()
            .flat_map(Rule::inputs)
            .filter(|(_, input)| input.creature && !input.fixed);
        let names: IndexSet<&str> = ["turn"]
            .into_iter()
            .chain(inputs.map(|(name, _)| name))
            .collect();
        let is_mapped = |name: &str| self.column.iter().any(|(mapped, _)| mapped == name);
        names
            .into_iter()
            .filter(|name| !grid.has(&AxisName::of(name)) || is_mapped(name))
            .map(String::from)
            .collect()
    }
}

fn summary(bestiary: &Bestiary) -> String {
    let column = |(sets, heading): &(String, String)| {
        if heading.eq_ignore_ascii_case(sets) {
            heading.clone()
        } else {
            format!("{heading} (as {sets})")
        }
    };
    let creatures = counted(bestiary.creatures.len(), "creature");
    let columns = listed(bestiary.columns.iter().map(column));
    format!("read {creatures}, using the columns {columns}")
}

/// Whether every rule can take this text from a bestiary's cell.
fn vet(rules: &[Rule], name: &str, text: &str) -> Result<()> {
    if name == "turn" {
        return turn_number(text).map_err(|error| error.about(name));
    }
    let mut readers = rules.iter().filter(|rule| {
        rule.input(name)
            .is_some_and(|input| input.creature && !input.fixed)
    });
    readers.try_for_each(|rule| rule.setting(name, text).map(drop))
}
