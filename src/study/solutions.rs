//! Solves once the cells that bind to the same encounter. Trials are never shared like this.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::encounter::Encounter;
use crate::exact::{self, Budget, Unsolved};
use crate::metric::Exact;

/// Like cells lie close together, so a large grid loses little by starting afresh at this many.
const MOST_KEPT: usize = 1 << 14;

type Solution = Result<Vec<Exact>, Unsolved>;

#[derive(PartialEq, Eq, Hash)]
struct Problem {
    likeness: u128,
    fractions: bool,
    budget: Budget,
}

#[derive(Default)]
pub struct Solutions(Mutex<FxHashMap<Problem, Arc<OnceLock<Solution>>>>);

impl Solutions {
    pub fn solve(&self, encounter: &Encounter, fractions: bool, budget: Budget) -> Solution {
        let solve = || exact::solve(encounter, fractions, budget);
        let problem = Problem {
            likeness: encounter.likeness(),
            fractions,
            budget,
        };
        match self.place_for(problem).get_or_init(solve) {
            // The words of a fault are the cell's own.
            Err(Unsolved::Fault(_)) => solve(),
            solution => solution.clone(),
        }
    }

    fn place_for(&self, problem: Problem) -> Arc<OnceLock<Solution>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        known.entry(problem).or_default().clone()
    }
}
