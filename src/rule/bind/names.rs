//! What each of a rule's own names stands for in this cell.

use super::{Binder, BoundValue, Fraction};
use crate::dice::Expr;
use crate::encounter::{Op, Term};
use crate::error::{Result, Span};
use crate::number::Number;
use crate::rule::language::Apartness;
use crate::rule::{Basis, Definition, Input, Reason, Role, Setting};

impl<'r, 's> Binder<'r, 's> {
    pub(super) fn named(&mut self, name: &str, at: &Span) -> BoundValue {
        if self.open.contains(&name) {
            return self.left_open().into();
        }
        let found = self.rule.definitions.get_full(name);
        let (index, name, definition) = found.expect("a validated name");
        if let Some(value) = self.scope.values[index] {
            return value;
        }
        let value = self.within_definition(name, definition, |binder| {
            match (&definition.role, binder.foe(binder.scope.kind).turn) {
                (Role::Value { .. }, Some(turn)) if name == "turn" => {
                    BoundValue::Number(binder.admit(turn, at))
                }
                (Role::Value { formula, .. }, _) if definition.apart != Apartness::No => {
                    binder.pool_total(formula, definition.apart).into()
                }
                (Role::Value { formula, .. }, _) => binder.value(formula),
                (Role::Input(input), _) => binder.input(index, name, input),
                (Role::Counter { start }, _) => binder.counter(index, start).into(),
                (Role::OwnCounter { start }, _) => binder.own_counter(index, start).into(),
                (Role::Table(_) | Role::Result { .. }, _) => {
                    unreachable!("the check refuses these as values")
                }
            }
        });
        self.scope.values[index] = Some(value);
        value
    }

    /// Binds something of a definition's, whose dice are thrown as that says.
    pub(super) fn within_definition<T>(
        &mut self,
        name: &'r str,
        definition: &Definition,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let own = definition.role.is_own();
        let each_kind = definition.role.is_for_each_kind();
        let outer_each_kind = std::mem::replace(&mut self.scope.each_kind, each_kind);
        let outer_own = std::mem::replace(&mut self.scope.own, own);
        let outer_name = std::mem::replace(&mut self.scope.within, name);
        let bound = bind(self);
        self.scope.each_kind = outer_each_kind;
        self.scope.own = outer_own;
        self.scope.within = outer_name;
        bound
    }

    pub(super) fn named_number(&mut self, name: &str, at: &Span) -> Fraction {
        let value = self.named(name, at);
        self.as_number(value, at)
    }

    /// `None` if it would take Hit Dice that the creature does not have.
    pub(super) fn turn(&mut self) -> Result<Option<Number>> {
        let span = &self.rule.definitions["turn"].span;
        let turn = self.named_number("turn", span);
        match self.settled(turn, span) {
            Err(_) if self.hit_dice_of(self.scope.kind).is_none() => Ok(None),
            turn => turn.map(Some),
        }
    }

    pub(super) fn setting(&self, name: &str) -> Option<&'s Setting> {
        let mut settings = self.situation.settings.iter();
        settings
            .find(|(known, _)| *known == name)
            .map(|(_, setting)| *setting)
    }

    fn input(&mut self, index: usize, name: &str, input: &'r Input) -> BoundValue {
        let value = self.input_before_addition(index, name, input);
        let creature = self.foe(self.scope.kind).name;
        let Some(Setting::Number(added)) = creature.and_then(|name| input.plus_against(name))
        else {
            return value;
        };
        let at = &input.default.span;
        let (value, added) = (self.as_number(value, at), self.admit(*added, at));
        BoundValue::Number(self.combine(Op::Add, value, added, at))
    }

    fn input_before_addition(&mut self, index: usize, name: &str, input: &'r Input) -> BoundValue {
        let at = &input.default.span;
        let foe = self.foe(self.scope.kind);
        let given = match self.chosen(name, input) {
            Ok(given) => given,
            Err(error) => return self.fault(error).into(),
        };
        if let Some(special) = foe.name.and_then(|creature| input.against(creature)) {
            let special = self.rule.setting(name, &special.exactly());
            let special = special.expect("a validated value");
            if given.is_some() || input.fixed {
                self.rest_on(index, Reason::Name, &special);
            }
            return self.of_setting(special, at);
        }
        let is_creatures = input.creature && !input.fixed;
        if let Some(given) = given {
            if is_creatures && input.row_of.is_some() && self.setting(name).is_none() {
                self.rest_on(index, Reason::Column, &given);
            }
            return self.of_setting(given, at);
        }
        if is_creatures {
            let from = self.rule.derivation(input);
            if let Some(from) = from.filter(|from| self.has_all_for(from)) {
                return self.worked_out(index, Reason::OtherInputs, from);
            }
            if let Some((own, reason)) = self.rule.by_name_or_size(input, foe) {
                if reason == Reason::HitDice {
                    self.reads_hit_dice.set(true);
                }
                self.rest_on(index, reason, &own);
                return self.of_setting(own, at);
            }
        }
        if input.note.is_some() || is_creatures && foe.name.is_some() {
            match input.plain_default() {
                Some(plain) => self.rest_on(index, Reason::Default, &plain),
                None => return self.worked_out(index, Reason::Default, &input.default),
            }
        }
        self.value(&input.default)
    }

    fn of_setting(&mut self, setting: Setting, at: &Span) -> BoundValue {
        match setting {
            Setting::Number(number) => BoundValue::Number(self.admit(number, at)),
            Setting::Truth(truth) => Term::Const(truth.into()).into(),
            Setting::Word(word) => self.word(&word),
        }
    }

    fn worked_out(&mut self, input: usize, reason: Reason, formula: &'r Expr) -> BoundValue {
        let value = self.value(formula);
        if let Some(setting) = self.as_constant(value) {
            self.rest_on(input, reason, &setting);
        }
        value
    }

    fn rest_on(&mut self, input: usize, reason: Reason, value: &Setting) {
        self.scope.bases.push(Basis {
            foe: self.order[self.scope.kind],
            input,
            reason,
            value: Basis::shown(value),
        });
    }

    /// Whether every creature input in a formula has been given.
    fn has_all_for(&self, formula: &Expr) -> bool {
        self.rule.creature_inputs_in(formula).all(|name| {
            let input = self.rule.input(name).expect("it is an input");
            input.fixed || !matches!(self.chosen(name, input), Ok(None))
        })
    }

    /// What the user, or else a bestiary's column, gives for an input.
    pub(super) fn chosen(&self, name: &str, input: &Input) -> Result<Option<Setting>> {
        if input.fixed {
            return Ok(None);
        }
        if let Some(setting) = self.setting(name) {
            return Ok(Some(setting.clone()));
        }
        let mut traits = self.foe(self.scope.kind).traits.iter();
        let listed = traits.find(|(known, _)| input.creature && known == name);
        listed
            .map(|(_, text)| self.rule.setting(name, text))
            .transpose()
    }
}
