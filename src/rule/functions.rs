//! The functions that formulas can call.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    If,
    Min,
    Max,
    Floor,
    Ceil,
    Round,
    Abs,
    Clamp,
    Mod,
    Successes,
    Highest,
    Lowest,
    Middle,
    Matches,
    KeepHighest,
    KeepLowest,
    Beats,
    Mark,
}

/// How a function is called.
#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub function: Function,
    /// How many parts go between its brackets.
    pub parts: RangeInclusive<usize>,
    pub example: &'static str,
    pub meaning: &'static str,
}

pub const FUNCTIONS: &[Signature] = &[
    Signature {
        name: "if",
        function: Function::If,
        parts: 3..=3,
        example: "if(condition, then, otherwise)",
        meaning: "One value or the other",
    },
    Signature {
        name: "min",
        function: Function::Min,
        parts: 2..=usize::MAX,
        example: "min(a, b)",
        meaning: "The least of two or more",
    },
    Signature {
        name: "max",
        function: Function::Max,
        parts: 2..=usize::MAX,
        example: "max(a, b)",
        meaning: "The greatest of two or more",
    },
    Signature {
        name: "floor",
        function: Function::Floor,
        parts: 1..=1,
        example: "floor(pool / hd)",
        meaning: "Rounded down",
    },
    Signature {
        name: "ceil",
        function: Function::Ceil,
        parts: 1..=1,
        example: "ceil(pool / hd)",
        meaning: "Rounded up",
    },
    Signature {
        name: "round",
        function: Function::Round,
        parts: 1..=1,
        example: "round(pool / hd)",
        meaning: "Rounded to the nearest, with halves away from 0",
    },
    Signature {
        name: "abs",
        function: Function::Abs,
        parts: 1..=1,
        example: "abs(margin)",
        meaning: "The size, without its sign",
    },
    Signature {
        name: "clamp",
        function: Function::Clamp,
        parts: 3..=3,
        example: "clamp(number, least, most)",
        meaning: "Kept within bounds",
    },
    Signature {
        name: "mod",
        function: Function::Mod,
        parts: 2..=2,
        example: "mod(number, divisor)",
        meaning: "The remainder",
    },
    Signature {
        name: "successes",
        function: Function::Successes,
        parts: 1..=1,
        example: "successes(4d6 >= 5)",
        meaning: "How many of the dice meet the test",
    },
    Signature {
        name: "highest",
        function: Function::Highest,
        parts: 1..=1,
        example: "highest(2d6 + 1d8)",
        meaning: "The highest die of a pool",
    },
    Signature {
        name: "lowest",
        function: Function::Lowest,
        parts: 1..=1,
        example: "lowest(2d6 + 1d8)",
        meaning: "The lowest die of a pool",
    },
    Signature {
        name: "middle",
        function: Function::Middle,
        parts: 1..=1,
        example: "middle(3d20)",
        meaning: "The middle die of a pool; of two, the lower",
    },
    Signature {
        name: "matches",
        function: Function::Matches,
        parts: 1..=1,
        example: "matches(5d10)",
        meaning: "The most dice of a pool that show one face",
    },
    Signature {
        name: "keep_highest",
        function: Function::KeepHighest,
        parts: 2..=2,
        example: "keep_highest(2d6 + 1d8, 2)",
        meaning: "So many of a pool's highest dice",
    },
    Signature {
        name: "keep_lowest",
        function: Function::KeepLowest,
        parts: 2..=2,
        example: "keep_lowest(2d6 + 1d8, 2)",
        meaning: "So many of a pool's lowest dice",
    },
    Signature {
        name: "beats",
        function: Function::Beats,
        parts: 2..=2,
        example: "beats(roll, cell)",
        meaning: "Whether the roll reaches a table's number; always for T and D, never for a dash",
    },
    Signature {
        name: "mark",
        function: Function::Mark,
        parts: 1..=1,
        example: "mark(cell)",
        meaning: "What follows the number in a table's cell",
    },
];

/// Spreadsheets write `IF` and `MAX`, so case does not matter.
pub fn signature(name: &str) -> Option<&'static Signature> {
    FUNCTIONS
        .iter()
        .find(|signature| signature.name.eq_ignore_ascii_case(name))
}
