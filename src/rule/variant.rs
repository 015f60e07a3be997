//! A rule with one thing changed, which needs no file.

mod aim;
mod changes;
mod words;

pub use changes::{ChangedPart, RuleChange};

use super::unseen::without_unseen;
use super::{Role, Rule};
use crate::dice::{self, OwnName};
use crate::error::{Result, Span};

impl Rule {
    /// A variant in which one input has another default, or one value another formula.
    pub fn with(&self, name: &str, value: &str) -> Result<Self> {
        let mut rule = self.clone();
        let value = &*without_unseen(value);
        let span = Span::whole(setting_source(name), value);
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
            Role::Input(input) => input.fix(self.setting(name, value)?, &span),
            Role::Value { formula, .. } => {
                let own = |word: &str| {
                    Some(match self.definitions.get(word)?.role {
                        Role::Table(_) => OwnName::Table,
                        _ => OwnName::Value(word.into()),
                    })
                };
                *formula = dice::parse_among(value, &span, &own)?;
                definition.about = None;
                rule.drop_readings_of(name);
            }
            _ => return Err(self.no_such_input(name)),
        }
        let joint = if self.has_settings { ',' } else { ':' };
        rule.has_settings = true;
        rule.finish(&format!("{}{joint}{name}={value}", self.name))
    }
}

/// What stands for a file, for the text of a setting.
fn setting_source(name: &str) -> String {
    format!("the setting of {name}")
}
