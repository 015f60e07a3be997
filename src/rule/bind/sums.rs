//! What is added up over the creatures of a kind.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::layout::Sum;
use super::ruling::Amounts;
use crate::encounter::Term;

/// A term for each sum: what one creature adds to it, or its total. Any other is 0.
#[derive(Default)]
pub struct Sums(pub(super) IndexMap<Sum, Term, FxBuildHasher>);

impl Sums {
    pub fn set(&mut self, sum: Sum, term: Term) {
        self.0.insert(sum, term);
    }

    pub fn get(&self, sum: Sum) -> Term {
        self.0.get(&sum).copied().unwrap_or(Term::ZERO)
    }

    pub fn amounts(&self, results: usize) -> Amounts {
        Amounts {
            destroyed: self.get(Sum::Destroyed),
            turned: self.get(Sum::Turned),
            spent: self.get(Sum::Spent),
            results: (0..results).map(|at| self.get(Sum::Result(at))).collect(),
        }
    }
}
