//! Inputs: what a user or a bestiary may set, and to what.

use std::fmt;

use super::language::Type;
use super::{Prose, Role, Rule};
use crate::dice::{Expr, Shape};
use crate::error::{Error, Place, Result};
use crate::number::{self, Number};
use crate::text::same_name;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Number(Number),
    Truth(bool),
    Word(String),
}

#[derive(Clone, Debug)]
pub struct Input {
    /// The creature's, so that a bestiary may set it.
    pub creature: bool,
    pub default: Expr,
    /// Said wherever the default is relied on.
    pub note: Option<Prose>,
    /// A setting on the rule itself, which wins over any other.
    pub fixed: bool,
    pub least: Option<Number>,
    pub most: Option<Number>,
    pub one_of: Vec<Setting>,
    /// The table whose rows are the choices. A creature named as a row takes that row.
    pub row_of: Option<(String, Place)>,
}

impl Setting {
    pub fn from_text(text: &str) -> Self {
        number::parse(text).map_or_else(|| Self::Word(text.trim().into()), Self::Number)
    }

    /// As text that reads back as the same value, which a decimal may not.
    pub fn exactly(&self) -> String {
        match self {
            Self::Number(number) => number::exactly(*number),
            other => other.to_string(),
        }
    }

    pub(super) fn formula(self, place: &Place) -> Expr {
        let shape = match self {
            Self::Number(number) => Shape::Number(number),
            Self::Truth(truth) => Shape::Truth(truth),
            Self::Word(word) => Shape::Word(word),
        };
        Expr {
            shape,
            place: place.clone(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&number::decimal(*number)),
            Self::Truth(truth) => truth.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

impl Input {
    pub(super) fn fix(&mut self, setting: Setting, place: &Place) {
        (self.default, self.note, self.fixed) = (setting.formula(place), None, true);
    }

    /// The default, unless that is a formula.
    pub fn plain_default(&self) -> Option<Setting> {
        match &self.default.shape {
            Shape::Number(number) => Some(Setting::Number(*number)),
            Shape::Truth(truth) => Some(Setting::Truth(*truth)),
            Shape::Word(word) => Some(Setting::Word(word.clone())),
            _ => None,
        }
    }
}

impl Rule {
    /// Reads `text` as a value that the input `name` allows.
    pub(crate) fn setting(&self, name: &str, text: &str) -> Result<Setting> {
        let input = self.input(name).ok_or_else(|| self.no_such_input(name))?;
        let text = text.trim();
        let refuse =
            |why: &str| Error::new(format!("`{name}` cannot be `{text}` in {}{why}", self.name));
        let choices = self.choices(input);
        if !choices.is_empty() {
            let typed = Setting::from_text(text);
            let chosen = choices.iter().find(|it| match it {
                Setting::Word(word) => same_name(word, text),
                other => **it == typed || same_name(&other.to_string(), text),
            });
            let unknown = || refuse("").suggest(text, choices.iter().map(Setting::to_string));
            return chosen.cloned().ok_or_else(unknown);
        }
        if self.definitions[name].kind == Type::Truth {
            return match text.to_lowercase().as_str() {
                "true" | "yes" | "1" => Ok(Setting::Truth(true)),
                "false" | "no" | "0" => Ok(Setting::Truth(false)),
                _ => Err(refuse(": it is true or false")),
            };
        }
        match (number::parse(text), input.least, input.most) {
            (None, ..) => Err(refuse(": it is a number, of at most 18 digits")),
            (Some(it), Some(least), _) if it < least => {
                Err(refuse(&format!(": the least is {least}")))
            }
            (Some(it), _, Some(most)) if it > most => Err(refuse(&format!(": the most is {most}"))),
            (Some(it), ..) => Ok(Setting::Number(it)),
        }
    }

    /// The only values that an input takes, or none if it takes any.
    pub(crate) fn choices(&self, input: &Input) -> Vec<Setting> {
        let table = input
            .row_of
            .as_ref()
            .and_then(|(table, _)| self.definitions.get(table));
        match table.map(|table| &table.role) {
            Some(Role::Table(table)) => table
                .rows
                .iter()
                .map(|row| Setting::Word(row.text.clone()))
                .collect(),
            _ => input.one_of.clone(),
        }
    }

    pub(crate) fn no_such_input(&self, name: &str) -> Error {
        let inputs = self.inputs().map(|(name, _)| name);
        Error::new(format!("{} has no input `{name}`", self.name)).suggest(name, inputs)
    }
}
