//! What is asked of a bestiary.

use crate::creature::stat_block::Creature;
use crate::error::Result;

#[derive(Default)]
pub struct BestiaryQuery<'a> {
    /// The traits that columns may set.
    pub wanted: &'a [Wanted],
    /// What is set (a trait, `name`, `hd` or `specials`), and the heading to read it from.
    pub columns: &'a [(String, String)],
    /// The names to keep; all, if there are none.
    pub creatures: &'a [String],
    /// Headings and values. A row must have one of the values given for each heading.
    pub filters: &'a [(String, String)],
}

/// A trait, which is read from the column of its name.
#[derive(Default)]
pub struct Wanted {
    pub name: String,
    /// Failing that column, the first of these that the list has.
    pub other_headings: Vec<String>,
    /// Whether it is a rule's input, which takes a default if its column is overlooked.
    pub has_default: bool,
    pub scale: TraitScale,
}

/// What a sign before a trait's number means.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TraitScale {
    /// It may be below 0, as a save may.
    #[default]
    Signed,
    /// It counts up from a default of 0, as turn resistance does.
    Amount,
    /// It is usually well above 0, so a number with a sign is its modifier and not itself.
    Score,
}

impl Wanted {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    pub fn is_score(&self) -> bool {
        self.scale == TraitScale::Score
    }
}

/// What the caller needs of a creature. A row that falls short is unreadable.
pub trait CreatureNeeds {
    /// Refuses a text that this trait cannot have.
    fn vet(&self, name: &str, text: &str) -> Result<()>;

    fn needs_hit_dice(&self, creature: &Creature) -> bool;

    /// Whether a figure could depend on this trait, given those that the creature has.
    fn needs_trait(&self, name: &str, creature: &Creature) -> bool;
}

/// For the built-in list, whose rows and tiers a rule of the designer's need not have.
pub struct Lenient<'a>(pub &'a dyn CreatureNeeds);

impl CreatureNeeds for Lenient<'_> {
    fn vet(&self, name: &str, text: &str) -> Result<()> {
        self.0.vet(name, text)
    }

    fn needs_hit_dice(&self, creature: &Creature) -> bool {
        self.0.needs_hit_dice(creature)
    }

    fn needs_trait(&self, _: &str, _: &Creature) -> bool {
        false
    }
}
