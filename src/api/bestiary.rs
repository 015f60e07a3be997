//! The choices that bring in creatures by name.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::context::Context;
use crate::creature::{
    Assumption, Bestiary, Column, Creature, ListedNumber, Reading, Remark, Wanted,
};
use crate::error::{Error, Result};
use crate::notes::some_of;
use crate::phrase::{Phrase, control, phrase};
use crate::rule::Rule;
use crate::study::appearing::COUNT;
use crate::study::axis::AxisName;
use crate::study::grid::{Foes, Grid, USUAL_COUNT};
use crate::study::group;
use crate::study::roster::{Roster, stat_trait};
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
    /// The headings of further columns, which a sheet prints as they are.
    pub stats: Vec<String>,
    pub strict: bool,
    pub against: Option<String>,
}

impl BestiaryChoice {
    /// `grid` has the inputs that were set, which no column overrides.
    pub(super) fn foes(&self, rules: &[Rule], grid: &Grid, context: &Context) -> Result<Foes> {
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
        let mut bestiary = self.read(&Roster::new(rules, grid), context)?;
        bestiary.require(self.strict)?;
        bestiary.warnings().for_each(|row| context.warn(row));
        if self.bestiary.is_some() {
            context.note(summary(&bestiary, self.stats.len()));
        }
        let mut remarks = std::mem::take(&mut bestiary.remarks);
        let creatures = bestiary.into_creatures();
        let foes = match &self.against {
            Some(text) => {
                let members = group::parse(text, &creatures);
                let members = members.map_err(|error| error.about(control("against")))?;
                let is_member = |name| members.iter().any(|member| member.creature.name == name);
                remarks.retain(|remark| remark.creature().map(String::from).is_none_or(is_member));
                Foes::Group(members)
            }
            None => Foes::Bestiary(creatures),
        };
        if self
            .column
            .iter()
            .any(|(sets, _)| sets.eq_ignore_ascii_case(COUNT))
        {
            tell_of_numbers(&foes, grid, context);
        }
        for note in worded(&remarks, rules) {
            context.note(note);
        }
        Ok(foes)
    }

    pub(super) fn read(&self, roster: &Roster, context: &Context) -> Result<Bestiary> {
        let mut wanted = roster.wanted(&self.column);
        let mut columns = self.column.clone();
        for (place, heading) in self.stats.iter().enumerate() {
            wanted.push(Wanted {
                name: stat_trait(place),
                other_headings: Vec::new(),
            });
            columns.push((stat_trait(place), heading.trim().into()));
        }
        let reading = Reading {
            wanted: &wanted,
            columns: &columns,
            creatures: &self.creature,
            filters: &self.filters,
        };
        match self.file(context)? {
            Some((name, bytes)) => Bestiary::read(&name, bytes, &reading, roster),
            None => Bestiary::classic(&reading, roster),
        }
    }

    /// The bestiary's name and bytes, unless it is the built-in one.
    pub(super) fn file<'a>(&self, context: &Context<'a>) -> Result<Option<(String, &'a [u8])>> {
        let path = self.bestiary.as_deref();
        let Some(path) = path.filter(|path| path.as_os_str() != CLASSIC) else {
            return Ok(None);
        };
        let name = path.display().to_string();
        match context.files.read(path) {
            Ok(bytes) => Ok(Some((name, bytes))),
            Err(cause) => Err(Error::new(format!("cannot read {name}: {cause}"))),
        }
    }
}

/// Says what was assumed of the bestiary's numbers appearing.
fn tell_of_numbers(foes: &Foes, grid: &Grid, context: &Context) {
    if grid.has(&AxisName::Count) {
        let cause = phrase![
            control("count"),
            " overrides the bestiary's numbers appearing"
        ];
        return context.warn(Error::new(cause));
    }
    let creatures: Vec<&Creature> = match foes {
        Foes::Bestiary(creatures) => creatures.iter().collect(),
        Foes::Group(members) => members.iter().map(|member| &member.creature).collect(),
        Foes::Unnamed => Vec::new(),
    };
    let range = |creature: &&Creature| {
        let listed = ListedNumber::read(creature.get(COUNT)?).ok()?;
        Some(format!("{} as {}", listed.range?, listed.formula))
    };
    let ranges: IndexSet<String> = creatures.iter().filter_map(range).collect();
    if !ranges.is_empty() {
        context.note(format!(
            "ranges are rolled as old books mean them: {}",
            some_of(ranges)
        ));
    }
    let unnumbered = creatures
        .iter()
        .filter(|creature| creature.get(COUNT).is_none());
    let unnumbered: IndexSet<&String> = unnumbered.map(|creature| &creature.name).collect();
    if !unnumbered.is_empty() && matches!(foes, Foes::Bestiary(_)) {
        let whom = some_of(unnumbered);
        context.note(format!(
            "no number appearing is given for {whom}, so it is {USUAL_COUNT}"
        ));
    }
}

fn summary(bestiary: &Bestiary, stats: usize) -> String {
    let column = |column: &Column| {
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

/// A note for each remark, but only one for each column's unreadable cells.
pub(super) fn worded(remarks: &[Remark], rules: &[Rule]) -> Vec<Phrase> {
    let mut notes = Vec::new();
    let mut unread: IndexMap<_, (&str, IndexSet<&str>)> = IndexMap::new();
    for remark in remarks {
        match remark {
            Remark::Assumed {
                creature,
                spelling,
                assumption,
            } => {
                let taken = match assumption {
                    Assumption::LeastOfMore => "the least that it can be",
                    Assumption::ZeroIsHalf => "½",
                };
                notes.push(format!("{creature}: the HD `{spelling}` is taken as {taken}").into());
            }
            Remark::LikelyColumn { sets, heading } => {
                notes.extend(likely_column(sets, heading, rules));
            }
            Remark::UnreadCell {
                creature,
                sets,
                heading,
                cause,
            } => {
                let column = unread.entry((sets, heading));
                let (_, creatures) = column.or_insert((cause, IndexSet::new()));
                creatures.insert(creature);
            }
            Remark::TableLeftOut { place } => {
                notes.push(format!("{place} was left out, since it has other columns").into());
            }
        }
    }
    for ((sets, heading), (cause, creatures)) in unread {
        let creatures = some_of(creatures);
        let note = format!(
            "`{heading}` cannot be read for {creatures}, so {sets} keeps its default: {cause}"
        );
        notes.push(note.into());
    }
    notes
}

/// `None` unless a rule reads this creature input.
fn likely_column(name: &str, heading: &str, rules: &[Rule]) -> Option<Phrase> {
    let mut readers = rules.iter().filter(|rule| rule.uses(name));
    let (rule, input) = readers.find_map(|rule| Some((rule, rule.input(name)?)))?;
    let default = match input.plain_default() {
        Some(default) => default.to_string(),
        None => "left to the rule".into(),
    };
    let about = rule.definitions[name].about.as_ref();
    let about = about.map_or(String::new(), |about| format!(" ({})", about.text));
    Some(phrase![
        format!("no column gives {name}{about}, so it is {default}; "),
        format!("if `{heading}` holds it, give "),
        control("column").set_to(format!("{name}={heading}"))
    ])
}
