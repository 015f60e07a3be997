//! A formula that says what a figure should be in each cell.

use crate::dice::{self, Expr, ExprKind, Operator, OwnName};
use crate::error::{Error, Result, Span};
use crate::number::{self, Number};
use crate::phrase::{control, phrase};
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
    span: Span,
    /// Where it first reads `base`, if it does.
    base: Option<Span>,
    has_percent_sign: bool,
}

impl Rule {
    /// An aim for this rule, whose inputs it may read. `to` names what gives `base`, and an aim
    /// with a sign in front, such as `+10`, is so much more than that.
    pub(crate) fn aim(&self, text: &str, to: Option<&str>, is_chance: bool) -> Result<Aim<'_>> {
        let text = text.trim();
        let number = number::parse(&text.trim_end_matches('%').replace(' ', ""));
        let formula = match number {
            Some(_) if is_chance => text.trim_end_matches('%').trim_end(),
            _ => text,
        };
        let mut aim = self.aim_of(formula)?;
        aim.has_percent_sign = formula != text;
        let unsigned = formula.strip_prefix(['+', '-', '−', '–']).map(str::trim);
        match (&aim.base, to, unsigned) {
            (Some(_), Some(_), _) => Ok(aim),
            (Some(span), None, _) => {
                let error = span.error("there is no rule for `base` to be the chance of");
                Err(error.help(phrase!["name one, as with ", control("to").set_to("d20")]))
            }
            (None, Some(_), Some(_)) => {
                let size = number.map_or(0.0, |number| number::to_f64(number).abs());
                if is_chance && !aim.has_percent_sign && size > 0.0 && size < 1.0 {
                    return Err(share_for_percent(text));
                }
                self.aim_of(&format!("base {formula}"))
            }
            (None, Some(to), None) => {
                let cause = format!("the aim `{text}` does not start from {to}");
                Err(Error::new(cause).help(phrase![
                    format!("write `base + {formula}` for so much more than {to}, or leave out "),
                    control("to"),
                    format!(" to aim at {text} itself")
                ]))
            }
            (None, None, Some(flat)) if number.is_some() || formula.starts_with('+') => {
                let cause = format!("the aim `{text}` is a change, but there is no rule to change");
                Err(Error::new(cause).help(phrase![
                    "name one, as with ",
                    control("to").set_to("d20"),
                    format!(", or write `{flat}` to aim at {flat} itself")
                ]))
            }
            (None, None, _) => Ok(aim),
        }
    }

    fn aim_of(&self, text: &str) -> Result<Aim<'_>> {
        let span = Span::whole("the aim", text);
        let own = |word: &str| self.input(word).map(|_| OwnName::Value(word.into()));
        let formula = dice::parse_among(text, &span, &own)?;
        if let Some(dice) = formula
            .walk()
            .find(|part| matches!(part.kind, ExprKind::Dice(_)))
        {
            return Err(dice.span.error("an aim is a figure, and rolls no dice"));
        }
        refuse_range(&formula)?;
        let base = (formula.walk())
            .find(|part| part.is_name(BASE))
            .map(|part| part.span.clone());
        let mut alone = Self::default();
        let mut add = |name: &str, default: Setting, one_of| {
            let input = Input {
                one_of,
                ..Input::new(default.formula(&span))
            };
            let definition = Definition::new(span.clone(), None, Role::Input(input));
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
        let alone = alone.rolling(formula)?;
        if alone.definitions["roll"].value_type != Type::Number {
            let error = span.error("an aim is a number, such as 50 or base + 10");
            return Err(error.help("to choose by level, write if(level <= 3, base + 10, base)"));
        }
        Ok(Aim {
            alone,
            rule: self,
            borrowed,
            span,
            base,
            has_percent_sign: false,
        })
    }
}

fn share_for_percent(aim: &str) -> Error {
    let cause = format!("the aim `{aim}` may be a share of 1, but an aim is in percent");
    Error::new(cause).help("write 50 for 50%, or 0.5% for half of one percent")
}

/// `45-55`, for which dice are no remedy.
fn refuse_range(aim: &Expr) -> Result<()> {
    if let ExprKind::Chain(low, rest) = &aim.kind
        && let [(Operator::Subtract, high)] = &rest[..]
        && let (Some(low), Some(high)) = (low.whole(), high.whole())
        && low < high
    {
        let error = aim.span.error(format!("this is {low} minus {high}"));
        return Err(error.help(format!(
            "an aim is one figure, such as {}",
            low.midpoint(high)
        )));
    }
    Ok(())
}

impl Aim<'_> {
    /// For an aim that never comes to more than 1%, which may have been meant as a share of 1.
    pub fn require_percent_sign(&self) -> Result<()> {
        match self.has_percent_sign || self.base.is_some() {
            true => Ok(()),
            false => Err(share_for_percent(self.span.text())),
        }
    }

    /// `turn` is the rule's Turn number in this cell.
    pub fn value(
        &self,
        situation: &Situation,
        turn: Option<Number>,
        base: Number,
    ) -> Result<Number> {
        let unfixed = || self.span.error("an aim must have one value in each cell");
        let mut settings = vec![(BASE, Setting::Number(base))];
        let mut binder = Binder::new(self.rule, situation, &[]);
        for name in &self.borrowed {
            let setting = binder.named_constant(name, &self.span);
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
