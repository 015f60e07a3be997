//! Hands the attempt's outcome out among the creatures of a roster, from the first in line.

use super::Binder;
use super::layout::{KindSum, Memory};
use super::roster::{BoundFate, FightStanding};
use super::ruling::Ruling;
use super::sums::KindSums;
use crate::encounter::{Op, Range, Term};
use crate::rule::{Consequence, Outcome};

impl<'r> Binder<'r, '_> {
    /// Whether a roster is gone through for the attempt's outcome.
    pub(super) fn shares_out(&self) -> bool {
        let rule = self.rule;
        let touches = |outcome: &Outcome| {
            outcome.takes()
                || outcome.damage.is_some()
                || (self.situation.fight.is_some() && rule.stops(outcome))
        };
        self.has_roster() && (rule.each_outcomes.is_empty() || rule.outcomes.iter().any(touches))
    }

    pub(super) fn share_out(&mut self, ruling: &Ruling<'r>) -> KindSums {
        self.pass(true, |binder, adds| {
            let is_target = if binder.rule.each_outcomes.is_empty() {
                binder.is_target(adds)
            } else {
                let was_targeted = binder.recall(Memory::Targeted, Range::TRUTH);
                binder.remember(Memory::Targeted, Term::ZERO);
                was_targeted
            };
            let is_here = binder.stands_at_most(FightStanding::Spent);
            let is_reached = binder.graph.and(is_target, is_here);
            let fate = binder.share_of_amounts(ruling, is_target, adds);
            binder.befall(fate);
            let stopped = binder.share_of_results(ruling, is_reached, adds);
            binder.hold(ruling, fate.turned, stopped);
            adds.set_fate(fate);
        })
    }

    /// The destroyed come first in line, then the turned, then the spent. Damage starts where the
    /// destroyed end, so that it hits those that are turned.
    fn share_of_amounts(
        &mut self,
        ruling: &Ruling<'r>,
        is_target: Term,
        adds: &mut KindSums,
    ) -> BoundFate {
        let is_fresh = self.stands_at_most(FightStanding::Fresh);
        let is_left = self.graph.and(is_target, is_fresh);
        adds.set(KindSum::Left, is_left);
        let mut among = |keys: &[Consequence]| {
            let is_among = self.pick(ruling, |binder, case| {
                let amounts = binder.for_everyone(|binder| {
                    let amounts = keys.iter().map(|key| binder.amount_of(case.outcome, key));
                    amounts.collect::<Vec<_>>()
                });
                binder.is_within(KindSum::Left, &amounts)
            });
            self.graph.and(is_left, is_among)
        };
        let is_smitten = among(&Consequence::TAKING[..1]);
        let is_removed = among(&Consequence::TAKING[..2]);
        let is_settled = among(&Consequence::TAKING);

        let damage = self.pick(ruling, |binder, case| binder.share_of_damage(case.outcome));
        let is_spared = self.graph.choose(is_smitten, Term::ZERO, is_left);
        let damage = self.graph.and(is_spared, damage);
        let is_slain = self.wound(damage);
        let destroyed = self.graph.or(is_smitten, is_slain);
        let is_out = self.graph.or(destroyed, is_removed);
        let mut only_if_not = |taken, asked| match asked {
            Term::ZERO => Term::ZERO,
            _ => self.graph.choose(taken, Term::ZERO, asked),
        };
        BoundFate {
            destroyed,
            turned: only_if_not(destroyed, is_removed),
            spent: only_if_not(is_out, is_settled),
        }
    }

    fn share_of_damage(&mut self, outcome: &'r Outcome) -> Term {
        let is_hit = match &outcome.damaged {
            Some(damaged) => {
                let amounts = self.for_everyone(|binder| {
                    [
                        binder.amount_of(outcome, &Consequence::Destroyed),
                        binder.amount(damaged),
                    ]
                });
                self.is_within(KindSum::Left, &amounts)
            }
            None => Term::ONE,
        };
        let damage = self.for_everyone(|binder| binder.blow(outcome));
        self.graph.and(is_hit, damage)
    }

    /// Whether a result that stops creatures falls on the present one.
    fn share_of_results(
        &mut self,
        ruling: &Ruling<'r>,
        is_reached: Term,
        adds: &mut KindSums,
    ) -> Term {
        if self.situation.fight.is_none() {
            return Term::ZERO;
        }
        let mut stopped = Term::ZERO;
        for result in self.rule.named_results().filter(|result| result.stops) {
            let mut sum = KindSum::Reached;
            let mut is_open_to_it = is_reached;
            if !result.even_if_removed {
                let is_here = self.stands_at_most(FightStanding::Spent);
                sum = KindSum::Standing;
                is_open_to_it = self.graph.and(is_reached, is_here);
            }
            adds.set(sum, is_open_to_it);
            let is_among = self.pick(ruling, |binder, case| {
                let amount = binder
                    .for_everyone(|binder| binder.amount_of(case.outcome, &result.consequence()));
                binder.is_within(sum, &[amount])
            });
            let has_it = self.graph.and(is_open_to_it, is_among);
            stopped = self.graph.or(stopped, has_it);
        }
        stopped
    }

    /// Whether these amounts together reach the present creature.
    fn is_within(&mut self, sum: KindSum, amounts: &[Term]) -> Term {
        let targets = self.scope.targets;
        let is_safe = |amount: &Term| !self.graph.facts(*amount).risky;
        if amounts.contains(&targets) && amounts.iter().all(is_safe) {
            return Term::ONE;
        }
        let count = Term::Const(self.foe(self.scope.kind).count);
        let mut total = Term::ZERO;
        for &amount in amounts.iter().filter(|&&amount| amount != Term::ZERO) {
            let amount = self.graph.op(Op::Min, amount, count);
            total = self.graph.op(Op::Add, total, amount);
        }
        self.is_among_first(sum, total)
    }
}
