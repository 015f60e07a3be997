//! The names and types that every rule starts with.

use std::sync::LazyLock;

use crate::dice::{self, Expr};
use crate::error::Span;

/// The Turn number of a rule that reads `turn` without saying what it is.
pub fn usual_turn() -> &'static Expr {
    static USUAL: LazyLock<Expr> = LazyLock::new(|| {
        let text = "3 + min(floor(hd), 6) + floor(max(hd - 6, 0) / 2) + ceil(specials / 2)";
        dice::parse(text, &Span::whole("the usual Turn number", text)).expect("it is a formula")
    });
    &USUAL
}

/// The creature's input that gives its hit points.
pub const HIT_POINTS: &str = "hp";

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
    /// What a table holds, which may be a number or a word.
    Entry,
}

impl Type {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Word => "a word",
            Self::Entry => "a table's cell",
        }
    }

    pub fn serves_as(self, wanted: Self) -> bool {
        self == wanted || (self == Self::Entry && wanted != Self::Truth)
    }
}

/// How far apart dice must be rolled, for all that is read from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Apartness {
    /// Only their total is read.
    No,
    ByDie,
    /// Each further roll of an exploding die is read too.
    ByRoll,
}
