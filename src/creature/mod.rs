//! Hit Dice as books spell them, and bestiaries as people keep them.
//!
//! A file (`delimited`, `workbook`) gives rows of cells (`sheet`). The `header` says which cells
//! matter, the `selection` which rows, and each `entry` then becomes creatures or is skipped.

mod bestiary;
mod cell;
mod date;
mod delimited;
mod entry;
mod header;
mod hit_dice;
mod limits;
mod numeral;
mod selection;
mod sheet;
mod spelling;
#[cfg(test)]
mod tests;
mod token;
mod unpacked;
mod workbook;

pub use bestiary::{Bestiary, Creature, Reading};
pub use hit_dice::HitDice;
