//! The choices that bring in creatures by name.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::context::Context;
use super::spec::{Spec, pair};
use crate::creature::{Bestiary, BestiaryQuery, Called, CreatureList, StatColumn, Wanted};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::rule::Rule;
use crate::study::appearing::COUNT;
use crate::study::axis::{AxisName, nth_of_label};
use crate::study::grid::{Foes, Grid, USUAL_COUNT};
use crate::study::group;
use crate::study::rule_needs::own_rows::{self, has_own_rows};
use crate::study::rule_needs::{RuleNeeds, stat_trait};
use crate::text::{counted, listed};

/// The built-in bestiary.
pub const CLASSIC: &str = "classic";
pub const MOST_BESTIARY_BYTES: u64 = Bestiary::MOST_BYTES;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Creatures by name"))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestiaryChoice {
    /// A CSV, TSV, xlsx, ods, JSON, YAML or Markdown file, or `classic`. Its creatures replace --hd and --turn
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub bestiary: Option<PathBuf>,
    // This names one of the question's rules. An empty name is the first that has any rows.
    /// Take the rows or tiers of the rule's own table as the creatures
    #[cfg_attr(feature = "cli", arg(long = "own-rows", num_args = 0, default_missing_value = "", conflicts_with_all = ["bestiary", "filters", "column"]))]
    pub own_rows_of: Option<String>,
    /// Keep only this creature; repeat it for several
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub creature: Vec<String>,
    /// Keep only the rows with this value, as in type=undead
    #[serde(rename = "where")]
    #[cfg_attr(feature = "cli", arg(long = "where", value_name = "COLUMN=VALUE", value_parser = pair))]
    pub filters: Vec<(String, String)>,
    /// Read something from a column with another heading, as in save=save_wis
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=HEADING", value_parser = pair))]
    pub column: Vec<(String, String)>,
    /// The headings of further columns, which a sheet prints as they are.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub stats: Vec<String>,
    /// Stop at a row that cannot be read, instead of skipping it
    #[cfg_attr(feature = "cli", arg(long))]
    pub strict: bool,
    /// A mixed group, as in "6 skeleton, 2 wraith" or "3x4**"
    #[cfg_attr(feature = "cli", arg(long, value_name = "GROUP"))]
    pub against: Option<String>,
}

impl BestiaryChoice {
    /// `grid` has the inputs that were set, which no column overrides.
    pub(super) fn foes(&self, rules: &[Rule], grid: &Grid, context: &Context) -> Result<Foes> {
        let creatures = match &self.own_rows_of {
            Some(owner) => self.own_rows(owner, rules, grid, context)?,
            None if self.bestiary.is_some()
                || !self.creature.is_empty()
                || self.against.is_some() =>
            {
                self.listed(rules, grid, context)?
            }
            None if self.filters.is_empty() && self.column.is_empty() => return Ok(Foes::Unnamed),
            None => {
                let [filter, column, list] = ["where", "column", "bestiary"].map(control);
                return Err(Error::new(phrase![filter, " and ", column, " need ", list]));
            }
        };
        let Some(text) = &self.against else {
            return Ok(Foes::Bestiary(creatures));
        };
        let members = group::parse(text, &creatures);
        members
            .map(Foes::Group)
            .map_err(|error| error.about(control("against")))
    }

    pub(super) fn own_rows(
        &self,
        owner: &str,
        rules: &[Rule],
        grid: &Grid,
        context: &Context,
    ) -> Result<CreatureList> {
        let first = rules.iter().find(|rule| has_own_rows(rule));
        let owner = match first.or(rules.first()) {
            Some(first) if owner.is_empty() => first,
            _ => &context.load(&Spec::parse(owner)?)?,
        };
        let all = own_rows::creatures(owner, rules, grid)?;
        if self.creature.is_empty() {
            return Ok(all.into());
        }
        let names: Vec<&str> = all.iter().map(|creature| &*creature.name).collect();
        let mut chosen = Vec::new();
        for typed in &self.creature {
            let unknown =
                || Error::new(format!("the rule has no row `{typed}`")).suggest(typed, &names);
            let called = Called::among(&names, typed).ok_or_else(unknown)?;
            chosen.extend(called.places.iter().map(|&at| all[at].clone()));
        }
        Ok(chosen.into())
    }

    fn listed(&self, rules: &[Rule], grid: &Grid, context: &Context) -> Result<CreatureList> {
        if let [key] = &self.creature[..]
            && let Some((label, nth)) = nth_of_label(key)
        {
            let creature = vec![label.into()];
            let alike = Self {
                creature,
                ..self.clone()
            }
            .listed(rules, grid, context)?;
            let unknown = || Error::new(format!("the list has no creature named `{key}`"));
            return Ok(vec![alike.get(nth).ok_or_else(unknown)?.clone()].into());
        }
        let bestiary = self.read(&RuleNeeds::new(rules, grid), context)?;
        let refused = |error| self.blame(error, rules, grid, context);
        bestiary.require(self.strict).map_err(refused)?;
        context.warn_of_each(bestiary.warnings());
        if self.bestiary.is_some() {
            context.note(&[summary(&bestiary, self.stats.len())]);
        }
        context.note(&bestiary.left_out);
        let mut creatures = bestiary.into_creatures();
        let mut chosen = self.column.iter();
        if self.against.is_none() && chosen.any(|(sets, _)| sets.eq_ignore_ascii_case(COUNT)) {
            settle_numbers(&mut creatures, grid, context);
        }
        Ok(creatures)
    }

    /// Names the rule that asks too much of a list, if another could use it.
    fn blame(&self, error: Error, rules: &[Rule], grid: &Grid, context: &Context) -> Error {
        let can_read = |rule: &&Rule| {
            let alone = self.read(&RuleNeeds::new(std::slice::from_ref(*rule), grid), context);
            alone.is_ok_and(|bestiary| bestiary.require(self.strict).is_ok())
        };
        let (able, unable): (Vec<_>, Vec<_>) = rules.iter().partition(can_read);
        match able.first().zip(unable.first()) {
            Some((able, unable)) => error.note(format!(
                "{} needs that, though {} does not",
                unable.called(),
                able.called()
            )),
            None => error,
        }
    }

    pub(super) fn read(&self, roster: &RuleNeeds, context: &Context) -> Result<Bestiary> {
        let mut wanted = roster.wanted(&self.column);
        let mut columns = self.column.clone();
        for (place, heading) in self.stats.iter().enumerate() {
            wanted.push(Wanted::named(stat_trait(place)));
            columns.push((stat_trait(place), heading.trim().into()));
        }
        let reading = BestiaryQuery {
            wanted: &wanted,
            columns: &columns,
            creatures: &self.creature,
            filters: &self.filters,
        };
        match self.path() {
            Some(path) => {
                let (name, bytes) = context.file(path)?;
                Bestiary::read(&name, bytes, &reading, roster)
            }
            None => Bestiary::classic(&reading, roster),
        }
    }

    /// The bestiary's file, unless it is the built-in one.
    pub fn path(&self) -> Option<&Path> {
        let path = self.bestiary.as_deref();
        path.filter(|path| path.as_os_str() != CLASSIC)
    }
}

/// For a bestiary whose own numbers appearing were asked for.
fn settle_numbers(creatures: &mut CreatureList, grid: &Grid, context: &Context) {
    if grid.has(&AxisName::Count) {
        let cause = phrase![
            control("count"),
            " overrides the bestiary's numbers appearing"
        ];
        return context.warn(Error::new(cause));
    }
    for creature in &mut creatures.read {
        if creature.get(COUNT).is_none() {
            let assumed = format!("number appearing taken as {USUAL_COUNT}");
            creature.assumed.push(assumed);
        }
    }
}

fn summary(bestiary: &Bestiary, stats: usize) -> String {
    let column = |column: &StatColumn| {
        let sets = column.sets.name();
        let is_only_printed = (0..stats).any(|place| stat_trait(place) == sets);
        if is_only_printed || column.heading.eq_ignore_ascii_case(sets) {
            column.heading.clone()
        } else {
            format!("{} (as {sets})", column.heading)
        }
    };
    let creatures = counted(bestiary.creatures.len(), "creature");
    let columns = listed(bestiary.columns.iter().map(column));
    format!("read {creatures}, using the columns {columns}")
}
