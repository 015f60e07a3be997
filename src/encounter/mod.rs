//! A rule bound to one cell: all that the engines are told.
//!
//! An attempt is a graph of whole-number steps from the state and the dice to the next state.
//! Names, tables, fractions and kinds of creature are gone by this point.

mod apart;
mod die;
mod fingerprint;
mod graph;
mod measure;
mod node;
mod range;
mod roll;
mod schedule;
#[cfg(test)]
pub mod tests;

pub use apart::{LoneKind, Portion};
pub use die::{DieFace, MOST_EXPLOSIONS, SpecialDie};
pub use fingerprint::Fingerprint;
pub use graph::{Facts, Graph};
pub use measure::{Count, Measure, Quantity, Summary};
pub use node::{Each, Id, Node, Op, Pass, Term, Totals, Var};
pub use range::Range;
pub use roll::{Handful, Roll, Take};
pub use schedule::{Step, faults_reached, schedule};

use crate::error::Error;
use crate::phrase::{control, phrase};

pub const MOST_ATTEMPTS: i64 = 10_000;

#[derive(Clone, Debug)]
pub struct Encounter {
    pub graph: Graph,
    /// The state. It starts with the fresh creatures of each kind, which grow only in a fight.
    pub slots: Vec<StateSlot>,
    pub kinds: usize,
    /// How many slots after those are counters, which can change while no creature falls.
    pub counters: usize,
    /// One for each kind.
    pub rosters: Vec<Roster>,
    /// In a fight, what the engines call an attempt is a round, and the limit is on those.
    pub fight: Option<Fight>,
    /// Whether this attempt is the last, whatever the limit.
    pub over: Term,
    pub effect: Effect,
    /// The same for each kind, if no outcome ever ends the attempts. Otherwise it is empty.
    pub portions: Vec<Portion>,
    /// The creatures that `effect` speaks of.
    pub count: i64,
    /// The most attempts that the rule and `--rounds` allow.
    pub limit: Option<i64>,
    /// No encounter has more attempts than this.
    pub longest: i64,
    /// What each [`Node::Fault`] means.
    pub faults: Vec<Error>,
    /// A hash of the cell's values, so that no two cells roll the same dice.
    pub cell: u128,
    /// The figures that the engines are to give, in this order.
    pub measures: Vec<Measure>,
}

#[derive(Clone, Copy, Debug)]
pub struct StateSlot {
    pub start: i64,
    pub next: Term,
}

/// The creatures of one kind, if they are followed one by one.
#[derive(Clone, Copy, Debug)]
pub struct Roster {
    pub creatures: usize,
    /// How many numbers each remembers, all 0 at first. With none, they are only counted.
    pub memories: usize,
    /// Whether the order in which they stand can change the odds.
    pub is_ordered: bool,
}

/// What there is to know of a round of a fight, beyond the attempt that it may hold.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub rounds: i64,
    pub most_attempts: Option<i64>,
    /// Whether the round holds an attempt.
    pub attempted: Term,
    /// The creatures that are now known to be destroyed or turned in the last round.
    pub gone: Term,
    /// The rounds, this one or later ones, that creatures are now known to lose.
    pub lost: Term,
    /// While no creature is fresh, the rounds before this one change nothing.
    pub quiet_until: i64,
}

/// What one attempt does, in numbers of creatures.
#[derive(Clone, Debug)]
pub struct Effect {
    pub destroyed: Term,
    pub removed: Term,
    /// Those that stay in the fight but cannot be targeted again.
    pub spent: Term,
    /// Those that can still be targeted afterwards, or in a fight are sure to come back.
    pub fresh: Term,
    /// The rule's named results.
    pub results: Vec<Term>,
}

impl Effect {
    fn terms(&self) -> impl Iterator<Item = Term> {
        let fates = [self.destroyed, self.removed, self.spent, self.fresh];
        fates.into_iter().chain(self.results.iter().copied())
    }
}

impl Encounter {
    /// Everything that an engine works out in an attempt. It ends with `over` and the next slots.
    pub fn roots(&self) -> Vec<Term> {
        let mut roots = Vec::with_capacity(8 + self.effect.results.len() + self.slots.len());
        roots.extend(self.effect.terms());
        if let Some(fight) = self.fight {
            roots.extend([fight.attempted, fight.gone, fight.lost]);
        }
        roots.push(self.over);
        roots.extend(self.slots.iter().map(|slot| slot.next));
        roots
    }

    /// The most that the rule and `--rounds` allow.
    pub fn most_attempts(&self) -> Option<i64> {
        self.fight.map_or(self.limit, |fight| fight.most_attempts)
    }

    pub fn has_rosters(&self) -> bool {
        self.rosters.iter().any(|roster| roster.memories > 0)
    }

    pub fn start(&self) -> Vec<i64> {
        self.slots.iter().map(|slot| slot.start).collect()
    }

    /// Whether the encounter stops after this attempt because the limit is reached.
    pub fn is_last(&self, attempt: i64) -> Result<bool, Error> {
        match self.limit {
            None if attempt >= MOST_ATTEMPTS => Err(endless()),
            limit => Ok(limit == Some(attempt)),
        }
    }

    /// Whether some dice might lead to an error, as far as can be told without solving it.
    pub fn may_fail(&self) -> bool {
        let unbounded = self.limit.is_none() && self.longest == MOST_ATTEMPTS;
        unbounded
            || self
                .roots()
                .iter()
                .any(|&root| self.graph.facts(root).risky)
    }
}

pub fn endless() -> Error {
    Error::new("attempts could repeat for ever, or past the limit of 10,000")
        .help(phrase![
            "give the failing outcome `ends = true`, set `attempts` under [encounter], or give ",
            control("rounds")
        ])
        .form_help(
            "say that the priest cannot try again after a failure, or fill in “Attempts in all”",
        )
}
