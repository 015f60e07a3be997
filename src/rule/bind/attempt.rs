//! One attempt: which kinds it faces, and what their outcomes come to together.

use super::clash::Clash;
use super::opening::Counter;
use super::{Binder, Kind};
use crate::encounter::Term;
use crate::error::Result;

pub struct Attempt {
    pub kinds: Vec<Kind>,
    /// Whether no further attempt may be made.
    pub ends: Term,
    /// The next value of each counter.
    pub counters: Vec<Term>,
    /// Whether each attempt surely ends the encounter or leaves fewer fresh creatures.
    pub always_advances: bool,
}

impl Binder<'_, '_> {
    pub(super) fn attempt(&mut self, counters: &[Counter]) -> Result<Attempt> {
        let clashes = self.clashes(counters)?;
        let mut ends = Term::ONE;
        for clash in &clashes {
            let agrees = self.graph.choose(clash.kind.faced, clash.ends, Term::ONE);
            ends = self.graph.and(ends, agrees);
        }
        let mut next: Vec<Term> = counters.iter().map(|counter| counter.now).collect();
        // Where several kinds' outcomes set a counter, the first kind's counts.
        for clash in clashes.iter().rev() {
            for (next, change) in next.iter_mut().zip(&clash.changes) {
                *next = self.graph.choose(change.happens, change.to, *next);
            }
        }
        Ok(Attempt {
            always_advances: clashes.iter().all(|clash| clash.advances),
            kinds: clashes.into_iter().map(|clash| clash.kind).collect(),
            ends,
            counters: next,
        })
    }

    fn clashes(&mut self, counters: &[Counter]) -> Result<Vec<Clash>> {
        let terms = &self.rule.encounter;
        let mut clashes = Vec::new();
        // Whether the attempt has gone no further than the kinds before.
        let mut has_stopped = Term::ZERO;
        for kind in self.kinds() {
            self.enter(kind);
            let is_present = self.is_present(kind);
            let faced = self.graph.choose(has_stopped, Term::ZERO, is_present);
            if !terms.all_kinds {
                has_stopped = self.graph.or(has_stopped, is_present);
                self.fallen.clear();
            }
            if let Some(cost) = &terms.cost {
                self.scope.cost = self.steady(cost)?;
            }
            let wanted = self.wanted_targets();
            self.scope.targets = self.graph.and(faced, wanted);
            clashes.push(self.clash(faced, counters)?);
        }
        Ok(clashes)
    }
}
