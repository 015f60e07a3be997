//! Tells of progress often where trials are slow, and seldom where they are quick.

use crate::encounter::Encounter;
use crate::error::Result;
use crate::progress::Progress;

/// Roughly the steps to take between reports: at most about a second's worth.
const STEPS_TO_A_REPORT: u64 = 1 << 26;

pub struct Pace<'a> {
    progress: Progress<'a>,
    /// Roughly the most that one attempt takes, with every step taken for every creature.
    steps_to_an_attempt: u64,
    steps: u64,
    /// The trials that have ended since the last report.
    ended: u64,
}

impl<'a> Pace<'a> {
    pub fn new(encounter: &Encounter, progress: Progress<'a>) -> Self {
        let creatures = encounter.slots[..encounter.kinds].iter();
        let creatures: i64 = creatures.map(|slot| slot.start).sum();
        Self {
            progress,
            steps_to_an_attempt: encounter.graph.ids().len() as u64 * creatures as u64,
            steps: 0,
            ended: 0,
        }
    }

    /// So many trials have each made an attempt, and some of them have ended. Fails if the work
    /// is to stop.
    #[inline]
    pub fn attempted(&mut self, trials: u64, ended: u64) -> Result<()> {
        self.steps += trials * self.steps_to_an_attempt;
        self.ended += ended;
        if self.steps < STEPS_TO_A_REPORT {
            return Ok(());
        }
        self.report()
    }

    pub fn report(&mut self) -> Result<()> {
        self.steps = 0;
        self.progress.advance(std::mem::take(&mut self.ended))
    }
}
