//! What a rule is bound to: one cell, and what the caller wants to see of it.

use crate::creature::{Creature, HitDice};
use crate::number::{self, Number};
use crate::rule::Setting;

/// One cell, as a rule sees it.
#[derive(Clone, Debug, Default)]
pub struct Situation<'a> {
    pub level: i64,
    pub foes: Vec<Foe<'a>>,
    pub rounds: Option<i64>,
    /// How many rounds the fight lasts, if creatures are to come back.
    pub fight: Option<i64>,
    pub settings: Vec<(&'a str, &'a Setting)>,
}

/// Some creatures of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Foe<'a> {
    pub name: Option<&'a str>,
    /// A bestiary may leave them out, if the rule does not read them.
    pub hit_dice: Option<HitDice>,
    pub turn: Option<Number>,
    pub count: i64,
    /// The dice for their number, if that is yet to be rolled. `count` is then the most.
    pub appearing: Option<&'a str>,
    /// A bestiary's cells, by the names of the inputs that they set.
    pub traits: &'a [(String, String)],
    /// What the bestiary left open, and how that was taken.
    pub assumed: &'a [String],
}

impl<'a> Foe<'a> {
    pub fn unnamed(hit_dice: HitDice, count: i64) -> Self {
        Self {
            name: None,
            hit_dice: Some(hit_dice),
            turn: None,
            count,
            appearing: None,
            traits: &[],
            assumed: &[],
        }
    }

    /// How many there are, as a number or as dice.
    pub fn number(&self) -> String {
        self.appearing
            .map_or_else(|| self.count.to_string(), String::from)
    }

    pub fn of(creature: &'a Creature, count: i64) -> Self {
        Self {
            name: Some(&creature.name),
            hit_dice: creature.hit_dice,
            turn: creature.get("turn").and_then(number::parse),
            count,
            appearing: None,
            traits: &creature.traits,
            assumed: &creature.assumed,
        }
    }
}

/// What the caller wants to see of the encounter.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Count only what happens to this one of the foes.
    pub only: Option<usize>,
    /// Count each outcome too, as further results: the attempt's, then each creature's.
    pub outcomes: bool,
    /// Of the outcomes for each creature, count only the first target's.
    pub first_creature: bool,
    /// Whether an amount need only tell none from some, which is far quicker to solve.
    pub any_at_all: bool,
    /// Whether to find where each roll is written, for a story.
    pub tells_dice: bool,
}
