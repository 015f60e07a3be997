//! Rules that need no file: a rule with one thing changed, and a formula by itself.

use super::unseen::without_unseen;
use super::{Definition, Role, Rule};
use crate::dice;
use crate::error::{Place, Result};

impl Rule {
    /// A variant in which one input has another default, or one value another formula.
    pub fn with(&self, name: &str, value: &str) -> Result<Self> {
        let mut rule = self.clone();
        let value = &*without_unseen(value);
        let place = Place::whole(format!("the setting of {name}"), value);
        let Some(definition) = rule.definitions.get_mut(name) else {
            let error = self.no_such_input(name);
            if name.contains('.') {
                return Err(error.help(
                    "set an input or a value by its name alone; anything else goes in a variant's file",
                ));
            }
            return Err(error);
        };
        match &mut definition.role {
            Role::Input(input) => input.fix(self.setting(name, value)?, &place),
            Role::Value { formula, .. } => {
                *formula = dice::parse(value, &place)?;
                definition.about = None;
                rule.drop_readings_of(name);
            }
            _ => return Err(self.no_such_input(name)),
        }
        let joint = if self.has_settings { ',' } else { ':' };
        rule.has_settings = true;
        rule.finish(&format!("{}{joint}{name}={value}", self.name))
    }

    /// A rule that only rolls this formula.
    pub(crate) fn of_formula(text: &str) -> Result<Self> {
        let text = &*without_unseen(text);
        let formula = dice::parse(text, &Place::whole("the formula", text))?;
        let mut rule = Self::default();
        rule.definitions
            .insert("roll".into(), Definition::of_value(formula));
        rule.validate()?;
        Ok(rule)
    }
}
