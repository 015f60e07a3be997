//! The outcomes for each creature, added up over the targets.

use super::Binder;
use super::layout::Sum;
use super::ruling::Amounts;
use crate::encounter::{Each, Op, Term};

/// A term for each sum: what one creature adds to it, or its total. Any other is 0.
#[derive(Default)]
pub struct Sums(Vec<(Sum, Term)>);

impl Sums {
    pub fn set(&mut self, sum: Sum, term: Term) {
        self.0.push((sum, term));
    }

    pub fn get(&self, wanted: Sum) -> Term {
        let found = self.0.iter().find(|(sum, _)| *sum == wanted);
        found.map_or(Term::ZERO, |(_, term)| *term)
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

impl Binder<'_, '_> {
    pub(super) fn own_outcomes(&mut self) -> Sums {
        if self.rule.each_outcomes.is_empty() {
            return Sums::default();
        }
        self.scope.own = true;
        let adds = self.own_outcome();
        self.scope.own = false;
        self.add_up(adds, self.scope.targets)
    }

    /// What becomes of one target.
    fn own_outcome(&mut self) -> Sums {
        let outcomes = &self.rule.each_outcomes;
        let ruling = self.ruling(outcomes);
        let asked = self.asked(&ruling, 1);
        let mut adds = Sums::default();
        let mut left = Term::ONE;
        adds.set(Sum::Destroyed, self.take(asked.destroyed, &mut left));
        adds.set(Sum::Turned, self.take(asked.turned, &mut left));
        let stands = left;
        adds.set(Sum::Spent, self.take(asked.spent, &mut left));
        let counts_tried = self.scope.reads_position || self.view.first_creature;
        adds.set(Sum::Tried, Term::Const(counts_tried.into()));
        for (at, result) in asked.results.into_iter().enumerate() {
            adds.set(Sum::Result(at), self.no_more_than(result, stands));
        }
        if self.view.outcomes {
            let is_counted = if self.view.first_creature {
                let tried = self.so_far(Sum::Tried);
                self.graph.op(Op::AtMost, tried, Term::ZERO)
            } else {
                Term::ONE
            };
            for place in 0..outcomes.len() {
                let holds = self.holds(&ruling, place);
                adds.set(Sum::Outcome(place), self.graph.and(is_counted, holds));
            }
        }
        adds
    }

    /// The totals over so many creatures of the present kind.
    fn add_up(&mut self, Sums(adds): Sums, times: Term) -> Sums {
        let places: Vec<usize> = adds.iter().map(|(sum, _)| self.layout.sum(*sum)).collect();
        let mut terms = vec![Term::ZERO; self.layout.sums()];
        for (&place, (_, add)) in places.iter().zip(&adds) {
            terms[place] = *add;
        }
        let totals = self.graph.each(Each {
            kind: self.scope.kind,
            times,
            adds: terms,
        });
        let total = |((sum, _), place): ((Sum, Term), usize)| (sum, totals[place]);
        Sums(adds.into_iter().zip(places).map(total).collect())
    }
}
