//! A roll against a number: the priest's check, or a creature's save.

use super::addends::{Surroundings, ends_by_taking};
use super::tree::mirrored;
use crate::dice::Comparator;

#[derive(Clone, Debug, PartialEq)]
pub struct CheckClause<F> {
    pub roller: Roller,
    /// The formula of the named roll, which may be more than dice.
    pub dice: F,
    /// The total is the dice and this.
    pub adds: F,
    pub aim: Direction,
    /// Whether a margin of 0 is a success.
    pub wins_ties: bool,
    pub target: CheckTarget<F>,
    pub names: CheckNames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roller {
    Priest,
    Creature,
}

/// The side of the target on which a total succeeds. The margin is how far it lies to that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Over,
    Under,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CheckTarget<F> {
    Number(F),
    /// A roll that each creature makes against the priest's.
    Opposed {
        name: String,
        dice: F,
    },
    /// A table's cell, which the total `beats` or not. There is no margin.
    Cell(F),
}

/// What the file calls a check's parts, where it names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckNames {
    pub roll: Option<String>,
    pub margin: Option<String>,
}

/// How well a check goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Degree<F> {
    Success,
    Failure,
    /// The margin against a number. A failure's margin is at most 0.
    Margin(Comparator, F),
    /// The same for how far the total falls short. A success falls short by at most 0.
    Shortfall(Comparator, F),
}

/// The checks that a rule's conditions are written in terms of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checks {
    pub check: Option<CheckClause<String>>,
    pub save: Option<CheckClause<String>>,
}

impl Roller {
    pub const fn usual_roll(self) -> &'static str {
        match self {
            Self::Priest => "roll",
            Self::Creature => "save_roll",
        }
    }

    pub const fn usual_margin(self) -> &'static str {
        match self {
            Self::Priest => "margin",
            Self::Creature => "save_margin",
        }
    }

    /// The value that says who wins a tie, where the outcomes do not.
    pub const fn success_name(self) -> &'static str {
        match self {
            Self::Priest => "check_succeeds",
            Self::Creature => "save_succeeds",
        }
    }
}

impl<F> Degree<F> {
    /// How well a roll must go against the one who would have made this one.
    pub fn for_the_other_side(self) -> Self {
        match self {
            Self::Success => Self::Failure,
            Self::Failure => Self::Success,
            Self::Margin(comparison, by) => Self::Shortfall(comparison, by),
            Self::Shortfall(comparison, by) => Self::Margin(comparison, by),
        }
    }
}

impl Checks {
    pub fn of(&self, roller: Roller) -> Option<&CheckClause<String>> {
        match roller {
            Roller::Priest => self.check.as_ref(),
            Roller::Creature => self.save.as_ref(),
        }
    }

    /// No one succeeds or fails at a check that the rule does not have.
    pub fn formula(&self, roller: Roller, degree: &Degree<String>) -> String {
        let check = self.of(roller);
        check.map_or_else(|| "false".into(), |check| check.condition(degree))
    }
}

/// A check is written back as a named roll and a named margin, however it was found.
impl CheckClause<String> {
    pub fn roll_name(&self) -> &str {
        let name = self.names.roll.as_deref();
        name.unwrap_or(self.roller.usual_roll())
    }

    pub fn margin_name(&self) -> &str {
        let name = self.names.margin.as_deref();
        name.unwrap_or(self.roller.usual_margin())
    }

    /// The margin's formula, unless the target is a table's cell.
    pub fn margin(&self) -> Option<String> {
        let target = match &self.target {
            CheckTarget::Number(number) if number.trim().is_empty() => "0",
            CheckTarget::Number(number) => number,
            CheckTarget::Opposed { name, .. } => name,
            CheckTarget::Cell(_) => return None,
        };
        let (more, less) = match self.aim {
            Direction::Over => (&*self.total(), target),
            Direction::Under => (target, &*self.total()),
        };
        let (more, less) = (
            Surroundings::AsSum.fit(more),
            Surroundings::AsTerm.fit(less),
        );
        Some(format!("{more} - {less}"))
    }

    fn total(&self) -> String {
        let roll = self.roll_name();
        match self.adds.trim() {
            "" => roll.into(),
            // Without brackets, its last term would be read back as part of the target.
            adds if ends_by_taking(adds) => format!("{roll} + {}", Surroundings::AsTerm.fit(adds)),
            adds => format!("{roll} + {}", Surroundings::AsSum.fit(adds)),
        }
    }

    fn condition(&self, degree: &Degree<String>) -> String {
        if let CheckTarget::Cell(cell) = &self.target {
            let beats = format!("beats({}, {})", self.total(), cell.trim());
            return match degree {
                Degree::Success | Degree::Margin(..) => beats,
                Degree::Failure | Degree::Shortfall(..) => format!("not {beats}"),
            };
        }
        let (comparison, number) = match (degree, self.wins_ties) {
            (Degree::Success, true) => (Comparator::AtLeast, "0".into()),
            (Degree::Success, false) => (Comparator::More, "0".into()),
            (Degree::Failure, true) => (Comparator::Less, "0".into()),
            (Degree::Failure, false) => (Comparator::AtMost, "0".into()),
            (Degree::Margin(comparison, by), _) => (*comparison, Surroundings::AsSum.fit(by)),
            (Degree::Shortfall(comparison, by), _) => (
                mirrored(*comparison),
                format!("-{}", Surroundings::AsFactor.fit(by)),
            ),
        };
        format!("{} {} {number}", self.margin_name(), comparison.spelling())
    }
}
