//! The options that bring in creatures by name.

use std::path::PathBuf;

use indexmap::IndexSet;

use super::files::{self, cannot};
use super::{assignment, terminal};
use crate::creature::{Bestiary, Creature, Reading};
use crate::error::{Error, Result};
use crate::rule::Rule;
use crate::study::grid::{Foes, Grid};
use crate::study::group;
use crate::text::{counted, listed};

const CLASSIC: &str = "classic";

#[derive(clap::Args)]
#[command(next_help_heading = "Creatures by name")]
pub struct BestiaryArgs {
    /// A CSV, TSV, xlsx or ods file, or `classic`. Its creatures replace --hd and --turn
    #[arg(long, value_name = "FILE")]
    bestiary: Option<PathBuf>,
    /// Keep only this creature; repeat it for several
    #[arg(long, value_name = "NAME")]
    creature: Vec<String>,
    /// Keep only the rows with this value, as in type=undead
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = assignment)]
    filters: Vec<(String, String)>,
    /// Read something from a column with another heading, as in save=save_wis
    #[arg(long, value_name = "NAME=HEADING", value_parser = assignment)]
    column: Vec<(String, String)>,
    /// Stop at a row that cannot be read, instead of skipping it
    #[arg(long)]
    strict: bool,
    /// A mixed group, as in "6 skeleton, 2 wraith" or "3x4**"
    #[arg(long, value_name = "GROUP")]
    against: Option<String>,
}

impl BestiaryArgs {
    /// `grid` has the inputs that were set, which no column overrides.
    pub fn foes(&self, rules: &[Rule], grid: &Grid) -> Result<Foes> {
        if self.bestiary.is_none() && self.creature.is_empty() && self.against.is_none() {
            return match self.filters.is_empty() && self.column.is_empty() {
                true => Ok(Foes::Unnamed),
                false => Err(Error::new("--where and --column need --bestiary")),
            };
        }
        let creatures = self.read(rules, grid)?;
        match &self.against {
            Some(text) => group::parse(text, &creatures)
                .map(Foes::Group)
                .map_err(|error| error.about("--against")),
            None => Ok(Foes::Bestiary(creatures)),
        }
    }

    fn read(&self, rules: &[Rule], grid: &Grid) -> Result<Vec<Creature>> {
        let inputs = rules
            .iter()
            .flat_map(Rule::inputs)
            .filter(|(_, input)| input.creature && !input.fixed);
        let wanted: IndexSet<&str> = ["turn"]
            .into_iter()
            .chain(inputs.map(|(name, _)| name))
            .collect();
        let is_mapped = |name: &str| self.column.iter().any(|(mapped, _)| mapped == name);
        let wanted: Vec<String> = wanted
            .into_iter()
            .filter(|name| !grid.has(name) || is_mapped(name))
            .map(String::from)
            .collect();
        let reading = Reading {
            wanted: &wanted,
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
        let path = self
            .bestiary
            .as_deref()
            .filter(|path| path.as_os_str() != CLASSIC);
        let bestiary = match path {
            None => Bestiary::classic(&reading, &vet)?,
            Some(path) => {
                let bytes = files::read(path, Bestiary::MOST_BYTES).map_err(cannot("read", path));
                let bytes = bytes
                    .map_err(|error| error.suggest_nearest(&path.to_string_lossy(), [CLASSIC]))?;
                Bestiary::read(&path.display().to_string(), &bytes, &reading, &vet)?
            }
        };
        bestiary
            .skipped
            .iter()
            .for_each(|row| terminal::say(row.as_warning()));
        if self.bestiary.is_some() {
            let column =
                |(sets, heading): &(String, String)| match heading.eq_ignore_ascii_case(sets) {
                    true => heading.clone(),
                    false => format!("{heading} (as {sets})"),
                };
            let (creatures, columns) = (
                counted(bestiary.creatures.len(), "creature"),
                listed(bestiary.columns.iter().map(column)),
            );
            terminal::note(format!("read {creatures}, using the columns {columns}"));
        }
        Ok(bestiary.creatures)
    }
}

/// Whether every rule can take this text from a bestiary's cell.
fn vet(rules: &[Rule], name: &str, text: &str) -> Result<()> {
    if name == "turn" {
        return crate::study::grid::turn_number(text).map_err(|error| error.about(name));
    }
    let mut readers = rules.iter().filter(|rule| {
        rule.input(name)
            .is_some_and(|input| input.creature && !input.fixed)
    });
    readers.try_for_each(|rule| rule.setting(name, text).map(drop))
}
