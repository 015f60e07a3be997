//! What some rules need of a bestiary.

pub mod own_rows;

use std::cell::RefCell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::appearing::{Appearing, COUNT};
use super::axis::{AxisName, Points};
use super::cells::Cells;
use super::grid::{Grid, turn_number};
use crate::creature::{
    Bestiary, BestiaryQuery, Creature, CreatureList, CreatureNeeds, TraitScale, UnreadCreature,
    Wanted,
};
use crate::error::Result;
use crate::number::Number;
use crate::rule::{Input, Rule, Setting};

pub struct RuleNeeds<'r> {
    rules: &'r [Rule],
    /// The inputs that the user has set, which no column overrides.
    set: Vec<&'r str>,
    /// Whether a rule reads Hit Dice, by its place and by what is settled. A long list has few
    /// different cases.
    reads_hit_dice: RefCell<HashMap<(usize, Vec<&'r str>), bool>>,
    /// Whether a figure can depend on a trait, by its name and by those that a creature has.
    reads_trait: RefCell<HashMap<(String, Vec<String>), bool>>,
    /// The numbers appearing that have been vetted.
    counts: RefCell<HashMap<String, Result<()>>>,
}

impl<'r> RuleNeeds<'r> {
    pub fn new(rules: &'r [Rule], grid: &Grid) -> Self {
        Self::with_set(rules, |axis| grid.has(axis))
    }

    fn with_set(rules: &'r [Rule], is_set: impl Fn(&AxisName) -> bool) -> Self {
        let inputs = rules.iter().flat_map(Rule::inputs).map(|(name, _)| name);
        Self {
            rules,
            set: inputs.filter(|name| is_set(&AxisName::of(name))).collect(),
            reads_hit_dice: RefCell::default(),
            reads_trait: RefCell::default(),
            counts: RefCell::default(),
        }
    }

    /// The traits that columns may set. One that the user has set is read only if `columns`
    /// chooses a heading for it.
    pub fn wanted(&self, columns: &[(String, String)]) -> Vec<Wanted> {
        let mut wanted = IndexMap::from([("turn", Wanted::named("turn"))]);
        let is_chosen = |name: &str| {
            columns
                .iter()
                .any(|(sets, _)| sets.eq_ignore_ascii_case(name))
        };
        for (name, input) in self.rules.iter().flat_map(Rule::inputs) {
            if takes_column(input) && (!self.set.contains(&name) || is_chosen(name)) {
                let wanted = wanted.entry(name).or_insert_with(|| Wanted {
                    has_default: true,
                    scale: scale(input),
                    ..Wanted::named(name)
                });
                wanted.other_headings.extend(input.headings.iter().cloned());
            }
        }
        // Lists have columns of this name that were never meant for us, so it is only read on request.
        if is_chosen(COUNT) {
            wanted.insert(COUNT, Wanted::named(COUNT));
        }
        wanted.into_values().collect()
    }

    /// The built-in bestiary.
    pub fn classic(&self) -> Result<CreatureList> {
        let reading = BestiaryQuery {
            wanted: &self.wanted(&[]),
            ..BestiaryQuery::default()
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

fn scale(input: &Input) -> TraitScale {
    let is_never_negative = input.least.is_some_and(|least| least >= Number::ZERO);
    match input.plain_default() {
        Some(Setting::Number(usual)) if is_never_negative && usual > Number::ZERO => {
            TraitScale::Score
        }
        Some(Setting::Number(_)) if is_never_negative => TraitScale::Amount,
        _ => TraitScale::Signed,
    }
}

impl CreatureNeeds for RuleNeeds<'_> {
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

    fn needs_trait(&self, name: &str, creature: &Creature) -> bool {
        let mut owners = self.rules.iter().filter_map(|rule| rule.input(name));
        // Hit points and numbers appearing are read outside the formulas.
        if owners.clone().next().is_none() || owners.any(|input| input.takes_dice) {
            return true;
        }
        let is_used = |rule: &Rule| {
            let own = creature
                .traits
                .iter()
                .map(|(name, text)| (&**name, &**text));
            // Which names are used does not depend on the values.
            let settled = own.chain(self.set.iter().map(|name| (*name, "1")));
            let inputs = settled.filter(|(name, _)| rule.input(name).is_some_and(takes_column));
            let settle = |rule: Rule, (name, text)| rule.with(name, text).unwrap_or(rule);
            inputs.fold(rule.clone(), settle).uses(name)
        };
        let given = creature.traits.iter().map(|(name, _)| name.clone());
        let mut known = self.reads_trait.borrow_mut();
        *known
            .entry((name.into(), given.collect()))
            .or_insert_with(|| !self.set.contains(&name) && self.rules.iter().any(is_used))
    }
}

/// Whether a rule's odds can depend on the Hit Dice of any of a bestiary's creatures.
pub fn reads_hit_dice(rule: &Rule, cells: &Cells) -> bool {
    let Points::Creatures(creatures) = &cells.axes[0].points else {
        return true;
    };
    let rules = std::slice::from_ref(rule);
    let needs = RuleNeeds::with_set(rules, |axis| cells.axis(axis).is_some());
    creatures
        .iter()
        .any(|creature| needs.needs_hit_dice(creature))
}

impl Cells {
    /// The creatures of its list that have no cells.
    pub fn unread(&self) -> &[UnreadCreature] {
        match &self.axes[0].points {
            Points::Creatures(creatures) => &creatures.unread,
            _ => &[],
        }
    }
}
