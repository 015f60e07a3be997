//! The largest grid, and the ends of its axes.

pub const MOST_CELLS: u128 = 2_000_000;
pub const MOST_LEVEL: i64 = 100;
pub const MOST_TURN: i64 = 10_000;
pub const MOST_SPECIALS: i64 = 100;
pub const MOST_CREATURES: i64 = 10_000;
pub const LONGEST_FIGHT: i64 = 1000;
/// The different sets of numbers that can appear in one cell.
pub const MOST_APPEARANCES: usize = 10_000;
