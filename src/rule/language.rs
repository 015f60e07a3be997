//! The names and types that every rule starts with.

/// The Turn number of a rule that reads `turn` without saying what it is.
pub const USUAL_TURN: &str =
    "3 + min(floor(hd), 6) + floor(max(hd - 6, 0) / 2) + ceil(specials / 2)";

/// What an outcome can do to creatures, in the order in which they are taken.
pub const AMOUNTS: [&str; 3] = ["destroyed", "turned", "spent"];

/// Keys of an outcome that give way to a result or a counter of the same name.
pub const LASTING_KEYS: [&str; 4] = ["for_rounds", "until", "damage", "damaged"];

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

/// A key of a rule file, with its meaning in one line.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub meaning: &'static str,
}

impl Key {
    pub const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning }
    }
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self.name
    }
}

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
pub enum Apart {
    /// Only their total is read.
    No,
    ByDie,
    /// Each further roll of an exploding die is read too.
    ByRoll,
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
    Charged,
    HpLeft,
    MaxHp,
    Wounds,
}

/// How much a given name speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Group,
    Kind,
    Creature,
    /// One creature, whose hit points must then be kept.
    HitPoints,
}

impl Given {
    pub fn reach(self) -> Reach {
        use Given::*;
        match self {
            Level | Attempt | HighestHd | LowestHd | TotalHd | Charged => Reach::Group,
            Hd | Specials | Count | Remaining | Fresh | Targets | Fallen | Paid => Reach::Kind,
            Position => Reach::Creature,
            HpLeft | MaxHp | Wounds => Reach::HitPoints,
        }
    }
}

/// A name that is always there, unless the rule has one of its own like it.
#[derive(Clone, Copy, Debug)]
pub struct GivenName {
    pub name: &'static str,
    pub given: Given,
    pub known: Known,
    pub meaning: &'static str,
}

#[rustfmt::skip]
pub const GIVEN: &[GivenName] = &[
    GivenName::new("level", Given::Level, Known::Beforehand, "The priest's level"),
    GivenName::new("hd", Given::Hd, Known::Beforehand, "The creatures' Hit Dice"),
    GivenName::new("specials", Given::Specials, Known::Beforehand, "The asterisks after their Hit Dice"),
    GivenName::new("count", Given::Count, Known::Beforehand, "How many of this kind there are at the start"),
    GivenName::new("attempt", Given::Attempt, Known::InAttempt, "1 in the first attempt, 2 in the second"),
    GivenName::new("remaining", Given::Remaining, Known::InAttempt, "Creatures of this kind that are not removed"),
    GivenName::new("fresh", Given::Fresh, Known::InAttempt, "Creatures of this kind that are neither removed nor spent"),
    GivenName::new("highest_hd", Given::HighestHd, Known::InAttempt, "The highest HD among all that remain"),
    GivenName::new("lowest_hd", Given::LowestHd, Known::InAttempt, "The lowest HD among all that remain"),
    GivenName::new("total_hd", Given::TotalHd, Known::InAttempt, "The HD of all that remain, added up"),
    GivenName::new("targets", Given::Targets, Known::Targeted, "Creatures of this kind that are targeted now"),
    GivenName::new("fallen", Given::Fallen, Known::Running, "Creatures removed so far in this attempt"),
    GivenName::new("paid", Given::Paid, Known::Running, "The total `cost` of those removed so far in this attempt"),
    GivenName::new("position", Given::Position, Known::Running, "For each creature: 1 for the first of its kind to be tried"),
    GivenName::new("charged", Given::Charged, Known::Targeted, "What this attempt takes from its `budget`"),
    GivenName::new("hp_left", Given::HpLeft, Known::InAttempt, "For each creature: the hit points that it has left"),
    GivenName::new("max_hp", Given::MaxHp, Known::InAttempt, "For each creature: its hit points before any damage"),
    GivenName::new("wounds", Given::Wounds, Known::InAttempt, "For each creature: the damage that it has taken"),
];

impl GivenName {
    const fn new(name: &'static str, given: Given, known: Known, meaning: &'static str) -> Self {
        Self {
            name,
            given,
            known,
            meaning,
        }
    }
}

pub fn given(name: &str) -> Option<&'static GivenName> {
    GIVEN.iter().find(|given| given.name == name)
}
