//! What is added up over the creatures of a kind.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::layout::KindSum;
use super::roster::BoundFate;
use super::ruling::OutcomeAmounts;
use crate::encounter::Term;

/// A term for each sum: what one creature adds to it, or its total. Any other is 0.
#[derive(Default)]
pub struct KindSums(pub(super) IndexMap<KindSum, Term, FxBuildHasher>);

impl KindSums {
    pub fn set(&mut self, sum: KindSum, term: Term) {
        self.0.insert(sum, term);
    }

    pub fn set_fate(&mut self, fate: BoundFate) {
        self.set(KindSum::Destroyed, fate.destroyed);
        self.set(KindSum::Turned, fate.turned);
        self.set(KindSum::Spent, fate.spent);
    }

    pub fn get(&self, sum: KindSum) -> Term {
        self.0.get(&sum).copied().unwrap_or(Term::ZERO)
    }

    pub fn amounts(&self, results: usize) -> OutcomeAmounts {
        OutcomeAmounts {
            destroyed: self.get(KindSum::Destroyed),
            turned: self.get(KindSum::Turned),
            spent: self.get(KindSum::Spent),
            results: (0..results)
                .map(|at| self.get(KindSum::Result(at)))
                .collect(),
        }
    }
}
