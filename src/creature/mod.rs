//! Hit Dice as books spell them, and bestiaries as people keep them.

mod appearing;
mod bestiary;
mod hit_dice;
mod names;
mod numeral;
mod stat_block;
#[cfg(test)]
mod tests;

pub use appearing::number_appearing;
pub use bestiary::{
    Bestiary, BestiaryQuery, Called, CreatureNeeds, StatColumn, TraitScale, Wanted,
};
pub use hit_dice::{Assumption, HitDice, HitDiceSpelling, HitPoints};
pub use names::is_near_name;
pub use numeral::rounded_fraction;
pub use stat_block::{Creature, CreatureList, UnreadCreature};
