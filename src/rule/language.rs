//! The names, functions and types that every rule starts with.

/// The Turn number of a rule that reads `turn` without saying what it is.
pub const USUAL_TURN: &str =
    "3 + min(floor(hd), 6) + floor(max(hd - 6, 0) / 2) + ceil(specials / 2)";

/// What an outcome can do to creatures, in the order in which they are taken.
pub const AMOUNTS: [&str; 3] = ["destroyed", "turned", "spent"];

/// An input with one of these names would be two columns in one table.
pub const COLUMNS: &[&str] = &[
    "rule",
    "creature",
    "level",
    "turn",
    "hd",
    "specials",
    "count",
    "rounds",
    "metric",
    "exact",
    "estimate",
    "low",
    "high",
    "trials",
    "fraction",
    "base_rule",
    "other_rule",
    "base_exact",
    "other_exact",
    "difference",
    "estimated_difference",
    "max_gap",
    "mean_gap",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Truth,
    Word,
    /// A table's cell, which may be a number or a word.
    Cell,
}

impl Type {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Word => "a word",
            Self::Cell => "a table's cell",
        }
    }

    pub fn serves_as(self, wanted: Self) -> bool {
        self == wanted || (self == Self::Cell && wanted != Self::Truth)
    }
}

/// How late in an attempt a number is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Known {
    /// From the cell alone.
    Beforehand,
    /// From the state and the dice.
    InAttempt,
    /// Once the targets are chosen.
    Targeted,
    /// It changes as creatures fall.
    Running,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    Level,
    Hd,
    Specials,
    Count,
    Attempt,
    Remaining,
    Fresh,
    HighestHd,
    LowestHd,
    TotalHd,
    Targets,
    Fallen,
    Paid,
    Position,
}

pub const GIVEN: [(&str, Given, Known); 14] = [
    ("level", Given::Level, Known::Beforehand),
    ("hd", Given::Hd, Known::Beforehand),
    ("specials", Given::Specials, Known::Beforehand),
    ("count", Given::Count, Known::Beforehand),
    ("attempt", Given::Attempt, Known::InAttempt),
    ("remaining", Given::Remaining, Known::InAttempt),
    ("fresh", Given::Fresh, Known::InAttempt),
    ("highest_hd", Given::HighestHd, Known::InAttempt),
    ("lowest_hd", Given::LowestHd, Known::InAttempt),
    ("total_hd", Given::TotalHd, Known::InAttempt),
    ("targets", Given::Targets, Known::Targeted),
    ("fallen", Given::Fallen, Known::Running),
    ("paid", Given::Paid, Known::Running),
    ("position", Given::Position, Known::Running),
];

pub fn given(name: &str) -> Option<(Given, Known)> {
    let (_, given, known) = GIVEN.iter().find(|(known, ..)| *known == name)?;
    Some((*given, *known))
}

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
    Beats,
    Mark,
}

/// Each with an example, which also gives its number of parts.
pub const FUNCTIONS: [(&str, Function, &str); 12] = [
    ("if", Function::If, "if(condition, then, otherwise)"),
    ("min", Function::Min, "min(a, b)"),
    ("max", Function::Max, "max(a, b)"),
    ("floor", Function::Floor, "floor(pool / hd)"),
    ("ceil", Function::Ceil, "ceil(pool / hd)"),
    ("round", Function::Round, "round(pool / hd)"),
    ("abs", Function::Abs, "abs(margin)"),
    ("clamp", Function::Clamp, "clamp(number, least, most)"),
    ("mod", Function::Mod, "mod(number, divisor)"),
    ("successes", Function::Successes, "successes(4d6 >= 5)"),
    ("beats", Function::Beats, "beats(roll, cell)"),
    ("mark", Function::Mark, "mark(cell)"),
];

/// Spreadsheets write `IF` and `MAX`, so case does not matter.
pub fn function(name: &str) -> Option<(Function, &'static str)> {
    let (_, function, example) = FUNCTIONS
        .iter()
        .find(|(known, ..)| known.eq_ignore_ascii_case(name))?;
    Some((*function, example))
}
