//! What some rules need of a bestiary.

use std::cell::RefCell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::appearing::{Appearing, COUNT};
use super::axis::{AxisName, Points};
use super::cells::Cells;
use super::grid::{Grid, turn_number};
use crate::creature::{Bestiary, Creature, Needs, Reading, Wanted};
use crate::error::Result;
use crate::rule::{Input, Rule};

pub struct Roster<'r> {
    rules: &'r [Rule],
    /// The inputs that the user has set, which no column overrides.
    set: Vec<&'r str>,
    /// Whether a rule reads Hit Dice, by its place and by what is settled. A long list has few
    /// different cases.
    reads_hit_dice: RefCell<HashMap<(usize, Vec<&'r str>), bool>>,
    /// The numbers appearing that have been vetted.
    counts: RefCell<HashMap<String, Result<()>>>,
}

impl<'r> Roster<'r> {
    pub fn new(rules: &'r [Rule], grid: &Grid) -> Self {
        Self::with_set(rules, |axis| grid.has(axis))
    }

    fn with_set(rules: &'r [Rule], is_set: impl Fn(&AxisName) -> bool) -> Self {
        let inputs = rules.iter().flat_map(Rule::inputs).map(|(name, _)| name);
        Self {
            rules,
            set: inputs.filter(|name| is_set(&AxisName::of(name))).collect(),
            reads_hit_dice: RefCell::default(),
            counts: RefCell::default(),
        }
    }

    /// The traits that columns may set. One that the user has set is read only if `columns`
    /// chooses a heading for it.
    pub fn wanted(&self, columns: &[(String, String)]) -> Vec<Wanted> {
        let mut wanted = IndexMap::from([("turn", Vec::new())]);
        let is_chosen = |name: &str| {
            columns
                .iter()
                .any(|(sets, _)| sets.eq_ignore_ascii_case(name))
        };
        for (name, input) in self.rules.iter().flat_map(Rule::inputs) {
            if takes_column(input) && (!self.set.contains(&name) || is_chosen(name)) {
                let headings = wanted.entry(name).or_default();
                headings.extend(input.headings.iter().cloned());
            }
        }
        // Lists have columns of this name that were never meant for us, so it is only read on request.
        if is_chosen(COUNT) {
            wanted.insert(COUNT, Vec::new());
        }
        let wanted = wanted.into_iter().map(|(name, other_headings)| Wanted {
            name: name.into(),
            other_headings,
        });
        wanted.collect()
    }

    /// The built-in bestiary.
    pub fn classic(&self) -> Result<Vec<Creature>> {
        let reading = Reading {
            wanted: &self.wanted(&[]),
            ..Reading::default()
        };
        Ok(Bestiary::classic(&reading, self)?.into_creatures())
    }
}

/// The trait that holds one of the columns that a sheet prints. No input can have such a name.
pub fn stat_trait(place: usize) -> String {
    format!("printed column #{}", place + 1)
}

fn takes_column(input: &Input) -> bool {
    input.creature && !input.fixed
}

impl Needs for Roster<'_> {
    fn vet(&self, name: &str, text: &str) -> Result<()> {
        if name == COUNT {
            let vet = || {
                Appearing::of_listed(text)
                    .map(drop)
                    .map_err(|error| error.about(name))
            };
            return self
                .counts
                .borrow_mut()
                .entry(text.into())
                .or_insert_with(vet)
                .clone();
        }
        if name == "turn" {
            return turn_number(text).map_err(|error| error.about(name));
        }
        self.rules
            .iter()
            .filter(|rule| rule.input(name).is_some_and(takes_column))
            .try_for_each(|rule| rule.setting(name, text).map(drop))
    }

    fn needs_hit_dice(&self, creature: &Creature) -> bool {
        let mut known = self.reads_hit_dice.borrow_mut();
        self.rules.iter().enumerate().any(|(at, rule)| {
            let settled = [rule.settled_by(creature), self.set.clone()].concat();
            *known
                .entry((at, settled))
                .or_insert_with_key(|(_, settled)| rule.reads_hit_dice(settled))
        })
    }
}

/// Whether a rule's odds can depend on the Hit Dice of any of a bestiary's creatures.
pub fn reads_hit_dice(rule: &Rule, cells: &Cells) -> bool {
    let Points::Creatures(creatures) = &cells.axes[0].points else {
        return true;
    };
    let rules = std::slice::from_ref(rule);
    let roster = Roster::with_set(rules, |axis| cells.axis(axis).is_some());
    creatures
        .iter()
        .any(|creature| roster.needs_hit_dice(creature))
}
