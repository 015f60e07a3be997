//! What functions ask of the parts between their brackets.

use super::{CheckedPart, Validator};
use crate::dice::{Expr, ExprKind, Function, foreign};
use crate::error::{Error, Result, Span};
use crate::rule::language::{Apartness, Type};

impl Validator<'_> {
    pub(super) fn call(
        &mut self,
        function: Function,
        span: &Span,
        parts: &[CheckedPart],
    ) -> Result<Type> {
        let (name, example) = (function.name(), function.example());
        let misused = || span.error(format!("`{name}` is used as in `{example}`"));
        if !function.takes(parts.len()) {
            return Err(match function {
                Function::Highest => misused().help("for the greatest of several totals, write `max(a, b)`; for several dice, `keep_highest(4d6, 3)`"),
                Function::Lowest => misused().help("for the least of several totals, write `min(a, b)`; for several dice, `keep_lowest(4d6, 3)`"),
                _ => misused(),
            });
        }
        match function {
            Function::If => {
                self.all(&parts[..1], Type::Truth)?;
                match (parts[1].traits.value_type, parts[2].traits.value_type) {
                    (Type::Number, Type::Word) | (Type::Word, Type::Number) => Ok(Type::Entry),
                    _ => self.alike(parts[1], parts[2]),
                }
            }
            Function::Beats => self.all(parts, Type::Number).map(|_| Type::Truth),
            Function::Mark => self.all(parts, Type::Word),
            Function::Is => match &parts[0].formula.kind {
                ExprKind::Word(creature) if !creature.is_empty() => Ok(Type::Truth),
                _ => Err(misused()),
            },
            Function::StrongestRow if self.is_row(parts[0].formula) => {
                Ok(parts[0].traits.value_type)
            }
            Function::StrongestRow => {
                Err(misused().note("it takes a creature input that has `row_of` or `one_of`"))
            }
            Function::Highest if self.is_row(parts[0].formula) => {
                let input = parts[0].formula.span.text();
                Err(misused().help(format!(
                    "for the last row among those present, write `strongest_row({input})`"
                )))
            }
            Function::Successes => match &parts[0].formula.kind {
                ExprKind::Compare(pool, _, target) if !matches!(target.kind, ExprKind::Word(_)) => {
                    self.pool(pool, Apartness::ByRoll)?;
                    Ok(Type::Number)
                }
                _ => Err(misused()),
            },
            Function::Highest
            | Function::Lowest
            | Function::Middle
            | Function::Matches
            | Function::KeepHighest
            | Function::KeepLowest => {
                self.pool(parts[0].formula, Apartness::ByDie)?;
                self.all(parts, Type::Number)
            }
            Function::Min
            | Function::Max
            | Function::Floor
            | Function::Ceil
            | Function::Round
            | Function::Abs
            | Function::Clamp
            | Function::Mod => self.all(parts, Type::Number),
        }
    }

    fn is_row(&self, formula: &Expr) -> bool {
        let input = formula.as_name().and_then(|name| self.rule.input(name));
        input.is_some_and(|input| input.creature && !self.rule.choices(input).is_empty())
    }

    pub(super) fn unknown_function(&self, name: &str) -> Error {
        let own = self.rule.definitions.keys().map(String::as_str);
        let tables = own.filter(|name| self.rule.table(name).is_some());
        let functions = Function::ALL.iter().map(|function| function.name());
        let error = Error::new(format!("there is no function or table `{name}`"));
        match foreign::function_advice(name) {
            Some(advice) => error.help(advice),
            None => error.suggest(name, tables.chain(functions)),
        }
    }
}
