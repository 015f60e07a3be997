//! What functions and tables ask of the parts between their brackets.

use super::{Part, Validator};
use crate::dice::{Comparison, Shape};
use crate::error::{Error, Place, Result};
use crate::rule::Role;
use crate::rule::functions::{FUNCTIONS, Function, signature};
use crate::rule::language::Type;
use crate::rule::table::LookupTable;

impl Validator<'_> {
    pub(super) fn call(&mut self, name: &str, place: &Place, parts: &[Part]) -> Result<Type> {
        if let Some((at, _, definition)) = self.rule.definitions.get_full(name)
            && let Role::Table(table) = &definition.role
        {
            self.definition(at, 0)?;
            return lookup(name, table, place, parts);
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
                self.alike(parts[1], parts[2])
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

fn lookup(name: &str, table: &LookupTable, place: &Place, keys: &[Part]) -> Result<Type> {
    let needs_no_column = keys.len() == 1 && table.columns.len() == 1;
    if keys.len() != 2 && !needs_no_column {
        return Err(place.error(format!("this table is used as in `{name}(row, column)`")));
    }
    for (key, headings) in keys.iter().zip([&table.rows, &table.columns]) {
        let place = &key.formula.place;
        let named = headings.iter().find(|heading| heading.band.is_none());
        match (key.traits.value_type, named) {
            (Type::Truth, _) => {
                return Err(place.error("a table is looked up by a number or a word"));
            }
            (Type::Number, Some(heading)) => {
                let cause = format!(
                    "`{name}` is looked up by `{}`, but the heading `{}` is no number or band",
                    place.text(),
                    heading.text
                );
                let help = "write bands as 3, 9-13, 14+ or <=4, and see that no spreadsheet has made them dates";
                return Err(heading.line.error(cause).help(help));
            }
            _ => {}
        }
    }
    Ok(Type::Entry)
}
