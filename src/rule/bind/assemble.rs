//! Makes an encounter of an attempt: its state, its end, and what is seen of it.

use super::attempt::Attempt;
use super::layout::Stored;
use super::opening::Opening;
use super::{Binder, Bound, Kind};
use crate::encounter::{Effect, Encounter, MOST_ATTEMPTS, Op, Slot, Term};

impl<'r> Binder<'r, '_> {
    pub(super) fn assemble(mut self, opening: &Opening, attempt: Attempt) -> Bound<'r> {
        let stored = self.layout.slots();
        let slots = stored
            .iter()
            .map(|&stored| self.slot(stored, opening, &attempt))
            .collect();
        let kinds = attempt.kinds;
        let fresh = self.graph.sum(kinds.iter().map(|kind| kind.effect.fresh));
        let none_fresh = self.graph.op(Op::AtMost, fresh, Term::ZERO);
        let over = self.graph.or(attempt.ends, none_fresh);

        let foes = &self.situation.foes;
        let is_seen = |kind: &&Kind| self.view.only.is_none_or(|only| only == kind.foe);
        let seen: Vec<&Kind> = kinds.iter().filter(is_seen).collect();
        let longest = if attempt.always_advances {
            foes.iter().map(|foe| foe.count).sum()
        } else {
            MOST_ATTEMPTS
        };
        let is_counter = |stored: &&Stored| matches!(stored, Stored::Counter { .. });
        let encounter = Encounter {
            cell: self.cell_hash(),
            effect: self.effect_on(&seen),
            count: seen.iter().map(|kind| foes[kind.foe].count).sum(),
            graph: self.graph,
            slots,
            kinds: kinds.len(),
            counters: stored.iter().filter(is_counter).count(),
            over,
            limit: opening.limit,
            longest: longest.min(opening.limit.unwrap_or(MOST_ATTEMPTS)),
            faults: self.faults,
            measures: Vec::new(),
        };
        Bound {
            encounter,
            kinds,
            sites: self.sites.into_values().collect(),
        }
    }

    fn slot(&mut self, stored: Stored, opening: &Opening, attempt: &Attempt) -> Slot {
        match stored {
            Stored::Fresh { kind } => Slot {
                start: self.foe(kind).count,
                next: attempt.kinds[kind].effect.fresh,
            },
            Stored::Counter { definition } => {
                let mut counters = opening.counters.iter().zip(&attempt.counters);
                let (counter, &next) = counters
                    .find(|(counter, _)| counter.definition == definition)
                    .expect("only counters are stored as such");
                Slot {
                    start: counter.start,
                    next,
                }
            }
            Stored::Spent { kind } => {
                let spent = [self.spent(kind), attempt.kinds[kind].effect.spent];
                Slot {
                    start: 0,
                    next: self.graph.sum(spent),
                }
            }
        }
    }

    fn effect_on(&mut self, kinds: &[&Kind]) -> Effect {
        let mut sum = |part: &dyn Fn(&Effect) -> Term| {
            self.graph.sum(kinds.iter().map(|kind| part(&kind.effect)))
        };
        Effect {
            destroyed: sum(&|effect| effect.destroyed),
            removed: sum(&|effect| effect.removed),
            spent: sum(&|effect| effect.spent),
            fresh: sum(&|effect| effect.fresh),
            results: (0..kinds[0].effect.results.len())
                .map(|at| sum(&|effect| effect.results[at]))
                .collect(),
        }
    }
}
