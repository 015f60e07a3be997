//! The names that every rule has.

use super::layout::KindSum;
use super::{Binder, BoundValue, Fraction};
use crate::creature::{HitDice, is_near_name};
use crate::dice::{Expr, ExprKind, Function, Given};
use crate::encounter::{Op, Term};
use crate::error::Span;
use crate::number::Number;

impl Binder<'_, '_> {
    pub(super) fn given_unless_open(&mut self, given: Given, at: &Span) -> BoundValue {
        if self.open.contains(&given.name()) {
            return self.left_open().into();
        }
        BoundValue::Number(self.given(given, at))
    }

    fn given(&mut self, given: Given, at: &Span) -> Fraction {
        let kind = self.scope.kind;
        let foe = self.foe(kind);
        Fraction::whole(match given {
            Given::Level => Term::Const(self.situation.level),
            Given::Hd => return self.hd(kind, at),
            Given::Specials => match self.hit_dice(kind, at) {
                Ok(hit_dice) => Term::Const(hit_dice.specials),
                Err(fault) => fault,
            },
            Given::Count => Term::Const(foe.count),
            Given::Attempt => self.attempt_number(),
            Given::Remaining => self.remaining(kind),
            Given::Fresh => self.fresh(kind),
            Given::Targets => self.scope.targets,
            Given::HighestHd => return self.last_hd_by(|hd| hd, at),
            Given::LowestHd => return self.last_hd_by(|hd| -hd, at),
            Given::TotalHd => return self.total_hd(at),
            Given::Fallen => {
                let fallen = self.fallen_so_far();
                self.graph.sum(fallen.into_iter().map(|(count, _)| count))
            }
            Given::Paid => {
                let fallen = self.fallen_so_far();
                return self.weighed(fallen, at);
            }
            Given::Charged => return self.charged(at),
            Given::HpLeft => self.hit_points_left(),
            Given::Wounds => self.wounds(),
            Given::MaxHp => {
                let parts = [self.hit_points_left(), self.wounds()];
                self.graph.sum(parts)
            }
            Given::Position => {
                let tried = self.so_far(KindSum::Tried);
                self.graph.op(Op::Add, tried, Term::ONE)
            }
        })
    }

    /// `is('ghoul')`, which is left open under the function's name.
    pub(super) fn is_named(&mut self, wanted: &Expr) -> Term {
        if self.open.contains(&Function::Is.name()) {
            return self.left_open();
        }
        let ExprKind::Word(wanted) = &wanted.kind else {
            unreachable!("validated as a word");
        };
        let name = self.foe(self.scope.kind).name;
        Term::Const(name.is_some_and(|name| is_near_name(name, wanted)).into())
    }

    /// A fault, for a creature whose bestiary gives none.
    pub(super) fn hit_dice(&mut self, kind: usize, at: &Span) -> Result<HitDice, Term> {
        self.hit_dice_of(kind).ok_or_else(|| {
            let name = self.foe(kind).name.unwrap_or_default();
            self.fault(at.error(format!("this needs Hit Dice, and {name} has none")))
        })
    }

    fn hd(&mut self, kind: usize, at: &Span) -> Fraction {
        match self.hit_dice(kind, at) {
            Ok(hit_dice) => self.admit(hit_dice.hd, at),
            Err(fault) => Fraction::whole(fault),
        }
    }

    fn charged(&mut self, at: &Span) -> Fraction {
        if !self.open.is_empty() {
            return Fraction::whole(self.left_open());
        }
        let charges = if self.rule.encounter.all_kinds {
            self.charges.clone()
        } else {
            vec![self.charges[self.scope.kind]]
        };
        self.weighed(charges, at)
    }

    fn total_hd(&mut self, at: &Span) -> Fraction {
        let mut remaining = Vec::new();
        for kind in self.kinds() {
            match self.hit_dice(kind, at) {
                Ok(hit_dice) => remaining.push((self.remaining(kind), hit_dice.hd)),
                Err(fault) => return Fraction::whole(fault),
            }
        }
        self.weighed(remaining, at)
    }

    fn fallen_so_far(&mut self) -> Vec<(Term, Number)> {
        let mut fallen = self.fallen.clone();
        if self.scope.own {
            let removed = [
                self.so_far(KindSum::Destroyed),
                self.so_far(KindSum::Turned),
            ];
            fallen.push((self.graph.sum(removed), self.scope.cost));
        }
        fallen
    }

    /// The sum of each count times its weight.
    fn weighed(&mut self, counts: Vec<(Term, Number)>, at: &Span) -> Fraction {
        let mut sum = Number::ZERO.into();
        for (count, weight) in counts {
            let weight = self.admit(weight, at);
            let part = self.multiply(Fraction::whole(count), weight, at);
            sum = self.combine(Op::Add, sum, part, at);
        }
        sum
    }

    /// Among the creatures that remain, the Hit Dice that `rank` puts last.
    fn last_hd_by(&mut self, rank: fn(Number) -> Number, at: &Span) -> Fraction {
        let mut kinds: Vec<usize> = self.kinds().collect();
        kinds.sort_by_key(|&kind| self.hit_dice_of(kind).map(|size| rank(size.hd)));
        let mut last = self.hd(kinds[0], at);
        for &kind in &kinds[1..] {
            let remaining = self.remaining(kind);
            let hd = self.hd(kind, at);
            let is_gone = self.graph.is_none(remaining);
            last = self.choose_number(is_gone, last, hd, at);
        }
        last
    }
}
