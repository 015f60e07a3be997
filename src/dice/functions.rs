//! The functions that formulas can call.

use super::keywords;

keywords! {
    Function {
        If = "if": "One value or the other",
        Min = "min": "The least of two or more",
        Max = "max": "The greatest of two or more",
        Floor = "floor": "Rounded down",
        Ceil = "ceil": "Rounded up",
        Round = "round": "Rounded to the nearest, with halves away from 0",
        Abs = "abs": "The size, without its sign",
        Clamp = "clamp": "Kept within bounds",
        Mod = "mod": "The remainder",
        Successes = "successes": "How many of the dice meet the test",
        Highest = "highest": "The highest die of a pool",
        Lowest = "lowest": "The lowest die of a pool",
        Middle = "middle": "The middle die of a pool; of two, the lower",
        Matches = "matches": "The most dice of a pool that show one face",
        KeepHighest = "keep_highest": "So many of a pool's highest dice",
        KeepLowest = "keep_lowest": "So many of a pool's lowest dice",
        Beats = "beats": "Whether the roll reaches a table's number; always for T and D, never for a dash",
        Mark = "mark": "What follows the number in a table's cell",
        StrongestRow = "strongest_row": "Of the rows of all the creatures that remain, the last in the table",
        Is = "is": "Whether the creature has this name",
    }
}

#[derive(PartialEq)]
pub enum FunctionKind {
    Value,
    /// It reads a pool die by die.
    OfPool,
    /// It is true or false.
    Test,
}

impl Function {
    pub fn example(self) -> &'static str {
        match self {
            Self::If => "if(condition, then, otherwise)",
            Self::Min => "min(a, b)",
            Self::Max => "max(a, b)",
            Self::Floor => "floor(pool / hd)",
            Self::Ceil => "ceil(pool / hd)",
            Self::Round => "round(pool / hd)",
            Self::Abs => "abs(margin)",
            Self::Clamp => "clamp(number, least, most)",
            Self::Mod => "mod(number, divisor)",
            Self::Successes => "successes(4d6 >= 5)",
            Self::Highest => "highest(2d6 + 1d8)",
            Self::Lowest => "lowest(2d6 + 1d8)",
            Self::Middle => "middle(3d20)",
            Self::Matches => "matches(5d10)",
            Self::KeepHighest => "keep_highest(2d6 + 1d8, 2)",
            Self::KeepLowest => "keep_lowest(2d6 + 1d8, 2)",
            Self::Beats => "beats(roll, cell)",
            Self::Mark => "mark(cell)",
            Self::StrongestRow => "strongest_row(turns_as)",
            Self::Is => "is('ghoul')",
        }
    }

    pub fn kind(self) -> FunctionKind {
        use Function::*;
        match self {
            If | Min | Max | Floor | Ceil | Round | Abs | Clamp | Mod | Mark | StrongestRow => {
                FunctionKind::Value
            }
            Successes | Highest | Lowest | Middle | Matches | KeepHighest | KeepLowest => {
                FunctionKind::OfPool
            }
            Beats | Is => FunctionKind::Test,
        }
    }

    /// Whether so many parts can go between its brackets.
    pub fn takes(self, parts: usize) -> bool {
        use Function::*;
        match self {
            Min | Max => parts >= 2,
            If | Clamp => parts == 3,
            Mod | KeepHighest | KeepLowest | Beats => parts == 2,
            Floor | Ceil | Round | Abs | Mark | StrongestRow | Is => parts == 1,
            Successes | Highest | Lowest | Middle | Matches => parts == 1,
        }
    }
}
