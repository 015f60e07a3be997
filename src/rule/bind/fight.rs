//! A fight of so many rounds, in which creatures lose rounds and come back.
//!
//! Rounds that are sure to be lost are counted when that becomes known. So the engines can stop
//! as soon as nothing is left to roll for.

use super::attempt::BoundAttempt;
use super::layout::{KindSum, Stored};
use super::ruling::Ruling;
use super::sums::KindSums;
use super::{Binder, RoundEnd};
use crate::encounter::{Effect, Op, Range, Term, Var};
use crate::rule::Outcome;

/// Turned creatures are counted by the round of their return, in up to this many slots for all
/// the kinds. Longer absences are kept creature by creature.
const MOST_RETURNS: i64 = 300;

/// How long those that an outcome turns stay away.
#[derive(Clone, Copy)]
pub struct Absence {
    /// 0 if it is for the whole fight.
    duration: Term,
    /// The durations that can end within the fight.
    possible: Option<Range>,
}

/// How a round of a fight stands for the whole group.
pub struct RoundProgress {
    pub attempted: Term,
    /// Whether nothing is left to roll for.
    pub over: Term,
}

impl<'r> Binder<'r, '_> {
    pub(super) fn round_number(&mut self, rounds: i64) -> Term {
        self.read(Var::Attempt, Range::new(1, rounds))
    }

    /// This round and those after it.
    fn rounds_left(&mut self, rounds: i64) -> Term {
        let round = self.round_number(rounds);
        self.graph.op(Op::Subtract, Term::Const(rounds + 1), round)
    }

    pub(super) fn attempts_have_ended(&mut self) -> Term {
        match self.situation.fight {
            Some(_) => self.stored(Stored::Ended, Range::TRUTH),
            None => Term::ZERO,
        }
    }

    /// `None` if the outcome's effect outlasts the fight.
    pub(super) fn duration(&mut self, outcome: &'r Outcome, rounds: i64) -> Option<Term> {
        let formula = outcome.for_rounds.as_ref()?;
        let outer_name = std::mem::replace(&mut self.scope.within, "for_rounds");
        let outer_each_kind = std::mem::replace(&mut self.scope.each_kind, true);
        let duration = self.whole(formula);
        self.scope.within = outer_name;
        self.scope.each_kind = outer_each_kind;
        let duration = self.within(duration, Range::new(1, i64::MAX), || {
            let error = formula.span.error("this comes out as less than 1 round");
            error.help("write `max(1, …)` around it")
        });
        let facts = self.graph.facts(duration);
        if facts.range.least >= rounds && !facts.risky {
            return None;
        }
        Some(self.graph.op(Op::Min, duration, Term::Const(rounds)))
    }

    /// Whether, in a fight, an outcome's effect can only be followed creature by creature.
    pub(super) fn outlasts_counts(&mut self, outcome: &'r Outcome) -> bool {
        let Some(rounds) = self.situation.fight else {
            return false;
        };
        if self.rule.stops(outcome) || (outcome.turns() && outcome.until.is_some()) {
            return true;
        }
        outcome.turns()
            && self.duration(outcome, rounds).is_some_and(|duration| {
                let slots = self.graph.range(duration).most * self.order.len() as i64;
                slots > MOST_RETURNS
            })
    }

    /// Notes how long those that their own outcomes turn stay away, and gives whether counts can
    /// follow that: they can if everyone who is turned stays away equally long.
    pub(super) fn count_own_absence(&mut self, ruling: &Ruling<'r>) -> bool {
        let Some(rounds) = self.situation.fight else {
            return true;
        };
        let absence = self.absence(ruling, rounds);
        if absence.possible.is_none() {
            return true;
        }
        let is_one_for_all =
            absence.duration.node().is_none() && !self.rule.outcomes.iter().any(Outcome::turns);
        self.scope.own_absence = is_one_for_all.then_some(absence);
        is_one_for_all
    }

    pub(super) fn absence(&mut self, ruling: &Ruling<'r>, rounds: i64) -> Absence {
        let mut possible: Option<Range> = None;
        let mut durations = Vec::new();
        let duration = self.pick(ruling, |binder, case| {
            if !case.outcome.turns() {
                return Term::ZERO;
            }
            let duration = binder.duration(case.outcome, rounds);
            durations.push(duration);
            let Some(duration) = duration else {
                return Term::ZERO;
            };
            let range = binder.graph.range(duration);
            possible = Some(possible.map_or(range, |others| others.union(range)));
            duration
        });
        durations.dedup();
        let duration = match durations[..] {
            // It is only asked of those that are turned.
            [Some(fixed @ Term::Const(_))] => fixed,
            _ => self.graph.and(self.scope.faced, duration),
        };
        Absence {
            duration,
            possible: possible.map(|range| Range::new(range.least, range.most.min(rounds - 1))),
        }
    }

    /// The end of the round for a kind that is only counted. `turned` are those of the absence.
    pub(super) fn end_by_counts(
        &mut self,
        effect: &Effect,
        turned: Term,
        absence: &Absence,
        rounds: i64,
    ) -> RoundEnd {
        let kind = self.scope.kind;
        let duration = absence.duration;
        let rounds_left = self.rounds_left(rounds);
        let mut leaving = Term::ZERO;
        let mut back = Term::ZERO;
        let mut returning = Term::ZERO;
        let mut quiet_until = rounds;
        if let Some(possible) = absence.possible {
            let is_timed = self.graph.is_some(duration);
            let is_too_long = self.graph.op(Op::AtMost, rounds_left, duration);
            let returns = self.graph.choose(is_too_long, Term::ZERO, is_timed);
            let returns = self.only_for(turned, duration, returns);
            leaving = self.graph.and(returns, turned);
            if possible.least > 1 && rounds - possible.least < possible.most - 1 {
                back = self.calendar(leaving, duration, possible.least..rounds);
                quiet_until = possible.least;
            } else {
                back = self.queue(leaving, duration, possible);
                quiet_until = 1;
            }
            let away = self.stored(Stored::Away { kind }, Range::new(0, self.foe(kind).count));
            let away = self.graph.op(Op::Add, away, leaving);
            returning = self.graph.op(Op::Subtract, away, back);
            self.next.insert(Stored::Away { kind }, returning);
        }
        let gone = self.graph.op(Op::Subtract, effect.removed, leaving);
        let mut lost = self.graph.op(Op::Multiply, gone, rounds_left);
        if leaving != Term::ZERO {
            let lost_meanwhile = self.graph.op(Op::Multiply, leaving, duration);
            let lost_meanwhile = self.only_for(leaving, duration, lost_meanwhile);
            lost = self.graph.op(Op::Add, lost, lost_meanwhile);
        }
        RoundEnd {
            stopped: Term::ZERO,
            back,
            returning,
            held: Term::ZERO,
            gone,
            lost,
            quiet_until,
        }
    }

    /// `value`, which reads a duration, or 0 where there are no creatures to roll it for.
    fn only_for(&mut self, creatures: Term, duration: Term, value: Term) -> Term {
        if duration.node().is_none() {
            return value;
        }
        let are_some = self.graph.is_some(creatures);
        self.graph.and(are_some, value)
    }

    /// Moves everyone who is away a round nearer to returning, and gives how many now do.
    fn queue(&mut self, leaving: Term, duration: Term, possible: Range) -> Term {
        let kind = self.scope.kind;
        let creatures = Range::new(0, self.foe(kind).count);
        let duration = self.only_for(leaving, duration, duration);

        let mut back = Term::ZERO;
        for rounds in 1..=possible.most {
            let mut due = Term::ZERO;
            if rounds < possible.most {
                due = self.stored(Stored::Returning { kind, rounds }, creatures);
            }
            if possible.single() == Some(rounds) {
                due = self.graph.op(Op::Add, due, leaving);
            } else if rounds >= possible.least {
                let is_so_long = self.graph.op(Op::Equal, duration, Term::Const(rounds));
                let joining = self.graph.and(is_so_long, leaving);
                due = self.graph.op(Op::Add, due, joining);
            }
            match rounds - 1 {
                0 => back = due,
                rounds => _ = self.next.insert(Stored::Returning { kind, rounds }, due),
            }
        }
        back
    }

    /// The same, where an absence is so long that few rounds of the fight can see one end. It
    /// must last beyond the round in which it begins.
    fn calendar(&mut self, leaving: Term, duration: Term, ends: std::ops::Range<i64>) -> Term {
        let kind = self.scope.kind;
        let creatures = Range::new(0, self.foe(kind).count);
        let now = self.round_number(ends.end);
        let first_back = self.graph.op(Op::Add, now, duration);
        let first_back = self.only_for(leaving, duration, first_back);

        let mut back = Term::ZERO;
        for round in ends {
            let due = self.stored(Stored::Due { kind, round }, creatures);
            let is_now = self.graph.op(Op::Equal, now, Term::Const(round));
            back = self.graph.choose(is_now, due, back);
            let waiting = self.graph.choose(is_now, Term::ZERO, due);
            let is_theirs = self.graph.op(Op::Equal, first_back, Term::Const(round + 1));
            let joining = self.graph.and(is_theirs, leaving);
            let waiting = self.graph.op(Op::Add, waiting, joining);
            self.next.insert(Stored::Due { kind, round }, waiting);
        }
        back
    }

    /// The end of the round for a roster, from the totals of its last pass.
    pub(super) fn end_by_roster(
        &mut self,
        effect: &Effect,
        totals: &KindSums,
        rounds: i64,
    ) -> RoundEnd {
        let rounds_left = self.rounds_left(rounds);
        let gone = self
            .graph
            .sum([effect.destroyed, totals.get(KindSum::Gone)]);
        let lost = self.graph.op(Op::Multiply, gone, rounds_left);
        RoundEnd {
            stopped: totals.get(KindSum::Stopped),
            back: totals.get(KindSum::Back),
            returning: Term::ZERO,
            held: totals.get(KindSum::Held),
            gone,
            lost: self.graph.op(Op::Add, lost, totals.get(KindSum::Losing)),
            quiet_until: 1,
        }
    }

    /// Counts the attempt, if there was one. `staying` are the fresh and those sure to return.
    pub(super) fn progress(
        &mut self,
        attempt: &BoundAttempt,
        staying: Term,
        limit: Option<i64>,
        rounds: i64,
    ) -> RoundProgress {
        let mut attempted = Term::ZERO;
        for kind in &attempt.kinds {
            attempted = self.graph.or(attempted, kind.faced);
        }
        let mut ends = attempt.ends;
        if let Some(limit) = limit.filter(|&limit| limit < rounds) {
            let number = self.attempt_number();
            let is_last = self.graph.op(Op::AtMost, Term::Const(limit), number);
            ends = self.graph.or(ends, is_last);
        }
        if self.layout.holds(Stored::Attempts) {
            let made = [self.attempts_made(rounds), attempted];
            let made = self.graph.sum(made);
            self.next.insert(Stored::Attempts, made);
        }
        let had_ended = self.attempts_have_ended();
        let ends = self.graph.and(attempted, ends);
        let has_ended = self.graph.or(had_ended, ends);
        self.next.insert(Stored::Ended, has_ended);

        let none_stay = self.graph.is_none(staying);
        let is_idle = self.graph.or(has_ended, none_stay);
        let held = attempt.kinds.iter().map(|kind| kind.round_end.held);
        let held = self.graph.sum(held);
        let none_held = self.graph.is_none(held);
        RoundProgress {
            attempted,
            over: self.graph.and(none_held, is_idle),
        }
    }
}
