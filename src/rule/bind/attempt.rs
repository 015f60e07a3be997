//! One attempt: which kinds it faces, and what their outcomes come to together.

use super::clash::BoundClash;
use super::opening::Counter;
use super::{Binder, Kind};
use crate::encounter::Term;
use crate::error::Result;
use crate::rule::terms::EndsOn;

pub struct BoundAttempt {
    pub kinds: Vec<Kind>,
    /// Whether its outcomes forbid another, if it is made.
    pub ends: Term,
    /// Whether no outcome ever does.
    pub never_ends: bool,
    /// The next value of each counter.
    pub counters: Vec<Term>,
    /// Whether each attempt surely ends the encounter or leaves fewer fresh creatures.
    pub always_advances: bool,
}

impl Binder<'_, '_> {
    pub(super) fn attempt(&mut self, counters: &[Counter]) -> Result<BoundAttempt> {
        let clashes = self.clashes(counters)?;
        let mut next: Vec<Term> = counters.iter().map(|counter| counter.now).collect();
        // Where several kinds' outcomes set a counter, the first kind's counts.
        for clash in clashes.iter().rev() {
            for (next, change) in next.iter_mut().zip(&clash.changes) {
                *next = self.graph.choose(change.happens, change.to, *next);
            }
        }
        for (counter, &next) in counters.iter().zip(&next) {
            if next != Term::Const(counter.start) {
                self.layout.needed.counters.insert(counter.definition);
            }
        }
        Ok(BoundAttempt {
            ends: self.together_end(&clashes),
            never_ends: clashes.iter().all(|clash| clash.ends == Term::ZERO),
            always_advances: clashes.iter().all(|clash| clash.advances),
            kinds: clashes.into_iter().map(|clash| clash.kind).collect(),
            counters: next,
        })
    }

    fn clashes(&mut self, counters: &[Counter]) -> Result<Vec<BoundClash>> {
        let terms = &self.rule.encounter;
        let shares = self.shares()?;
        let mut clashes = Vec::new();
        // Whether the attempt goes no further than the kinds before.
        let mut has_stopped = self.attempts_have_ended();
        for kind in self.kinds() {
            self.enter(kind);
            let is_met = match &shares {
                Some(shares) if terms.all_kinds => self.has_share(kind, shares),
                _ => self.is_present(kind),
            };
            let faced = self.graph.choose(has_stopped, Term::ZERO, is_met);
            if !terms.all_kinds {
                has_stopped = self.graph.or(has_stopped, is_met);
                self.fallen.clear();
            }
            self.scope.cost = self.cost()?;
            let wanted = match &shares {
                Some(shares) => shares[kind],
                None => self.wanted_targets(),
            };
            self.scope.faced = faced;
            self.scope.targets = self.graph.and(faced, wanted);
            self.scope.targets_all = wanted == self.fresh(kind);
            let clash = self.clash(counters)?;
            if terms.ends_on == EndsOn::AnyKindAtOnce {
                let stops = self.graph.and(faced, clash.ends);
                has_stopped = self.graph.or(has_stopped, stops);
            }
            clashes.push(clash);
        }
        Ok(clashes)
    }

    /// A kind with no target is not faced. An attempt with no target at all still has an outcome,
    /// which is that of the first kind that is there.
    fn has_share(&mut self, kind: usize, shares: &[Term]) -> Term {
        let has_targets = self.graph.is_some(shares[kind]);
        let mut others: Vec<Term> = (0..kind).map(|earlier| self.fresh(earlier)).collect();
        others.extend(shares);
        let others = self.graph.sum(others);
        let is_passed_over = self.graph.is_some(others);
        let is_present = self.is_present(kind);
        let stands_in = self.graph.choose(is_passed_over, Term::ZERO, is_present);
        self.graph.or(has_targets, stands_in)
    }

    fn together_end(&mut self, clashes: &[BoundClash]) -> Term {
        if self.rule.encounter.ends_on == EndsOn::EveryKind {
            return clashes.iter().fold(Term::ONE, |all, clash| {
                let agrees = self.graph.choose(clash.kind.faced, clash.ends, Term::ONE);
                self.graph.and(all, agrees)
            });
        }
        clashes.iter().fold(Term::ZERO, |any, clash| {
            let ends = self.graph.and(clash.kind.faced, clash.ends);
            self.graph.or(any, ends)
        })
    }
}
