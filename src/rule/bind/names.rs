//! What each name stands for in this cell.

use super::attempt::{COUNTER, TRIED};
use super::{Binder, Fraction, Value};
use crate::dice::Expr;
use crate::encounter::{MOST_ATTEMPTS, Node, Op, Range, Term, Var};
use crate::error::{Error, Place, Result};
use crate::number::Number;
use crate::rule::language::{Given, given};
use crate::rule::{Input, Role, Setting};
use crate::text::same_name;

impl<'r, 's> Binder<'r, 's> {
    pub(super) fn named(&mut self, name: &str, at: &Place) -> Value {
        if self.open.contains(&name) {
            return self.fault(Error::new("left open")).into();
        }
        let Some((index, name, definition)) = self.rule.definitions.get_full(name) else {
            let given = given(name).expect("a validated name").given;
            return Value::Number(self.given(given, at));
        };
        if let Some(value) = self.scope.values[index] {
            return value;
        }
        let own = matches!(definition.role, Role::Value { own: true, .. });
        let outer = (self.scope.own, self.scope.within);
        (self.scope.own, self.scope.within) = (own, name);
        let value = match (&definition.role, self.foe(self.scope.kind).turn) {
            (Role::Value { .. }, Some(turn)) if name == "turn" => {
                Value::Number(self.admit(turn, at))
            }
            (Role::Value { formula, .. }, _) => self.value(formula),
            (Role::Input(input), _) => self.input(index, name, input),
            (Role::Counter { start }, _) => self.counter(index, start).into(),
            (Role::Table(_) | Role::Result, _) => unreachable!("the check refuses these as values"),
        };
        (self.scope.own, self.scope.within) = outer;
        self.scope.values[index] = Some(value);
        value
    }

    pub(super) fn named_number(&mut self, name: &str, at: &Place) -> Fraction {
        let value = self.named(name, at);
        self.as_number(value, at)
    }

    pub(super) fn turn(&mut self) -> Result<Number> {
        let place = &self.rule.definitions["turn"].place;
        let turn = self.named_number("turn", place);
        self.settled(turn, place)
    }

    pub(super) fn setting(&self, name: &str) -> Option<&'s Setting> {
        let mut settings = self.situation.settings.iter();
        settings
            .find(|(known, _)| *known == name)
            .map(|(_, setting)| *setting)
    }

    fn input(&mut self, index: usize, name: &str, input: &'r Input) -> Value {
        let at = &input.default.place;
        match self.chosen(name, input) {
            Ok(Some(Setting::Number(number))) => Value::Number(self.admit(number, at)),
            Ok(Some(Setting::Truth(truth))) => Term::Const(truth.into()).into(),
            Ok(Some(Setting::Word(word))) => self.word(&word),
            Ok(None) => {
                self.scope
                    .guessed
                    .extend(input.note.as_ref().map(|_| index));
                self.value(&input.default)
            }
            Err(error) => self.fault(error).into(),
        }
    }

    /// What the user, the bestiary or the creature's name makes of an input, in that order.
    fn chosen(&self, name: &str, input: &Input) -> Result<Option<Setting>> {
        if input.fixed {
            return Ok(None);
        }
        if let Some(setting) = self.setting(name) {
            return Ok(Some(setting.clone()));
        }
        if !input.creature {
            return Ok(None);
        }
        let foe = self.foe(self.scope.kind);
        if let Some((_, text)) = foe.traits.iter().find(|(known, _)| known == name) {
            return self.rule.setting(name, text).map(Some);
        }
        let row = |creature| {
            self.rule
                .choices(input)
                .into_iter()
                .find(|row| same_name(&row.to_string(), creature))
        };
        Ok(input.row_of.as_ref().and(foe.name).and_then(row))
    }

    pub(super) fn counter(&mut self, index: usize, start: &'r Expr) -> Term {
        match self.changing.iter().position(|&it| it == index) {
            Some(at) => self.read(Var::Slot(self.order.len() + at), COUNTER),
            None if self.open.is_empty() => self.whole(start),
            None => self.fault(Error::new("left open")),
        }
    }

    pub(super) fn fresh(&mut self, kind: usize) -> Term {
        // A lone kind has no attempt made on it once it is gone.
        let least = i64::from(self.order.len() == 1);
        self.read(Var::Slot(kind), Range::new(least, self.foe(kind).count))
    }

    pub(super) fn spent(&mut self, kind: usize) -> Term {
        let mut outcomes = self.rule.outcomes.iter().chain(&self.rule.each_outcomes);
        if !outcomes.any(|outcome| outcome.sets.contains_key("spent")) {
            return Term::ZERO;
        }
        self.reads_spent = true;
        let slot = self.order.len() + self.changing.len() + kind;
        self.read(Var::Slot(slot), Range::new(0, self.foe(kind).count))
    }

    fn remaining(&mut self, kind: usize) -> Term {
        let parts = [self.fresh(kind), self.spent(kind)];
        self.graph.sum(parts)
    }

    fn read(&mut self, var: Var, range: Range) -> Term {
        self.graph.add(Node::Read(var, range))
    }

    fn given(&mut self, given: Given, at: &Place) -> Fraction {
        let (kind, foe) = (self.scope.kind, self.foe(self.scope.kind));
        Fraction::whole(match given {
            Given::Level => Term::Const(self.situation.level),
            Given::Hd => return self.admit(foe.hit_dice.hd, at),
            Given::Specials => Term::Const(foe.hit_dice.specials),
            Given::Count => Term::Const(foe.count),
            Given::Attempt => self.read(Var::Attempt, Range::new(1, MOST_ATTEMPTS)),
            Given::Remaining => self.remaining(kind),
            Given::Fresh => self.fresh(kind),
            Given::Targets => self.scope.targets,
            Given::HighestHd => return self.extreme_hd(true, at),
            Given::LowestHd => return self.extreme_hd(false, at),
            Given::TotalHd => {
                let kinds = (0..self.order.len())
                    .map(|kind| (self.remaining(kind), self.foe(kind).hit_dice.hd));
                let kinds = kinds.collect();
                return self.weighed(kinds, at);
            }
            Given::Fallen => {
                let fallen = self.fallen_so_far();
                self.graph.sum(fallen.into_iter().map(|(count, _)| count))
            }
            Given::Paid => {
                let fallen = self.fallen_so_far();
                return self.weighed(fallen, at);
            }
            Given::Position => {
                self.scope.reads_position = true;
                let tried = self.so_far(TRIED);
                self.graph.op(Op::Add, tried, Term::ONE)
            }
        })
    }

    fn so_far(&mut self, sum: usize) -> Term {
        self.read(
            Var::SoFar(sum),
            Range::new(0, self.foe(self.scope.kind).count),
        )
    }

    fn fallen_so_far(&mut self) -> Vec<(Term, Number)> {
        let mut fallen = self.fallen.clone();
        if self.scope.own {
            let removed = [0, 1].map(|sum| self.so_far(sum));
            fallen.push((self.graph.sum(removed), self.scope.cost));
        }
        fallen
    }

    fn weighed(&mut self, counts: Vec<(Term, Number)>, at: &Place) -> Fraction {
        counts
            .into_iter()
            .fold(Number::ZERO.into(), |sum, (count, weight)| {
                let weight = self.admit(weight, at);
                let part = self.multiply(Fraction::whole(count), weight, at);
                self.combine(Op::Add, sum, part, at)
            })
    }

    /// The highest or the lowest HD among those that remain.
    fn extreme_hd(&mut self, highest: bool, at: &Place) -> Fraction {
        let mut kinds: Vec<_> = (0..self.order.len())
            .map(|kind| (self.foe(kind).hit_dice.hd, kind))
            .collect();
        kinds.sort_by_key(|&(hd, _)| if highest { hd } else { -hd });
        let first = self.admit(kinds[0].0, at);
        kinds[1..].iter().fold(first, |rest, &(hd, kind)| {
            let (remaining, hd) = (self.remaining(kind), self.admit(hd, at));
            let gone = self.graph.op(Op::AtMost, remaining, Term::ZERO);
            self.choose_number(gone, rest, hd, at)
        })
    }
}
