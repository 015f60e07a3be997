//! Makes an encounter of an attempt: its state, its end, and what is seen of it.

use smallvec::SmallVec;

use super::attempt::BoundAttempt;
use super::fight::RoundProgress;
use super::layout::Stored;
use super::opening::BoundOpening;
use super::{Binder, Bound, Kind};
use crate::encounter::{Effect, Encounter, Fight, MOST_ATTEMPTS, Portion, StateSlot, Term};

impl<'r> Binder<'r, '_> {
    pub(super) fn assemble(mut self, opening: &BoundOpening, attempt: BoundAttempt) -> Bound<'r> {
        let course = self.course(opening, &attempt);
        let stored = self.layout.slots();
        let slots = stored
            .iter()
            .map(|&stored| self.slot(stored, opening, &attempt))
            .collect();
        let kinds = attempt.kinds;

        let foes = &self.situation.foes;
        let only = self.view.only;
        let is_seen = |kind: &&Kind| only.is_none_or(|only| only == kind.foe);
        let seen: Vec<&Kind> = kinds.iter().filter(is_seen).collect();
        let longest = match self.situation.fight {
            Some(rounds) => rounds,
            None if attempt.always_advances => foes.iter().map(|foe| foe.count).sum(),
            None => MOST_ATTEMPTS,
        };
        let limit = match self.situation.fight {
            Some(rounds) if opening.limit != Some(0) => Some(rounds),
            _ => opening.limit,
        };
        let fight = self.situation.fight.map(|rounds| Fight {
            rounds,
            most_attempts: opening.limit,
            attempted: course.attempted,
            gone: self.graph.sum(seen.iter().map(|kind| kind.round_end.gone)),
            lost: self.graph.sum(seen.iter().map(|kind| kind.round_end.lost)),
            quiet_until: kinds
                .iter()
                .map(|kind| kind.round_end.quiet_until)
                .fold(rounds, i64::min),
        });
        let is_counter = |stored: &&Stored| matches!(stored, Stored::Counter { .. });
        let late_sites = self.late_sites();
        let written = self.where_written();
        let has_ended = self.attempts_have_ended();
        let portion = |kind: &Kind| Portion {
            effect: kind.effect.clone(),
            is_seen: is_seen(&kind),
        };
        let is_mixed = kinds.len() > 1 && attempt.never_ends;
        let portions = kinds.iter().filter(|_| is_mixed).map(portion).collect();
        let encounter = Encounter {
            portions,
            cell: self.cell_hash(),
            effect: self.effect_on(&seen),
            count: seen.iter().map(|kind| foes[kind.foe].count).sum(),
            graph: self.graph,
            slots,
            kinds: kinds.len(),
            counters: stored.iter().filter(is_counter).count(),
            rosters: kinds.iter().map(|kind| kind.roster).collect(),
            over: course.over,
            fight,
            limit,
            longest: longest.min(limit.unwrap_or(MOST_ATTEMPTS)),
            faults: self.faults,
            measures: Vec::new(),
        };
        Bound {
            encounter,
            kinds,
            late_sites,
            written,
            has_ended,
            reads_hit_dice: self.reads_hit_dice.get(),
            sites: self.sites.into_values().collect(),
        }
    }

    fn course(&mut self, opening: &BoundOpening, attempt: &BoundAttempt) -> RoundProgress {
        let staying = self.staying(&attempt.kinds);
        if let Some(rounds) = self.situation.fight {
            return self.progress(attempt, staying, opening.limit, rounds);
        }
        let none_fresh = self.graph.is_none(staying);
        RoundProgress {
            attempted: Term::ONE,
            over: self.graph.or(attempt.ends, none_fresh),
        }
    }

    fn fresh_after(&mut self, kind: &Kind) -> Term {
        self.graph.sum([kind.effect.fresh, kind.round_end.back])
    }

    /// Those that would be fresh in the end, if no further attempt were made.
    fn staying<'k>(&mut self, kinds: impl IntoIterator<Item = &'k Kind>) -> Term {
        let mut parts: SmallVec<[Term; 4]> = SmallVec::new();
        for kind in kinds {
            parts.extend([self.fresh_after(kind), kind.round_end.returning]);
        }
        self.graph.sum(parts)
    }

    fn slot(
        &mut self,
        stored: Stored,
        opening: &BoundOpening,
        attempt: &BoundAttempt,
    ) -> StateSlot {
        match stored {
            Stored::Fresh { kind } => StateSlot {
                start: self.foe(kind).count,
                next: self.fresh_after(&attempt.kinds[kind]),
            },
            Stored::Counter { definition } => {
                let mut counters = opening.counters.iter().zip(&attempt.counters);
                let (counter, &next) = counters
                    .find(|(counter, _)| counter.definition == definition)
                    .expect("only counters are stored as such");
                StateSlot {
                    start: counter.start,
                    next,
                }
            }
            Stored::Spent { kind } => {
                let spent = [self.spent(kind), attempt.kinds[kind].effect.spent];
                StateSlot {
                    start: 0,
                    next: self.graph.sum(spent),
                }
            }
            Stored::Roster { .. }
            | Stored::Attempts
            | Stored::Ended
            | Stored::Away { .. }
            | Stored::Returning { .. }
            | Stored::Due { .. } => StateSlot {
                start: 0,
                next: self.next[&stored],
            },
        }
    }

    fn effect_on(&mut self, kinds: &[&Kind]) -> Effect {
        let fresh = self.staying(kinds.iter().copied());
        let mut sum = |part: &dyn Fn(&Effect) -> Term| {
            self.graph.sum(kinds.iter().map(|kind| part(&kind.effect)))
        };
        Effect {
            destroyed: sum(&|effect| effect.destroyed),
            removed: sum(&|effect| effect.removed),
            spent: sum(&|effect| effect.spent),
            fresh,
            results: (0..kinds[0].effect.results.len())
                .map(|at| sum(&|effect| effect.results[at]))
                .collect(),
        }
    }
}
