//! Solves once the cells that bind to the same encounter. Trials are never shared like this.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::encounter::Encounter;
use crate::exact::{self, Budget, Unsolved, ValueChance};
use crate::metric::Exact;

/// Like cells lie close together, so a large grid loses little by starting afresh at this many.
const MOST_KEPT: usize = 1 << 14;

type Solution<T> = Result<Vec<T>, Unsolved>;

#[derive(PartialEq, Eq, Hash)]
struct Problem {
    likeness: u128,
    fractions: bool,
    budget: Budget,
}

type SolutionCache<T> = Mutex<FxHashMap<Problem, Arc<OnceLock<Solution<T>>>>>;

#[derive(Default)]
pub struct Solutions {
    figures: SolutionCache<Exact>,
    spreads: SolutionCache<ValueChance<i64>>,
}

impl Solutions {
    pub fn solve(&self, encounter: &Encounter, fractions: bool, budget: Budget) -> Solution<Exact> {
        once(&self.figures, exact::solve, encounter, fractions, budget)
    }

    /// The whole distribution of the quantity that an encounter has for its one measure.
    pub fn spread(
        &self,
        encounter: &Encounter,
        fractions: bool,
        budget: Budget,
    ) -> Solution<ValueChance<i64>> {
        let spread = |encounter: &Encounter, fractions, budget| {
            exact::spread(encounter, encounter.measures[0].quantity, fractions, budget)
        };
        once(&self.spreads, spread, encounter, fractions, budget)
    }
}

fn once<T: Clone>(
    known: &SolutionCache<T>,
    solve: impl Fn(&Encounter, bool, Budget) -> Solution<T>,
    encounter: &Encounter,
    fractions: bool,
    budget: Budget,
) -> Solution<T> {
    let solve = || solve(encounter, fractions, budget);
    let problem = Problem {
        likeness: encounter.likeness(),
        fractions,
        budget,
    };
    let place = {
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        known.entry(problem).or_default().clone()
    };
    match place.get_or_init(solve) {
        // The words of a fault are the cell's own.
        Err(Unsolved::Fault(_)) => solve(),
        solution => solution.clone(),
    }
}
