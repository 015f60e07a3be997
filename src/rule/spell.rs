//! A rule in its own words: its prose and formulas, with the inputs in force filled in.

use super::bind::Binder;
use super::language::{GIVEN, Type};
use super::{Foe, Outcome, Prose, Role, Rule, Setting, Situation};
use crate::creature::HitDice;
use crate::dice::{Expr, Operator, Shape};
use crate::number::Number;

/// Past this many names spelled out in one text, the rest stay names.
const MOST_EXPANSIONS: usize = 12;

pub struct Speller<'r, 's> {
    rule: &'r Rule,
    binder: Binder<'r, 's>,
    expansions: usize,
}

impl Rule {
    /// Spells things out for any level and creature. Inputs that `vary` keep their names.
    pub(crate) fn spell<'r, T>(
        &'r self,
        settings: &[(&str, &Setting)],
        vary: &[&str],
        with: impl FnOnce(&mut Speller<'r, '_>) -> T,
    ) -> T {
        let hit_dice = HitDice {
            hd: Number::ONE,
            specials: 0,
        };
        let anyone = Foe {
            name: None,
            hit_dice,
            turn: None,
            count: 1,
            traits: &[],
        };
        let situation = Situation {
            foes: vec![anyone],
            settings: settings.into(),
            ..Default::default()
        };
        let given = GIVEN
            .iter()
            .map(|given| given.name)
            .filter(|name| !self.definitions.contains_key(*name));
        let is_set = |name: &str| settings.iter().any(|(set, _)| *set == name);
        let creatures = self
            .inputs()
            .filter(|(name, it)| it.creature && !it.fixed && !is_set(name));
        let open: Vec<&str> = given
            .chain(creatures.map(|(name, _)| name))
            .chain(["turn"])
            .chain(vary.iter().copied())
            .collect();
        with(&mut Speller {
            rule: self,
            binder: Binder::new(self, &situation, &open),
            expansions: 0,
        })
    }

    /// A value in one cell, unless dice or the course of the encounter bear on it.
    pub(crate) fn fixed_value(&self, formula: &Expr, situation: &Situation) -> Option<Setting> {
        Binder::new(self, situation, &["attempt", "targets", "fallen", "paid"]).constant(formula)
    }
}

impl<'r> Speller<'r, '_> {
    pub fn prose(&mut self, prose: &Prose) -> String {
        prose.blanks().fold(prose.text.clone(), |text, name| {
            text.replace(&format!("{{{name}}}"), &self.name(name))
        })
    }

    /// What the rule says about a value, or else its formula.
    pub fn about(&mut self, name: &str) -> String {
        match self
            .rule
            .definitions
            .get(name)
            .and_then(|it| it.about.as_ref())
        {
            Some(about) => self.prose(about),
            None => self.name(name),
        }
    }

    /// How many creatures an outcome's amount is.
    pub fn amount(&mut self, formula: &'r Expr) -> String {
        self.expansions = 0;
        match self.settle(formula) {
            Expr {
                shape: Shape::Name(name),
                ..
            } => self.about(name),
            formula => self.formula(formula, 0),
        }
    }

    /// A formula with its names left as they are, where they are not constants.
    pub fn briefly(&mut self, formula: &'r Expr) -> String {
        self.expansions = MOST_EXPANSIONS;
        self.formula(formula, 0)
    }

    pub fn outcomes(&mut self) -> Vec<&'r Outcome> {
        let all = self.rule.each_outcomes.iter().chain(&self.rule.outcomes);
        all.filter(|outcome| outcome.when.as_ref().is_none_or(|when| self.may_hold(when)))
            .collect()
    }

    pub fn attempts(&mut self) -> Option<String> {
        self.rule
            .encounter
            .attempts
            .as_ref()
            .map(|formula| self.amount(formula))
    }

    /// The readings in force.
    pub fn readings(&mut self) -> Vec<String> {
        let readings = self
            .rule
            .readings
            .values()
            .filter(|reading| !reading.text.text.is_empty());
        let in_force: Vec<_> = readings
            .filter(|it| it.when.as_ref().is_none_or(|when| self.may_hold(when)))
            .collect();
        in_force
            .into_iter()
            .map(|reading| self.prose(&reading.text))
            .collect()
    }

    pub fn may_hold(&mut self, condition: &'r Expr) -> bool {
        self.binder.constant(condition) != Some(Setting::Number(Number::ZERO))
    }

    fn name(&mut self, name: &str) -> String {
        self.expansions = 0;
        let Some(definition) = self.rule.definitions.get(name) else {
            return name.into();
        };
        match (
            self.binder.named_constant(name, &definition.place),
            &definition.role,
        ) {
            (Some(Setting::Number(it)), _) if definition.value_type == Type::Truth => {
                (it != Number::ZERO).to_string()
            }
            (Some(constant), _) => signed(&constant),
            (None, Role::Value { formula, .. }) => self.formula(formula, 0),
            (None, _) => name.into(),
        }
    }

    /// The branch that an `if` is sure to take.
    fn settle(&mut self, formula: &'r Expr) -> &'r Expr {
        if let Shape::Call(name, parts) = &formula.shape
            && name.eq_ignore_ascii_case("if")
            && let [condition, yes, no] = &parts[..]
            && let Some(truth) = self.binder.constant(condition)
        {
            return self.settle(if truth == Setting::Number(Number::ZERO) {
                no
            } else {
                yes
            });
        }
        formula
    }

    /// In brackets if it is looser than `tightness`.
    fn formula(&mut self, formula: &'r Expr, tightness: u8) -> String {
        let formula = self.settle(formula);
        if let Some(constant) = self.binder.constant(formula) {
            let text = signed(&constant);
            return if tightness > 0 && text.contains(['−', '/']) {
                format!("({text})")
            } else {
                text
            };
        }
        let inner = formula.tightness() + 1;
        let text = match &formula.shape {
            Shape::Name(name) => match self.rule.definitions.get(name).map(|it| &it.role) {
                Some(Role::Value { formula, .. })
                    if name != "turn" && self.expansions < MOST_EXPANSIONS =>
                {
                    self.expansions += 1;
                    return self.formula(formula, tightness);
                }
                _ => name.clone(),
            },
            Shape::Negate(part) => format!("−{}", self.formula(part, inner)),
            Shape::Not(part) => format!("not {}", self.formula(part, inner)),
            Shape::Chain(first, rest) => {
                let is_idle = |speller: &mut Self, (operator, part): &'r (Operator, Expr)| {
                    let idle = i64::from(matches!(
                        operator,
                        Operator::Multiply | Operator::Divide | Operator::And
                    ));
                    speller.binder.constant(part) == Some(Setting::Number(idle.into()))
                };
                let rest: Vec<_> = rest.iter().filter(|link| !is_idle(self, link)).collect();
                if rest.is_empty() {
                    return self.formula(first, tightness);
                }
                rest.into_iter()
                    .fold(self.formula(first, inner - 1), |text, (operator, part)| {
                        let loosest = if *operator == Operator::Add {
                            inner - 1
                        } else {
                            inner
                        };
                        format!(
                            "{text} {} {}",
                            operator.symbol(),
                            self.formula(part, loosest)
                        )
                    })
            }
            Shape::Compare(left, comparison, right) => {
                format!(
                    "{} {} {}",
                    self.formula(left, inner),
                    comparison.symbol(),
                    self.formula(right, inner)
                )
            }
            Shape::Call(name, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.formula(part, 0)).collect();
                format!("{name}({})", parts.join(", "))
            }
            Shape::Dice(dice) => {
                let mut part = |formula| match self.formula(formula, 0) {
                    text if text.parse::<u32>().is_ok() => text,
                    text => format!("({text})"),
                };
                let handful = format!(
                    "{}d{}{}",
                    part(&dice.count),
                    part(&dice.sides),
                    if dice.explodes { "!" } else { "" }
                );
                dice.keep.iter().fold(handful, |text, (which, kept)| {
                    text + which.symbol() + &part(kept)
                })
            }
            Shape::Number(_) | Shape::Truth(_) | Shape::Word(_) => formula.place.text().into(),
        };
        if formula.tightness() < tightness {
            format!("({text})")
        } else {
            text
        }
    }
}

fn signed(constant: &Setting) -> String {
    match constant {
        Setting::Number(number) => number.to_string().replace('-', "−"),
        other => other.to_string(),
    }
}
