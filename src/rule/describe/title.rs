//! What a rule is called, with its settings in words.

use super::nouns::{heading, is_plural};
use super::said::figure;
use crate::error::Span;
use crate::number::Number;
use crate::rule::{Role, Rule, Setting};
use crate::text::{listed, only_if, with_article};

impl Rule {
    /// For a heading: `Turning on a d20 with a destroy margin of 3`.
    pub(crate) fn full_title(&self) -> String {
        heading(&self.with_settings(&self.title))
    }

    /// For the middle of a sentence: `the d20 with a destroy margin of 3`.
    pub(crate) fn called(&self) -> String {
        match &self.words.rule {
            Some(own) => self.with_settings(own),
            None => self.with_settings(&format!("“{}”", self.title)),
        }
    }

    fn with_settings(&self, title: &str) -> String {
        match self.settings_in_words() {
            Some(settings) => format!("{title} {settings}"),
            None => title.into(),
        }
    }

    /// Such as `with a bonus of +1 and Righteous Turning`, if it has any settings.
    pub(crate) fn settings_in_words(&self) -> Option<String> {
        let said = listed(self.definitions.iter().filter_map(|(name, named)| {
            let plain = match &named.role {
                Role::Input(input) if input.fixed => input.plain_default(),
                Role::Value { formula, .. } if self.is_setting(&formula.span) => None,
                _ => return None,
            };
            Some(match plain {
                Some(setting) => self.setting_in_words(name, &setting),
                None => {
                    let formula = self.describe().about(name).unwrap_or_default();
                    format!("{formula} as {}", self.definite_noun(name))
                }
            })
        }));
        (!said.is_empty()).then(|| format!("with {said}"))
    }

    /// Whether something was written in a setting, and neither in a file nor by turnodds.
    pub(super) fn is_setting(&self, place: &Span) -> bool {
        let mut known = self.files.iter().chain(&self.supplied);
        !known.any(|text| text.source.name == place.source.name)
    }

    /// Words to follow "with": `a bonus of +1`, `no divine power`, `silver as the symbol`.
    pub(crate) fn setting_in_words(&self, name: &str, setting: &Setting) -> String {
        let noun = self.noun(name);
        match setting {
            Setting::Truth(true) => noun,
            Setting::Truth(false) => format!("no {noun}"),
            Setting::Word(word) => format!("{word} as {}", self.definite_noun(name)),
            Setting::Number(number) => {
                let is_signed = noun.ends_with("bonus") || noun.ends_with("modifier");
                let sign = only_if(is_signed && *number > Number::ZERO, "+");
                let number = format!("{sign}{}", figure(*number));
                match is_plural(&noun) {
                    true if number == "1" => format!("1 {}", &noun[..noun.len() - 1]),
                    true => format!("{number} {noun}"),
                    false => format!("{} of {number}", with_article(&noun)),
                }
            }
        }
    }
}
