//! What functions ask of the parts between their brackets.

use super::{Part, Validator};
use crate::dice::{ExprKind, foreign};
use crate::error::{Error, Result, Span};
use crate::rule::Role;
use crate::rule::functions::{FUNCTIONS, Function, signature};
use crate::rule::language::{Apart, Type};

impl Validator<'_> {
    pub(super) fn call(&mut self, name: &str, span: &Span, parts: &[Part]) -> Result<Type> {
        if let Some((at, _, definition)) = self.rule.definitions.get_full(name)
            && let Role::Table(table) = &definition.role
        {
            self.definition(at, 0)?;
            return self.lookup(name, table, span, parts);
        }
        let Some(signature) = signature(name) else {
            return Err(self.unknown_function(name).at(span));
        };
        let misused = || span.error(format!("`{name}` is used as in `{}`", signature.example));
        if !signature.parts.contains(&parts.len()) {
            return Err(match signature.function {
                Function::Highest => misused().help("for the greatest of several totals, write `max(a, b)`; for several dice, `keep_highest(4d6, 3)`"),
                Function::Lowest => misused().help("for the least of several totals, write `min(a, b)`; for several dice, `keep_lowest(4d6, 3)`"),
                _ => misused(),
            });
        }
        match signature.function {
            Function::If => {
                self.all(&parts[..1], Type::Truth)?;
                match (parts[1].traits.value_type, parts[2].traits.value_type) {
                    (Type::Number, Type::Word) | (Type::Word, Type::Number) => Ok(Type::Entry),
                    _ => self.alike(parts[1], parts[2]),
                }
            }
            Function::Beats => self.all(parts, Type::Number).map(|_| Type::Truth),
            Function::Mark => self.all(parts, Type::Word),
            Function::Successes => match &parts[0].formula.kind {
                ExprKind::Compare(pool, _, target) if !matches!(target.kind, ExprKind::Word(_)) => {
                    self.pool(pool, Apart::ByRoll)?;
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
                self.pool(parts[0].formula, Apart::ByDie)?;
                self.all(parts, Type::Number)
            }
            _ => self.all(parts, Type::Number),
        }
    }

    fn unknown_function(&self, name: &str) -> Error {
        let own = self.rule.definitions.keys().map(String::as_str);
        let tables = own.filter(|name| self.rule.table(name).is_some());
        let functions = FUNCTIONS.iter().map(|signature| signature.name);
        let error = Error::new(format!("there is no function or table `{name}`"));
        match foreign::function_advice(name) {
            Some(advice) => error.help(advice),
            None => error.suggest(name, tables.chain(functions)),
        }
    }
}
