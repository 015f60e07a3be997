//! Which row of a book's table a creature takes, and why.

use std::sync::Arc;

use super::bind::{Foe, Situation};
use super::{Input, Role, Rule, Setting};
use crate::creature::{HitDice, is_near_name};
use crate::error::{Result, Span};
use crate::number::Number;
use crate::text::same_name;

/// What a table's formulas are given for a creature that has no row.
const NO_ROW: &str = "-";

/// The Hit Dice that a row stands for in its book.
#[derive(Clone, Debug)]
pub struct RowSize {
    pub row: String,
    pub place: Span,
    /// As the rule spells them.
    pub spelling: String,
    pub least: HitDice,
    /// `None` for `9+`.
    pub most: Option<Number>,
}

/// Why a creature has the value that it has for one of a rule's creature inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Column,
    Name,
    HitDice,
    Default,
}

#[derive(Clone, Debug)]
pub struct RowTaken {
    /// The input that holds the row.
    pub input: String,
    /// `None` if the table has none for this creature.
    pub row: Option<String>,
    pub reason: Reason,
    /// The row's own Hit Dice, if it was taken by name and the creature's are far from them.
    pub far_from: Option<String>,
}

impl RowSize {
    /// Editions differ by a Hit Die or so, which is no cause for a warning.
    fn is_far_from(&self, hd: Number) -> bool {
        let nearest = hd.max(self.least.hd);
        let nearest = self.most.map_or(nearest, |most| nearest.min(most));
        let low = hd.min(nearest).to_integer();
        let high = hd.max(nearest).to_integer();
        high - low >= 3 || high - low == 2 && 2 * high >= 3 * low
    }
}

impl Rule {
    /// What a bestiary's column, or else the creature's name or size, makes of a creature input.
    pub(super) fn creatures_own(
        &self,
        name: &str,
        input: &Input,
        foe: &Foe,
    ) -> Result<Option<(Setting, Reason)>> {
        if let Some((_, text)) = foe.traits.iter().find(|(known, _)| known == name) {
            return Ok(Some((self.setting(name, text)?, Reason::Column)));
        }
        if let Some(row) = foe.name.and_then(|name| self.row_named(input, name)) {
            return Ok(Some((row, Reason::Name)));
        }
        let goes_by_size = foe.turn.is_none() && self.goes_by_hit_dice(input);
        let row = foe.hit_dice.filter(|_| goes_by_size);
        let row = row.map(|hit_dice| row_by_size(&input.row_sizes, hit_dice));
        Ok(row.map(|row| (Setting::Word(row.into()), Reason::HitDice)))
    }

    pub(super) fn row_named(&self, input: &Input, creature: &str) -> Option<Setting> {
        input.row_of.as_ref()?;
        let rows = self.choices(input);
        let named = |is_same: fn(&str, &str) -> bool| {
            rows.iter().find(|row| is_same(&row.to_string(), creature))
        };
        named(same_name).or_else(|| named(is_near_name)).cloned()
    }

    /// A variant that changes the input's formula, or anything that the formula names, means
    /// that formula to be used.
    pub(super) fn goes_by_hit_dice(&self, input: &Input) -> bool {
        let Some(asked) = &input.by_hit_dice else {
            return false;
        };
        let named = input.default.names();
        let named = named.filter_map(|name| self.definitions.get(name));
        let places = named.map(|definition| match &definition.role {
            Role::Value { formula, .. } => &formula.place,
            _ => &definition.place,
        });
        let mut places = places.chain([&input.default.place]);
        places.all(|place| self.layer_of(place) <= self.layer_of(asked))
    }

    /// How late this was laid over the rule: the usual Turn number, each file, and then settings.
    fn layer_of(&self, place: &Span) -> usize {
        let holds_it = |file: &Span| Arc::ptr_eq(&file.source, &place.source);
        match self.files.iter().position(holds_it) {
            Some(file) => 1 + file,
            None if self.is_by_designer(place) => usize::MAX,
            None => 0,
        }
    }

    /// The rows that one of a situation's foes takes, but for any that the user has set.
    pub(crate) fn rows_taken(&self, situation: &Situation, foe: usize) -> Vec<RowTaken> {
        let foe = situation.foes[foe];
        let alone = Situation {
            foes: vec![foe],
            ..situation.clone()
        };
        let is_set = |name: &str| situation.settings.iter().any(|(set, _)| *set == name);
        let taken = |(name, input): (&str, &Input)| {
            let (row, reason) = match self.creatures_own(name, input, &foe).ok()? {
                Some(own) => own,
                None => (self.fixed_value(&input.default, &alone)?, Reason::Default),
            };
            let row = row.to_string();
            let is_far = |size: &&RowSize| {
                reason == Reason::Name
                    && same_name(&size.row, &row)
                    && foe.hit_dice.is_some_and(|own| size.is_far_from(own.hd))
            };
            let far_from = input.row_sizes.iter().find(is_far);
            Some(RowTaken {
                input: name.into(),
                far_from: far_from.map(|size| size.spelling.clone()),
                row: (row != NO_ROW).then_some(row),
                reason,
            })
        };
        self.inputs()
            .filter(|(_, input)| input.creature && input.row_of.is_some() && !input.fixed)
            .filter(|(name, _)| self.uses(name) && !is_set(name))
            .filter_map(taken)
            .collect()
    }

    /// Refuses Hit Dice for a row that the table does not have.
    pub(super) fn validate_row_sizes(&self, input: &Input) -> Result<()> {
        let rows: Vec<String> = self.choices(input).iter().map(Setting::to_string).collect();
        let is_known = |size: &RowSize| rows.iter().any(|row| same_name(row, &size.row));
        // A variant may replace the table of a built-in rule with one that has other rows.
        let mut sizes = input.row_sizes.iter();
        match sizes.find(|size| self.is_by_designer(&size.place) && !is_known(size)) {
            Some(size) => {
                let cause = format!("the table has no row `{}`", size.row);
                Err(size.place.error(cause).suggest(&size.row, &rows))
            }
            None => Ok(()),
        }
    }
}

/// The highest row that a creature's whole Hit Dice and asterisks reach. One below them all
/// takes the lowest, and one above them all has none.
fn row_by_size(sizes: &[RowSize], hit_dice: HitDice) -> &str {
    let whole = if hit_dice.hd < Number::ONE {
        hit_dice.hd
    } else {
        hit_dice.hd.floor()
    };
    let is_below = |size: &RowSize| size.most.is_some_and(|most| most < whole);
    if sizes.iter().all(is_below) {
        return NO_ROW;
    }
    let rank = |size: &&RowSize| (size.least.hd, size.least.specials);
    let reached = sizes
        .iter()
        .filter(|size| rank(size) <= (whole, hit_dice.specials));
    let size = reached.max_by_key(rank).or(sizes.iter().min_by_key(rank));
    size.map_or(NO_ROW, |size| &size.row)
}
