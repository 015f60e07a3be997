//! How one kind of creature stands after the attempt of a round.

use crate::error::Result;
use crate::rule::Kind;
use crate::simulate::{DiceSource, Trial};

#[derive(Clone, Default)]
pub struct Aftermath {
    /// These three are as creatures come to act, and each of them loses the round.
    pub destroyed: i64,
    pub away: i64,
    pub stopped: i64,
    /// Those of `away` that come back as the round ends.
    pub back: i64,
    /// What is left to each that has rolled its hit points, and is not out for good.
    pub hit_points: Vec<i64>,
}

impl Aftermath {
    pub fn lost(&self) -> i64 {
        self.destroyed + self.away + self.stopped
    }

    /// The next round's, once its attempt has been made. `place` is the kind's among those that are faced.
    pub(super) fn next(
        &self,
        kind: &Kind,
        place: usize,
        trial: &mut Trial<impl DiceSource>,
    ) -> Result<Self> {
        let destroyed = trial.value(kind.effect.destroyed)?;
        let turned = trial.value(kind.effect.removed)? - destroyed;
        let stopped = trial.value(kind.round_end.stopped)?;
        let back = trial.value(kind.round_end.back)?;

        Ok(Self {
            destroyed: self.destroyed + destroyed,
            away: self.away - self.back + turned,
            stopped,
            back,
            hit_points: kind.hit_points(&trial.memories[place]),
        })
    }
}
