//! Hit points, and the damage that takes them.
//!
//! They are rolled once, but only when they are first needed. Until then like creatures stay
//! alike, which is what lets the exact engine take them together.

use super::layout::Memory;
use super::roster::FightStanding;
use super::throw::{Occasion, Purpose};
use super::{Binder, Kind, Situation};
use crate::creature::HitPoints;
use crate::encounter::{Op, Range, Term};
use crate::error::{Error, Result};
use crate::rule::language::HIT_POINTS;
use crate::rule::{Outcome, Rule};
use crate::text::thousands;

/// Of hit points, and of the damage of one blow.
const MOST_POINTS: i64 = 1_000_000;
/// Of a creature's dice of one size, and of their sides.
const MOST_DICE: i64 = 10_000;

/// A creature's hit points as they stand.
struct Health {
    /// 0 if they are still to be rolled.
    stored: Term,
    left: Term,
    most: i64,
}

impl Kind {
    /// From what its roster remembers: the hit points that are known, of those not out for good.
    pub fn hit_points(&self, remembered: &[i64]) -> Vec<i64> {
        let place = |wanted| self.memories.iter().position(|&memory| memory == wanted);
        let Some((left, standing)) = place(Memory::HitPoints).zip(place(Memory::Standing)) else {
            return Vec::new();
        };
        let creatures = remembered.chunks(self.memories.len());
        creatures
            .filter(|creature| {
                creature[left] > 0 && creature[standing] != FightStanding::Gone as i64
            })
            .map(|creature| creature[left])
            .collect()
    }
}

impl Rule {
    /// The hit points of one of a situation's foes, unless a formula of the rule's decides them.
    pub(crate) fn hit_points(&self, situation: &Situation, foe: usize) -> Option<HitPoints> {
        let mut binder = Binder::new(self, situation, &[]);
        binder.enter(foe);
        binder.plain_hit_points().ok()?
    }
}

impl<'r> Binder<'r, '_> {
    pub(super) fn damage(&mut self, outcome: &'r Outcome) -> Term {
        let Some(formula) = &outcome.damage else {
            return Term::ZERO;
        };
        let damage = self.whole(formula);
        let damage = self.within(damage, Range::new(0, i64::MAX), || {
            let error = formula.span.error("the damage comes out negative");
            error.help("write `max(0, …)` around it")
        });
        self.graph.capped(damage, MOST_POINTS)
    }

    /// The damage, up to all that a creature of the present kind can have. Heavier blows are alike.
    pub(super) fn blow(&mut self, outcome: &'r Outcome) -> Term {
        let damage = self.damage(outcome);
        if damage == Term::ZERO {
            return damage;
        }
        match self.plain_hit_points() {
            Ok(Some(points)) => self.graph.capped(damage, points.most().max(1)),
            _ => damage,
        }
    }

    /// Takes hit points from the present creature, and gives whether that destroys it.
    pub(super) fn wound(&mut self, damage: Term) -> Term {
        if damage == Term::ZERO {
            return damage;
        }
        let is_unhurt = self.graph.is_none(damage);
        let health = self.health();
        let left = self.graph.op(Op::Subtract, health.left, damage);
        let left = self.graph.op(Op::Max, left, Term::ZERO);
        let stored = self.graph.choose(is_unhurt, health.stored, left);
        self.remember(Memory::HitPoints, stored);
        if self.layout.provided.wounds {
            let before = self.wounds();
            let wounds = self.graph.op(Op::Add, before, damage);
            let wounds = self.graph.op(Op::Min, wounds, Term::Const(health.most));
            self.remember(Memory::Wounds, wounds);
        }
        let has_none = self.graph.is_none(left);
        self.graph.choose(is_unhurt, Term::ZERO, has_none)
    }

    /// For a formula, which settles them even if no damage follows.
    pub(super) fn hit_points_left(&mut self) -> Term {
        let is_there = self.stands_at_most(FightStanding::Away);
        let health = self.health();
        let left = self.graph.choose(is_there, health.left, health.stored);
        self.remember(Memory::HitPoints, left);
        left
    }

    pub(super) fn wounds(&mut self) -> Term {
        self.layout.needed.wounds = true;
        let most = self.most_hit_points();
        self.recall(Memory::Wounds, Range::new(0, most))
    }

    fn health(&mut self) -> Health {
        let most = self.most_hit_points();
        let stored = self.recall(Memory::HitPoints, Range::new(0, most));
        let is_unrolled = self.graph.is_none(stored);
        let rolled = self.full_hit_points();
        Health {
            stored,
            left: self.graph.choose(is_unrolled, rolled, stored),
            most,
        }
    }

    /// It rolls no dice where it can, since a roll is skipped only for reasons that come before it.
    fn most_hit_points(&mut self) -> i64 {
        match self.plain_hit_points() {
            Ok(Some(points)) => points.most().max(1),
            _ => {
                let rolled = self.full_hit_points();
                self.graph.range(rolled).most
            }
        }
    }

    fn full_hit_points(&mut self) -> Term {
        let formula = &self.rule.encounter.hit_points;
        let points = self.apart(Occasion::Start, |binder| {
            match (binder.plain_hit_points(), formula) {
                (Err(error), _) => binder.fault(error),
                (Ok(Some(points)), _) => binder.roll_hit_points(points),
                (Ok(None), formula) => {
                    let formula = formula.as_ref().expect("they come from somewhere");
                    let outer = std::mem::replace(&mut binder.scope.within, "hit points");
                    let allowed = Range::new(-MOST_POINTS, MOST_POINTS);
                    let points = binder.whole_within(formula, allowed, "the number of hit points");
                    binder.scope.within = outer;
                    points
                }
            }
        });
        if self.graph.range(points).least >= 1 {
            return points;
        }
        self.graph.op(Op::Max, points, Term::ONE)
    }

    fn roll_hit_points(&mut self, points: HitPoints) -> Term {
        let mut parts = vec![Term::Const(points.plus)];
        for (at, dice) in points.dice().enumerate() {
            let sides = Term::Const(dice.sides);
            parts.push(self.throw(Purpose::HitPoints(at), "hit points", dice.count, sides));
        }
        self.graph.sum(parts)
    }

    /// Those that the creature is given, or else its Hit Dice's. `None` if the rule's formula decides.
    fn plain_hit_points(&mut self) -> Result<Option<HitPoints>> {
        let given = match self.rule.input(HIT_POINTS).filter(|input| input.takes_dice) {
            Some(input) if input.fixed => input.plain_default(),
            Some(input) => self.chosen(HIT_POINTS, input)?,
            None => None,
        };
        let points = match given {
            Some(setting) => HitPoints::parse(&setting.exactly())?,
            None if self.rule.encounter.hit_points.is_some() => return Ok(None),
            None => {
                let foe = self.foe(self.scope.kind);
                let hit_dice = self.hit_dice_of(self.scope.kind).ok_or_else(|| {
                    let name = foe.name.unwrap_or_default();
                    Error::new(format!(
                        "this needs hit points, and {name} has neither those nor Hit Dice"
                    ))
                })?;
                hit_dice.hit_points()
            }
        };
        let mut dice = points.dice();
        if points.most() > MOST_POINTS || dice.any(|dice| dice.count.max(dice.sides) > MOST_DICE) {
            return Err(Error::new(format!(
                "{points} hit points pass the limit of {} points, from up to {} dice",
                thousands(MOST_POINTS),
                thousands(MOST_DICE)
            )));
        }
        Ok(Some(points))
    }
}
