//! A formula that says what a figure should be in each cell.

use crate::dice::{self, ExprKind};
use crate::error::{Result, Span};
use crate::number::Number;
use crate::rule::bind::Binder;
use crate::rule::language::Type;
use crate::rule::{Definition, Input, Role, Rule, Setting, Situation, View};

/// The figure that the aim starts from.
const BASE: &str = "base";

pub struct Aim<'r> {
    /// It only works the formula out. It has an input for `base`, and for each of `borrowed`.
    alone: Rule,
    /// The rule that gives the cell's names their values.
    rule: &'r Rule,
    borrowed: Vec<String>,
    place: Span,
    /// Where it first reads `base`, if it does.
    pub base: Option<Span>,
}

impl Rule {
    /// An aim for this rule, whose inputs it may read.
    pub(crate) fn aim(&self, text: &str) -> Result<Aim<'_>> {
        let place = Span::whole("the aim", text);
        let formula = dice::parse(text, &place)?;
        if let Some(dice) = formula
            .walk()
            .find(|part| matches!(part.shape, ExprKind::Dice(_)))
        {
            return Err(dice.place.error("an aim is a figure, and rolls no dice"));
        }
        let base = (formula.walk())
            .find(|part| matches!(&part.shape, ExprKind::Name(name) if name == BASE))
            .map(|part| part.place.clone());
        let mut alone = Self::default();
        let mut add = |name: &str, default: Setting, one_of| {
            let input = Input {
                one_of,
                ..Input::new(default.formula(&place))
            };
            let definition = Definition::new(place.clone(), None, Role::Input(input));
            alone.definitions.insert(name.into(), definition);
        };
        add(BASE, Setting::Number(Number::ZERO), Vec::new());
        let mut borrowed = Vec::new();
        for (name, input) in self.inputs().filter(|(name, _)| *name != BASE) {
            let choices = self.choices(input);
            let default = match (choices.first(), self.definitions[name].value_type) {
                (Some(choice), _) => choice.clone(),
                (None, Type::Truth) => Setting::Truth(false),
                (None, _) => Setting::Number(Number::ZERO),
            };
            add(name, default, choices);
            if formula.names().any(|read| read == name) {
                borrowed.push(name.into());
            }
        }
        // The name that a formula by itself goes by.
        let definition = Definition::of_value(formula);
        alone.definitions.insert("roll".into(), definition);
        alone.validate()?;
        if alone.definitions["roll"].value_type != Type::Number {
            let error = place.error("an aim is a number, such as 50 or base + 10");
            return Err(error.help("to choose by level, write if(level <= 3, base + 10, base)"));
        }
        Ok(Aim {
            alone,
            rule: self,
            borrowed,
            place,
            base,
        })
    }
}

impl Aim<'_> {
    /// `turn` is the rule's Turn number in this cell.
    pub fn value(
        &self,
        situation: &Situation,
        turn: Option<Number>,
        base: Number,
    ) -> Result<Number> {
        let unfixed = || self.place.error("an aim must have one value in each cell");
        let mut settings = vec![(BASE, Setting::Number(base))];
        let mut binder = Binder::new(self.rule, situation, &[]);
        for name in &self.borrowed {
            let setting = binder.named_constant(name, &self.place);
            settings.push((name, setting.ok_or_else(unfixed)?));
        }
        let mut own = situation.clone();
        own.settings = (settings.iter())
            .map(|(name, setting)| (*name, setting))
            .collect();
        for foe in &mut own.foes {
            foe.turn = turn.or(foe.turn);
            foe.traits = &[];
        }
        let bound = self.alone.bind(&own, View::default())?;
        let value = bound.kinds[0].roll.expect("the formula is its roll");
        let encounter = &bound.encounter;
        let mut parts = [value.top, value.bottom].into_iter();
        match parts.find_map(|part| encounter.graph.fault(part)) {
            Some(fault) => Err(encounter.faults[fault].clone()),
            None => value.constant().ok_or_else(unfixed),
        }
    }
}
