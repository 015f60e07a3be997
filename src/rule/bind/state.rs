//! Reads the state of the encounter, as it stands when an attempt begins.

use super::Binder;
use super::layout::{COUNTER, Stored, Sum};
use crate::dice::Expr;
use crate::encounter::{MOST_ATTEMPTS, Node, Range, Term, Var};
use crate::error::Error;

impl<'r> Binder<'r, '_> {
    pub(super) fn counter(&mut self, definition: usize, start: &'r Expr) -> Term {
        let stored = Stored::Counter { definition };
        if self.layout.holds(stored) {
            self.stored(stored, COUNTER)
        } else if self.open.is_empty() {
            self.whole(start)
        } else {
            self.fault(Error::new("left open"))
        }
    }

    pub(super) fn attempt_number(&mut self) -> Term {
        self.read(Var::Attempt, Range::new(1, MOST_ATTEMPTS))
    }

    pub(super) fn fresh(&mut self, kind: usize) -> Term {
        // A lone kind has no attempt made on it once it is gone.
        let least = i64::from(self.order.len() == 1);
        let range = Range::new(least, self.foe(kind).count);
        self.stored(Stored::Fresh { kind }, range)
    }

    pub(super) fn spent(&mut self, kind: usize) -> Term {
        let mut outcomes = self.rule.outcomes.iter().chain(&self.rule.each_outcomes);
        if !outcomes.any(|outcome| outcome.sets.contains_key("spent")) {
            return Term::ZERO;
        }
        // The order of the slots is that of the exact engine's sums, and so decides their rounding.
        for kind in self.kinds() {
            self.layout.slot(Stored::Spent { kind });
        }
        self.stored(Stored::Spent { kind }, Range::new(0, self.foe(kind).count))
    }

    pub(super) fn remaining(&mut self, kind: usize) -> Term {
        let parts = [self.fresh(kind), self.spent(kind)];
        self.graph.sum(parts)
    }

    /// A sum over the creatures before the present one.
    pub(super) fn so_far(&mut self, sum: Sum) -> Term {
        let var = Var::SoFar(self.layout.sum(sum));
        self.read(var, Range::new(0, self.foe(self.scope.kind).count))
    }

    fn stored(&mut self, stored: Stored, range: Range) -> Term {
        let var = self.layout.slot(stored);
        self.read(var, range)
    }

    fn read(&mut self, var: Var, range: Range) -> Term {
        self.graph.add(Node::Read(var, range))
    }
}
