//! Hit Dice as books spell them, and bestiaries as people keep them.
//!
//! A file (`source`) gives rows of cells (`sheet`). The `header` says which cells matter, the
//! `selection` which rows, and each `entry` then becomes creatures or is skipped.

mod bestiary;
mod cell;
mod column_query;
mod date;
mod delimited;
mod doubts;
mod entry;
#[cfg(feature = "api")]
mod fields;
mod header;
mod heading_words;
mod headings;
mod hit_dice;
mod hit_points;
#[cfg(feature = "api")]
mod json;
mod limits;
mod listed_number;
mod listing;
#[cfg(feature = "api")]
mod markdown;
mod mention;
mod names;
#[cfg(feature = "api")]
mod nesting;
mod numeral;
mod reading;
mod selection;
mod sheet;
mod size;
mod source;
mod spelling;
mod spreadsheet;
mod stat_block;
#[cfg(test)]
mod tests;
mod token;
mod traits;
#[cfg(feature = "api")]
mod tree;
mod unpacked;
mod workbook;
#[cfg(feature = "api")]
mod yaml;

pub use bestiary::Bestiary;
pub use header::Column;
pub use hit_dice::HitDice;
pub use hit_points::HitPoints;
pub use listed_number::number_appearing;
pub use names::is_near_name;
pub use numeral::rounded_fraction;
pub use reading::{Needs, Reading, Scale, Wanted};
pub use selection::Called;
pub use spelling::{Assumption, Spelling};
pub use spreadsheet::{Line, Spreadsheet};
pub use stat_block::{Creature, CreatureList, UnreadCreature};
