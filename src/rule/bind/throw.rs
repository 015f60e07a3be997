//! Which dice are one throw, and which are thrown apart.

use super::Binder;
use crate::dice::{Dice, Expr, ExprKind};
use crate::encounter::{Handful, Node, Roll, Term};
use crate::error::Span;

/// Dice that agree in all of this show the same faces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    purpose: Purpose,
    /// The kind that has them to itself, if one does.
    kind: Option<usize>,
    occasion: Occasion,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Written(*const Dice),
    /// Those in a table's cell: the key of the lookup, their count and their sides.
    Cell(*const Expr, i64, i64),
    /// By their place among the creature's dice.
    HitPoints(usize),
    PickingKind,
    PickingCreature,
}

/// When a creature's own dice are thrown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occasion {
    Start,
    Attempt,
    EndOfRound,
}

impl<'r> Binder<'r, '_> {
    pub(super) fn late_sites(&self) -> Vec<usize> {
        let sites = self.sites.keys().enumerate();
        let late = sites.filter(|(_, site)| site.occasion == Occasion::EndOfRound);
        late.map(|(number, _)| number).collect()
    }

    pub(super) fn where_written(&self) -> Vec<Option<Span>> {
        let span = |site: &Site| {
            let mut parts = self.rule.formulas().flat_map(Expr::walk);
            let dice = parts.find(|part| match (&part.kind, site.purpose) {
                (ExprKind::Dice(dice), Purpose::Written(written)) => std::ptr::eq(&**dice, written),
                (ExprKind::Lookup(_, keys), Purpose::Cell(key, ..)) => std::ptr::eq(&keys[0], key),
                _ => false,
            });
            dice.map(|dice| dice.span.clone())
        };
        self.sites
            .keys()
            .filter(|_| self.view.tells_dice)
            .map(span)
            .collect()
    }

    /// The number of the site at which these dice are thrown now.
    pub(super) fn site(&mut self, purpose: Purpose) -> usize {
        let scope = &self.scope;
        let site = Site {
            purpose,
            kind: (scope.each_kind && !scope.own).then_some(scope.kind),
            occasion: if scope.own {
                scope.occasion
            } else {
                Occasion::Attempt
            },
        };
        self.sites.insert_full(site, scope.within).0
    }

    /// The sum of some dice that no formula asks for. A story gives them this name.
    pub(super) fn throw(
        &mut self,
        purpose: Purpose,
        name: &'r str,
        count: i64,
        sides: Term,
    ) -> Term {
        let outer = std::mem::replace(&mut self.scope.within, name);
        let roll = Roll {
            site: self.site(purpose),
            in_pool: None,
            own: true,
            dice: Handful::plain(Term::Const(count), sides),
        };
        self.scope.within = outer;
        self.graph.add(Node::Roll(roll.into()))
    }

    /// Binds something for one creature, with dice that are not those of its part in the attempt.
    pub(super) fn apart<T>(&mut self, occasion: Occasion, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer_values = self.scope.values.clone();
        let outer_occasion = std::mem::replace(&mut self.scope.occasion, occasion);
        self.forget_own_values();
        let bound = bind(self);
        self.scope.occasion = outer_occasion;
        for (at, value) in outer_values.into_iter().enumerate() {
            if self.rule.definitions[at].role.is_own() {
                self.scope.values[at] = value;
            }
        }
        bound
    }

    /// Binds something of the attempt's, in the middle of the work for one creature.
    pub(super) fn for_everyone<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.own, false);
        let bound = bind(self);
        self.scope.own = outer;
        bound
    }

    pub(super) fn forget_own_values(&mut self) {
        for at in 0..self.scope.values.len() {
            if self.rule.definitions[at].role.is_own() {
                self.scope.values[at] = None;
            }
        }
    }
}
