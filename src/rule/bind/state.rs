//! Reads the state of the encounter, as it stands when an attempt begins.

use super::Binder;
use super::layout::{COUNTER, KindSum, Stored};
use crate::dice::Expr;
use crate::encounter::{MOST_ATTEMPTS, Node, Op, Range, Term, Var};
use crate::rule::Consequence;

impl<'r> Binder<'r, '_> {
    pub(super) fn counter(&mut self, definition: usize, start: &'r Expr) -> Term {
        let stored = Stored::Counter { definition };
        if self.layout.holds(stored) {
            self.stored(stored, COUNTER)
        } else if self.open.is_empty() {
            self.whole(start)
        } else {
            self.left_open()
        }
    }

    /// In a fight, a round may pass with no attempt.
    pub(super) fn attempt_number(&mut self) -> Term {
        let Some(rounds) = self.situation.fight else {
            return self.read(Var::Attempt, Range::new(1, MOST_ATTEMPTS));
        };
        let made = self.attempts_made(rounds);
        self.graph.op(Op::Add, made, Term::ONE)
    }

    pub(super) fn attempts_made(&mut self, rounds: i64) -> Term {
        self.stored(Stored::Attempts, Range::new(0, rounds - 1))
    }

    pub(super) fn fresh(&mut self, kind: usize) -> Term {
        // A lone kind has no attempt made on it once it is gone, but a fight goes on.
        let is_never_empty = self.order.len() == 1 && self.situation.fight.is_none();
        let range = Range::new(is_never_empty.into(), self.foe(kind).count);
        self.stored(Stored::Fresh { kind }, range)
    }

    pub(super) fn spent(&mut self, kind: usize) -> Term {
        let mut outcomes = self.rule.all_outcomes();
        if !outcomes.any(|outcome| outcome.sets.contains_key(&Consequence::Spent)) {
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

    /// A sum over the creatures before the present one, whose order then matters.
    pub(super) fn so_far(&mut self, sum: KindSum) -> Term {
        self.scope.reads_order = true;
        self.so_far_up_to(sum, self.foe(self.scope.kind).count)
    }

    pub(super) fn so_far_up_to(&mut self, sum: KindSum, most: i64) -> Term {
        let var = Var::SoFar(self.layout.sum(sum));
        self.read(var, Range::new(0, most))
    }

    pub(super) fn stored(&mut self, stored: Stored, range: Range) -> Term {
        let var = self.layout.slot(stored);
        self.read(var, range)
    }

    pub(super) fn read(&mut self, var: Var, range: Range) -> Term {
        self.graph.add(Node::Read(var, range))
    }
}
