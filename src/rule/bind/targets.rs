//! How many creatures of each kind an attempt targets.

use super::Binder;
use crate::encounter::{Op, Term};

impl Binder<'_, '_> {
    /// Whether the kind has a fresh creature.
    pub(super) fn is_present(&mut self, kind: usize) -> Term {
        let fresh = self.fresh(kind);
        if self.graph.range(fresh).least > 0 {
            return Term::ONE;
        }
        let has_none = self.graph.op(Op::AtMost, fresh, Term::ZERO);
        self.graph.not(has_none)
    }

    /// The targets of the present kind, should it be faced.
    pub(super) fn wanted_targets(&mut self) -> Term {
        let kind = self.scope.kind;
        let fresh = self.fresh(kind);
        let Some(formula) = &self.rule.encounter.targets else {
            return fresh;
        };
        self.scope.within = "targets";
        match self.amount(formula) {
            Term::Const(wanted) if wanted >= self.foe(kind).count => fresh,
            wanted => self.graph.op(Op::Min, wanted, fresh),
        }
    }

    pub(super) fn surely_has_targets(&mut self) -> bool {
        self.rule.encounter.targets.as_ref().is_none_or(|formula| {
            let wanted = self.amount(formula);
            self.graph.range(wanted).least > 0
        })
    }
}
