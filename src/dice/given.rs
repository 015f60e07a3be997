//! The names that every formula can read.

use super::keywords;

keywords! {
    /// A name that is always there, unless the rule has one of its own like it.
    Given {
        Level = "level": "The priest's level",
        Hd = "hd": "The creatures' Hit Dice",
        Specials = "specials": "The asterisks after their Hit Dice",
        Count = "count": "How many of this kind there are at the start",
        Attempt = "attempt": "1 in the first attempt, 2 in the second",
        Remaining = "remaining": "Creatures of this kind that are not removed",
        Fresh = "fresh": "Creatures of this kind that are neither removed nor spent",
        HighestHd = "highest_hd": "The highest HD among all that remain",
        LowestHd = "lowest_hd": "The lowest HD among all that remain",
        TotalHd = "total_hd": "The HD of all that remain, added up",
        Targets = "targets": "Creatures of this kind that are targeted now",
        Fallen = "fallen": "Creatures removed so far in this attempt",
        Paid = "paid": "The total `cost` of those removed so far in this attempt",
        Position = "position": "For each creature: 1 for the first of its kind to be tried",
        Charged = "charged": "What this attempt takes from its `budget`",
        HpLeft = "hp_left": "For each creature: the hit points that it has left",
        MaxHp = "max_hp": "For each creature: its hit points before any damage",
        Wounds = "wounds": "For each creature: the damage that it has taken",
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
    pub fn known(self) -> Known {
        use Given::*;
        match self {
            Level | Hd | Specials | Count => Known::Beforehand,
            Attempt | Remaining | Fresh | HighestHd | LowestHd | TotalHd => Known::InAttempt,
            HpLeft | MaxHp | Wounds => Known::InAttempt,
            Targets | Charged => Known::Targeted,
            Fallen | Paid | Position => Known::Running,
        }
    }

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
