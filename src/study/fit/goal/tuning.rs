//! A search for the variant that comes nearest to a goal.

use super::wanted::{Goal, Miss};
use crate::error::Result;
use crate::progress::Progress;
use crate::study::fit::{Candidate, Search};
use crate::study::options::Options;
use crate::study::sweep::{Sweep, changing};

pub struct Tuning {
    pub search: Search,
    pub goal: Goal,
    /// Best first.
    pub candidates: Vec<Candidate>,
    pub winner: Sweep,
    /// The axes along which the goal or the winner changes.
    pub changing: Vec<usize>,
    /// How the winner stands to the goal, widest first, in each cell that those axes tell apart.
    pub misses: Vec<Miss>,
    pub tolerance: f64,
}

impl Tuning {
    pub fn of(
        search: Search,
        goal: Goal,
        tolerance: f64,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let candidates = search.rank(&goal, options, progress)?;
        let winner = search.variant(candidates[0].variant)?;
        let winner = Sweep::run(&winner, &goal.cells, options, progress)?;
        let sweeps = std::slice::from_ref(&winner);
        let mut axes = changing(sweeps, &goal.metrics, options, progress)?;
        axes.extend(goal.changing());
        axes.sort_unstable();
        axes.dedup();
        Ok(Self {
            misses: goal.misses(&winner, &axes),
            search,
            goal,
            candidates,
            winner,
            changing: axes,
            tolerance,
        })
    }
}
