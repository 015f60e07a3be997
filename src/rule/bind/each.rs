//! The outcomes for each creature, added up over the targets.

use super::Binder;
use super::layout::{KindSum, Memory};
use super::roster::BoundFate;
use super::ruling::Ruling;
use super::sums::KindSums;
use crate::encounter::{Each, Op, Pass, Term};

impl<'r> Binder<'r, '_> {
    pub(super) fn own_outcomes(&mut self) -> KindSums {
        if self.rule.each_outcomes.is_empty() {
            return KindSums::default();
        }
        if self.has_roster() {
            let is_last = !self.shares_out();
            return self.pass(is_last, |binder, adds| {
                let is_target = binder.is_target(adds);
                binder.own_outcome(is_target, adds);
                if !is_last {
                    binder.remember(Memory::Targeted, is_target);
                }
            });
        }
        let mut adds = KindSums::default();
        self.scope.own = true;
        self.own_outcome(Term::ONE, &mut adds);
        self.scope.own = false;
        let (totals, _) = self.add_up(adds, self.scope.targets, None);
        totals
    }

    /// What becomes of one creature, if it is a target.
    fn own_outcome(&mut self, is_target: Term, adds: &mut KindSums) {
        let rule = self.rule;
        let ruling = self.ruling(&rule.each_outcomes);
        let asked = self.asked(&ruling, 1);
        let mut left = Term::ONE;
        let mut take = |asked| {
            let asked = self.graph.and(is_target, asked);
            self.take(asked, &mut left)
        };
        let mut fate = BoundFate {
            destroyed: take(asked.destroyed),
            turned: take(asked.turned),
            spent: take(asked.spent),
        };
        let results: Vec<Term> = (asked.results.iter())
            .map(|&result| self.graph.and(is_target, result))
            .collect();
        if self.has_roster() {
            fate = self.leave_marks(&ruling, is_target, fate, &results);
        } else {
            self.ask_for_roster(&ruling);
            if !self.count_own_absence(&ruling) {
                self.layout.needed.rosters.insert(self.scope.kind);
            }
        }
        adds.set_fate(fate);
        adds.set(KindSum::Tried, is_target);
        for (at, result) in self.results_after(fate, &results).into_iter().enumerate() {
            adds.set(KindSum::Result(at), result);
        }
        if self.view.outcomes {
            self.count_own_outcomes(&ruling, is_target, adds);
        }
    }

    /// Keeps what the outcome does to a creature of a roster, and gives its fate after the damage.
    /// Every formula is read before anything changes.
    fn leave_marks(
        &mut self,
        ruling: &Ruling<'r>,
        is_target: Term,
        fate: BoundFate,
        results: &[Term],
    ) -> BoundFate {
        let changes = self.own_changes(ruling, is_target);
        let damage = self.pick(ruling, |binder, case| binder.blow(case.outcome));
        let mut stopped = Term::ZERO;
        for (result, has_it) in self
            .rule
            .named_results()
            .zip(self.results_after(fate, results))
        {
            if result.stops {
                stopped = self.graph.or(stopped, has_it);
            }
        }
        self.hold(ruling, fate.turned, stopped);
        for (counter, next) in changes {
            self.remember(counter, next);
        }
        let damage = self.graph.and(is_target, damage);
        let is_slain = self.wound(damage);
        let fate = BoundFate {
            destroyed: self.graph.or(fate.destroyed, is_slain),
            turned: self.graph.choose(is_slain, Term::ZERO, fate.turned),
            spent: self.graph.choose(is_slain, Term::ZERO, fate.spent),
        };
        self.befall(fate);
        fate
    }

    /// Most results pass a removed creature by.
    fn results_after(&mut self, fate: BoundFate, results: &[Term]) -> Vec<Term> {
        let mut after = Vec::new();
        for (result, &asked) in self.rule.named_results().zip(results) {
            if result.even_if_removed || asked == Term::ZERO {
                after.push(asked);
            } else {
                let removed = self.graph.sum([fate.destroyed, fate.turned]);
                let stands = self.graph.op(Op::Subtract, Term::ONE, removed);
                after.push(self.graph.op(Op::Min, asked, stands));
            }
        }
        after
    }

    fn count_own_outcomes(&mut self, ruling: &Ruling<'r>, is_target: Term, adds: &mut KindSums) {
        let mut is_counted = is_target;
        if self.view.first_creature {
            let is_first = self.is_among_first(KindSum::Tried, Term::ONE);
            is_counted = self.graph.and(is_target, is_first);
        }
        for place in 0..self.rule.each_outcomes.len() {
            let holds = self.holds(ruling, place);
            adds.set(KindSum::Outcome(place), self.graph.and(is_counted, holds));
        }
    }

    /// The totals over so many creatures of the present kind, and its roster as any pass leaves it.
    pub(super) fn add_up(
        &mut self,
        KindSums(mut adds): KindSums,
        times: Term,
        pass: Option<Pass>,
    ) -> (KindSums, Term) {
        adds.retain(|&sum, _| !sum.only_ranks() || self.layout.is_read(sum));
        let places: Vec<usize> = adds.keys().map(|&sum| self.layout.sum(sum)).collect();
        let mut terms = vec![Term::ZERO; self.layout.sums()];
        for (&place, &add) in places.iter().zip(adds.values()) {
            terms[place] = add;
        }
        let totals = self.graph.each(Each {
            kind: self.scope.kind,
            times,
            adds: terms,
            pass,
        });
        for (add, place) in adds.values_mut().zip(places) {
            *add = totals.sums[place];
        }
        (KindSums(adds), totals.roster)
    }
}
