//! RULE, as typed: a built-in name or a file, with any settings.

use std::io;
use std::path::Path;

use super::context::Context;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::present::variant::Parent;
use crate::rule::Rule;

const EXTENSION: &str = ".toml";

pub struct Spec<'a> {
    /// The built-in name, or the path.
    pub source: &'a str,
    settings: Vec<(String, String)>,
}

pub fn is_rule_file(source: &str) -> bool {
    source.to_ascii_lowercase().ends_with(EXTENSION)
}

/// Reads `NAME=VALUE`.
pub fn assignment(text: &str) -> Option<(String, String)> {
    let (name, value) = text.split_once('=')?;
    (!name.trim().is_empty()).then(|| (name.trim().into(), value.trim().into()))
}

impl<'a> Spec<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let Some(colon) = colon_before_settings(text) else {
            return Ok(Self {
                source: text,
                settings: Vec::new(),
            });
        };
        let mut depth = 0;
        let outside_brackets = |letter: char| {
            depth +=
                i32::from(matches!(letter, '(' | '{')) - i32::from(matches!(letter, ')' | '}'));
            letter == ',' && depth == 0
        };
        let mut settings: Vec<(String, String)> = Vec::new();
        for part in text[colon + 1..].split(outside_brackets) {
            let (name, value) = assignment(part).ok_or_else(|| {
                Error::new(format!("`{part}` in `{text}` is not a setting")).help(phrase![
                    "write d20:destroy_margin=3,bonus=1; several values go with ",
                    control("set")
                ])
            })?;
            if settings.iter().any(|(earlier, _)| *earlier == name) {
                return Err(Error::new(format!("`{name}` is set twice in `{text}`")));
            }
            settings.push((name, value));
        }
        Ok(Self {
            source: &text[..colon],
            settings,
        })
    }

    pub fn load(&self, read: impl Fn(&Path) -> io::Result<Vec<u8>>) -> Result<Rule> {
        let mut rule = if is_rule_file(self.source) {
            Rule::load(self.source, read)?
        } else if self.source.contains(['/', '\\', '.']) {
            return Err(Error::new(format!(
                "`{}` is not a rule file, since its name does not end in {EXTENSION}",
                self.source
            ))
            .help(format!(
                "type the file's whole name, as in mine{EXTENSION}; Windows may hide the ending"
            )));
        } else {
            Rule::built_in(self.source)?
        };
        for (name, value) in &self.settings {
            rule = rule.with(name, value)?;
        }
        Ok(rule)
    }

    /// For a new file that calls this one `extends`. `rule` has these settings, and `more`.
    pub(super) fn parent<'r>(
        &'r self,
        rule: &'r Rule,
        more: &[&'r str],
        extends: Option<&str>,
    ) -> Parent<'r> {
        let set = self.settings.iter().map(|(name, _)| name.as_str());
        Parent {
            rule,
            extends: extends.unwrap_or(self.source).into(),
            set: set.chain(more.iter().copied()).collect(),
        }
    }
}

/// A path may have colons of its own, as after the letter of a Windows drive.
fn colon_before_settings(text: &str) -> Option<usize> {
    if let Some(at) = text.to_ascii_lowercase().find(".toml:") {
        return Some(at + EXTENSION.len());
    }
    if is_rule_file(text) {
        return None;
    }
    let has_drive = matches!(text.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    text.match_indices(':')
        .map(|(at, _)| at)
        .nth(usize::from(has_drive))
}

impl Context<'_> {
    /// With no word of its warnings.
    pub(super) fn load(&self, spec: &Spec) -> Result<Rule> {
        spec.load(|path| self.files.read(path).map(<[u8]>::to_vec))
    }

    /// Files whose names would be mistaken for each other, or for a built-in rule, go by their paths.
    pub(super) fn rules<'s>(
        &self,
        specs: impl IntoIterator<Item = &'s String>,
    ) -> Result<Vec<Rule>> {
        let specs: Vec<&String> = specs.into_iter().collect();
        if specs.is_empty() {
            return Err(Error::new("choose a rule"));
        }
        let mut rules = specs
            .iter()
            .map(|spec| self.load(&Spec::parse(spec)?))
            .collect::<Result<Vec<_>>>()?;
        let names: Vec<String> = rules.iter().map(|rule| rule.name.clone()).collect();
        for (rule, spec) in rules.iter_mut().zip(&specs) {
            if names
                .iter()
                .zip(&specs)
                .any(|(name, other)| *name == rule.name && other != spec)
            {
                rule.name = spec.to_string();
            }
            self.warn_about(rule);
        }
        Ok(rules)
    }

    pub(super) fn warn_about(&self, rule: &Rule) {
        rule.warnings()
            .into_iter()
            .for_each(|warning| self.warn(warning));
    }
}
