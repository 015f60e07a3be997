//! What functions ask of the parts between their brackets.

use super::{Part, Validator};
use crate::dice::{Comparison, Shape};
use crate::error::{Error, Place, Result};
use crate::rule::Role;
use crate::rule::functions::{FUNCTIONS, Function, signature};
use crate::rule::language::Type;

impl Validator<'_> {
    pub(super) fn call(&mut self, name: &str, place: &Place, parts: &[Part]) -> Result<Type> {
        if let Some((at, _, definition)) = self.rule.definitions.get_full(name)
            && let Role::Table(table) = &definition.role
        {
            self.definition(at, 0)?;
            return self.lookup(name, table, place, parts);
        }
        let Some(signature) = signature(name) else {
            return Err(self.unknown_function(name).at(place));
        };
        let misused = || place.error(format!("`{name}` is used as in `{}`", signature.example));
        if !signature.parts.contains(&parts.len()) {
            return Err(misused());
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
            Function::Successes => match &parts[0].formula.shape {
                Shape::Compare(pool, comparison, _) if *comparison != Comparison::Unequal => {
                    match &pool.shape {
                        Shape::Dice(dice) if !dice.explodes && dice.keep.is_none() => {
                            Ok(Type::Number)
                        }
                        _ => Err(misused()
                            .note("the dice are written in place, with no `!`, `kh` or `kl`")),
                    }
                }
                _ => Err(misused()),
            },
            _ => self.all(parts, Type::Number),
        }
    }

    fn unknown_function(&self, name: &str) -> Error {
        let own = self.rule.definitions.keys().map(String::as_str);
        let tables = own.filter(|name| self.rule.table(name).is_some());
        let functions = FUNCTIONS.iter().map(|signature| signature.name);
        Error::new(format!("there is no function or table `{name}`"))
            .suggest(name, tables.chain(functions))
    }
}
