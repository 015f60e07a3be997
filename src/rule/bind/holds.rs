//! How long a creature of a roster stays turned or stopped.

use super::Binder;
use super::layout::{Hold, KindSum, Memory};
use super::roster::FightStanding;
use super::ruling::{Ruling, RulingCase};
use super::sums::KindSums;
use super::throw::Occasion;
use crate::encounter::{Op, Range, Term};

impl<'r> Binder<'r, '_> {
    /// In a fight, starts the clock on the present creature if it is `turned` or `stopped`.
    pub(super) fn hold(&mut self, ruling: &Ruling<'r>, turned: Term, stopped: Term) {
        let Some(rounds) = self.situation.fight else {
            return;
        };
        for (turns, happens) in [(true, turned), (false, stopped)] {
            let mut holds = Vec::new();
            for &case in ruling.cases.iter().filter(|_| happens != Term::ZERO) {
                let hold = self.hold_of(ruling, case, turns);
                holds.extend(hold.filter(|hold| !holds.contains(hold)));
            }
            for hold in holds {
                let last = self.pick(ruling, |binder, case| {
                    if binder.hold_of(ruling, case, turns) == Some(hold) {
                        binder.last_round(ruling, case, rounds)
                    } else {
                        Term::ZERO
                    }
                });
                let before = self.held_through(hold, rounds);
                let later = self.graph.op(Op::Max, before, last);
                let after = self.graph.choose(happens, later, before);
                self.remember(Memory::Held(hold), after);
            }
        }
    }

    fn hold_of(&self, ruling: &Ruling, case: RulingCase, turns: bool) -> Option<Hold> {
        let outcome = case.outcome;
        let does_so = if turns {
            outcome.turns()
        } else {
            self.rule.stops(outcome)
        };
        let earlier = if ruling.own {
            self.rule.outcomes.len()
        } else {
            0
        };
        does_so.then(|| Hold {
            turns,
            until: outcome.until.as_ref().map(|_| earlier + case.place),
        })
    }

    fn last_round(&mut self, ruling: &Ruling, case: RulingCase<'r>, rounds: i64) -> Term {
        let duration = if ruling.own {
            self.duration(case.outcome, rounds)
        } else {
            self.for_everyone(|binder| binder.duration(case.outcome, rounds))
        };
        let Some(duration) = duration else {
            return Term::Const(rounds);
        };
        let round = self.round_number(rounds);
        let last = self.graph.sum([round, Term::Const(-1), duration]);
        self.graph.op(Op::Min, last, Term::Const(rounds))
    }

    fn held_through(&mut self, hold: Hold, rounds: i64) -> Term {
        self.recall(Memory::Held(hold), Range::new(0, rounds))
    }

    /// The rest of the round for the present creature: whether it acts, and what wears off.
    pub(super) fn wear_off(&mut self, rounds: i64, adds: &mut KindSums) {
        let holds: Vec<Hold> = (self.layout.memories(self.scope.kind))
            .filter_map(|memory| match memory {
                Memory::Held(hold) => Some(hold),
                _ => None,
            })
            .collect();
        if holds.is_empty() {
            return;
        }
        let standing = self.standing();
        let is_here = self.stands_at_most(FightStanding::Spent);
        let is_away = self
            .graph
            .op(Op::Equal, standing, FightStanding::Away.term());
        let round = self.round_number(rounds);

        // What no save can cut short is known in advance, and in the last round so is the rest.
        let mut away_through = round;
        let mut stopped_through = Term::ZERO;
        for &hold in &holds {
            let last = self.held_through(hold, rounds);
            if !hold.turns {
                stopped_through = self.graph.op(Op::Max, stopped_through, last);
            } else if hold.until.is_none() {
                away_through = self.graph.op(Op::Max, away_through, last);
            }
        }
        let to_the_end = self.graph.op(Op::AtMost, Term::Const(rounds), away_through);
        let is_gone = self.graph.and(is_away, to_the_end);
        let may_return = self.graph.choose(to_the_end, Term::ZERO, is_away);
        let has_been_stopped = self.graph.is_some(stopped_through);
        let is_stopped = self.graph.and(is_here, has_been_stopped);
        let takes_part = self.graph.or(is_here, may_return);

        let mut stays_away = Term::ZERO;
        let mut stays_held = Term::ZERO;
        for hold in holds {
            let lasts = self.outlasts_round(hold, takes_part, rounds);
            stays_held = self.graph.or(stays_held, lasts);
            if hold.turns {
                stays_away = self.graph.or(stays_away, lasts);
            }
        }
        let is_back = self.graph.choose(stays_away, Term::ZERO, may_return);
        let standing = self
            .graph
            .choose(is_back, FightStanding::Fresh.term(), standing);
        let standing = self
            .graph
            .choose(is_gone, FightStanding::Gone.term(), standing);
        self.remember(Memory::Standing, standing);
        adds.set(KindSum::Gone, is_gone);
        adds.set(KindSum::Losing, self.graph.or(may_return, is_stopped));
        adds.set(KindSum::Back, is_back);
        adds.set(KindSum::Held, stays_held);
        if self.view.outcomes {
            adds.set(KindSum::Stopped, is_stopped);
        }
    }

    /// Runs a hold down and lets the creature save, and gives whether it is still held.
    fn outlasts_round(&mut self, hold: Hold, takes_part: Term, rounds: i64) -> Term {
        let last = self.held_through(hold, rounds);
        let round = self.round_number(rounds);
        let has_run_out = self.graph.op(Op::AtMost, last, round);
        let mut lasts = self.graph.choose(has_run_out, Term::ZERO, takes_part);
        let outcome = hold.until.and_then(|at| self.rule.all_outcomes().nth(at));
        if let Some(until) = outcome.and_then(|outcome| outcome.until.as_ref()) {
            self.scope.within = "until";
            let saves = self.apart(Occasion::EndOfRound, |binder| binder.truth(until));
            let fails = self.graph.not(saves);
            lasts = self.graph.and(lasts, fails);
        }
        let last = self.graph.and(lasts, last);
        self.remember(Memory::Held(hold), last);
        lasts
    }
}
