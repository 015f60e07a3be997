//! How many creatures of each kind an attempt targets, and which.

use super::layout::KindSum;
use super::roster::FightStanding;
use super::sums::KindSums;
use super::throw::Purpose;
use super::{Binder, Fraction};
use crate::dice::Expr;
use crate::encounter::{Op, Term};
use crate::error::Result;
use crate::number::Number;

/// What a story calls the dice that pick targets.
const PICKING: &str = "picking targets";

impl<'r> Binder<'r, '_> {
    /// Whether the kind has a fresh creature.
    pub(super) fn is_present(&mut self, kind: usize) -> Term {
        let fresh = self.fresh(kind);
        if self.graph.range(fresh).least > 0 {
            return Term::ONE;
        }
        self.graph.is_some(fresh)
    }

    /// The targets of the present kind, should it be faced and nothing be shared among kinds.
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
        let terms = &self.rule.encounter;
        let mut limits = terms.targets.iter().chain(&terms.total_targets);
        terms.budget.is_none()
            && limits.all(|formula| {
                let wanted = self.amount(formula);
                self.graph.range(wanted).least > 0
            })
    }

    /// Each kind's targets, if the rule has a number of them or a budget to share out.
    pub(super) fn shares(&mut self) -> Result<Option<Vec<Term>>> {
        let terms = &self.rule.encounter;
        if terms.total_targets.is_none() && terms.budget.is_none() {
            return Ok(None);
        }
        let mut shares = Vec::new();
        for kind in self.kinds() {
            self.enter(kind);
            shares.push(self.wanted_targets());
        }
        if let Some(formula) = &terms.total_targets {
            self.share_total(formula, &mut shares);
        }
        if let Some(formula) = &terms.budget {
            self.share_budget(formula, &mut shares)?;
        }
        Ok(Some(shares))
    }

    fn share_total(&mut self, formula: &'r Expr, shares: &mut [Term]) {
        self.scope.within = "total_targets";
        let mut left = self.amount(formula);
        for kind in self.kinds() {
            self.enter(kind);
            if self.rule.encounter.at_random.is_some() && kind + 1 < shares.len() {
                let picked = self.picked_of_kind(left, &shares[kind..]);
                shares[kind] = self.graph.op(Op::Min, picked, shares[kind]);
            } else {
                shares[kind] = self.graph.op(Op::Min, left, shares[kind]);
            }
            let unshared = self.graph.op(Op::Subtract, left, shares[kind]);
            left = self.graph.op(Op::Max, unshared, Term::ZERO);
        }
    }

    /// Draws `picks` creatures from these kinds one at a time, and counts those of the first.
    fn picked_of_kind(&mut self, picks: Term, fresh: &[Term]) -> Term {
        let everyone = self.graph.sum(fresh.iter().copied());
        let picks = self.graph.op(Op::Min, picks, everyone);
        let most = self.graph.range(picks).most;
        self.scope.own = true;
        let drawn = self.so_far_up_to(KindSum::Fresh, most);
        let found = self.so_far_up_to(KindSum::Tried, most);
        let undrawn = self.graph.op(Op::Subtract, everyone, drawn);
        let unfound = self.graph.op(Op::Subtract, fresh[0], found);
        let mut adds = KindSums::default();
        adds.set(KindSum::Fresh, Term::ONE);
        adds.set(
            KindSum::Tried,
            self.by_chance(Purpose::PickingKind, unfound, undrawn),
        );
        self.scope.own = false;
        let (totals, _) = self.add_up(adds, picks, None);
        totals.get(KindSum::Tried)
    }

    /// True in so many `ways` out of `all`.
    fn by_chance(&mut self, purpose: Purpose, ways: Term, all: Term) -> Term {
        let sides = self.graph.op(Op::Max, all, Term::ONE);
        let die = self.throw(purpose, PICKING, 1, sides);
        self.graph.op(Op::AtMost, die, ways)
    }

    /// Pays for creatures in order, and stops at the first that is too dear.
    fn share_budget(&mut self, formula: &'r Expr, shares: &mut [Term]) -> Result<()> {
        let at = &formula.span;
        let mut left = Fraction::whole(Term::ZERO);
        let mut goes_on = Term::ONE;
        for kind in self.kinds() {
            self.enter(kind);
            if kind == 0 || !self.rule.encounter.all_kinds {
                self.scope.within = "budget";
                left = self.number(formula);
                goes_on = Term::ONE;
            }
            let cost = self.cost()?;
            if cost < Number::ZERO {
                return Err(at.error("a budget cannot pay a `cost` that is negative"));
            }
            let wanted = shares[kind];
            let price = self.admit(cost, at);
            if cost > Number::ZERO {
                let affordable = self.divide(left, price, at);
                let affordable = self.floor(affordable);
                let affordable = self.graph.op(Op::Max, affordable, Term::ZERO);
                shares[kind] = self.graph.op(Op::Min, affordable, wanted);
            }
            shares[kind] = self.graph.and(goes_on, shares[kind]);
            let all_paid_for = self.graph.op(Op::AtMost, wanted, shares[kind]);
            goes_on = self.graph.and(goes_on, all_paid_for);
            let charge = self.multiply(Fraction::whole(shares[kind]), price, at);
            left = self.combine(Op::Subtract, left, charge, at);
            self.charges.push((shares[kind], cost));
        }
        Ok(())
    }

    /// What one creature of the present kind costs.
    pub(super) fn cost(&mut self) -> Result<Number> {
        match &self.rule.encounter.cost {
            Some(cost) => self.steady(cost),
            None => Ok(Number::ONE),
        }
    }

    /// Whether the present creature of a roster is one of the targets.
    pub(super) fn is_target(&mut self, adds: &mut KindSums) -> Term {
        let is_fresh = self.stands_at_most(FightStanding::Fresh);
        if self.scope.targets_all {
            return self.graph.and(self.scope.faced, is_fresh);
        }
        let targets = self.scope.targets;
        adds.set(KindSum::Fresh, is_fresh);
        let is_picked = if self.rule.encounter.at_random.is_some() {
            // Every choice of targets is then as likely, in whatever order the creatures come.
            let count = self.foe(self.scope.kind).count;
            let seen = self.so_far_up_to(KindSum::Fresh, count);
            let picked = self.so_far_up_to(KindSum::Tried, count);
            let fresh = self.fresh(self.scope.kind);
            let unseen = self.graph.op(Op::Subtract, fresh, seen);
            let unpicked = self.graph.op(Op::Subtract, targets, picked);
            let is_wanted = self.graph.is_some(unpicked);
            let by_chance = self.by_chance(Purpose::PickingCreature, unpicked, unseen);
            self.graph.and(is_wanted, by_chance)
        } else {
            self.is_among_first(KindSum::Fresh, targets)
        };
        let is_target = self.graph.and(is_fresh, is_picked);
        adds.set(KindSum::Tried, is_target);
        is_target
    }

    /// Whether fewer than `amount` creatures before the present one have added to `sum`.
    pub(super) fn is_among_first(&mut self, sum: KindSum, amount: Term) -> Term {
        if amount == Term::ZERO {
            return amount;
        }
        let before = self.so_far(sum);
        let is_past = self.graph.op(Op::AtMost, amount, before);
        self.graph.not(is_past)
    }
}
