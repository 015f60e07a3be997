//! What to measure of an encounter, and when. The engines know no metric by name.

use super::{Encounter, Term};

/// A number that each playing of an encounter gives, from 0 to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity {
    pub count: Count,
    pub most: i64,
    /// The most that one attempt can add to it.
    pub most_each: i64,
    /// Its value if the rule allows no attempt at all.
    pub untried: i64,
}

/// When a quantity is counted. Its terms are among the encounter's roots, so that measuring one
/// thing more or less never changes which dice are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// In the first attempt only.
    First(Term),
    /// The sum of `each` over all attempts, and `last` as it stands in the last one.
    Total {
        each: Term,
        last: Term,
    },
    Attempts,
}

/// One figure about a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub quantity: Quantity,
    pub summary: Summary,
    /// How far the quantity falls short of its most, where trials can keep that more cheaply.
    pub shortfall: Option<Quantity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Mean,
    /// The mean, as a share of the most that it can be.
    Share,
    /// The chance that it is above 0.
    Any,
    /// The chance that it is 0.
    Nothing,
}

impl Quantity {
    pub fn is_of_first_attempt(self) -> bool {
        matches!(self.count, Count::First(_))
    }

    /// The most that it can be in an encounter of this many attempts.
    pub fn most_after(self, attempts: i64) -> i64 {
        self.most.min(self.most_each.saturating_mul(attempts))
    }

    pub fn summed_up(self, summary: Summary) -> Measure {
        Measure {
            quantity: self,
            summary,
            shortfall: None,
        }
    }
}

impl Encounter {
    /// The same encounter, with this list of what to measure.
    pub fn measuring(self, measures: Vec<Measure>) -> Self {
        Self { measures, ..self }
    }

    /// A number of creatures in the first attempt.
    pub fn in_first_attempt(&self, creatures: Term) -> Quantity {
        Quantity {
            count: Count::First(creatures),
            most: self.count,
            most_each: self.count,
            untried: 0,
        }
    }

    /// A number of creatures over all attempts, of something that befalls each at most once.
    pub fn once_each(&self, creatures: Term) -> Quantity {
        Quantity {
            most: self.count,
            ..self.every_time(creatures)
        }
    }

    /// A number of creatures over all attempts, which may count one creature in every attempt.
    pub fn every_time(&self, creatures: Term) -> Quantity {
        Quantity {
            count: Count::Total {
                each: creatures,
                last: Term::ZERO,
            },
            most: self.count * self.longest,
            most_each: self.count,
            untried: 0,
        }
    }

    /// The creatures that are not removed in the end.
    pub fn stayed(&self) -> Quantity {
        Quantity {
            count: Count::Total {
                each: self.effect.spent,
                last: self.effect.fresh,
            },
            most: self.count,
            most_each: self.count,
            untried: self.count,
        }
    }

    /// The creatures that are removed in the end. In a fight, that is not all who ever were.
    pub fn removed(&self) -> Quantity {
        self.once_each(self.fight.map_or(self.effect.removed, |fight| fight.gone))
    }

    /// The rounds that the creatures lose, in a fight.
    pub fn lost_rounds(&self) -> Option<Quantity> {
        let fight = self.fight?;
        let most = self.count * fight.rounds;
        Some(Quantity {
            most,
            most_each: most,
            ..self.every_time(fight.lost)
        })
    }

    pub fn attempts(&self) -> Quantity {
        let count = match self.fight {
            Some(fight) => Count::Total {
                each: fight.attempted,
                last: Term::ZERO,
            },
            None => Count::Attempts,
        };
        Quantity {
            count,
            most: self
                .longest
                .min(self.most_attempts().unwrap_or(self.longest)),
            most_each: 1,
            untried: 0,
        }
    }

    /// Whether the first attempt settles these, with no fault to be found in a later one.
    pub fn first_attempt_settles(&self, quantities: impl IntoIterator<Item = Quantity>) -> bool {
        quantities.into_iter().all(Quantity::is_of_first_attempt) && !self.may_fail()
    }
}
