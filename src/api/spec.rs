//! RULE, as typed: a built-in name or a file, with any settings.

use std::fmt;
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
pub(super) fn pair(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => {
            Ok((name.trim().into(), value.trim().into()))
        }
        _ => Err("write a name, `=` and a value"),
    }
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
            let (name, value) = pair(part).map_err(|_| {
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

    /// With this setting, in place of any other of that name.
    pub(super) fn with(&self, name: &str, value: &str) -> Self {
        let mut settings = self.settings.clone();
        settings.retain(|(other, _)| other != name);
        settings.push((name.into(), value.into()));
        Self { settings, ..*self }
    }

    /// What its rule would be called, if it could be read.
    pub(super) fn name(&self) -> String {
        let stem = Path::new(self.source).file_stem();
        let named = Spec {
            source: stem.and_then(|stem| stem.to_str()).unwrap_or(self.source),
            settings: self.settings.clone(),
        };
        named.to_string()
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

impl fmt::Display for Spec<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.source)?;
        for (at, (name, value)) in self.settings.iter().enumerate() {
            write!(f, "{}{name}={value}", if at == 0 { ':' } else { ',' })?;
        }
        Ok(())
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

    pub(super) fn rules<'s>(
        &self,
        specs: impl IntoIterator<Item = &'s String>,
    ) -> Result<Vec<Rule>> {
        let rules = self.each_rule(specs);
        if rules.is_empty() {
            return Err(Error::new("choose a rule"));
        }
        rules.into_iter().collect()
    }

    /// Files whose names would be mistaken for each other, or for a built-in rule, go by their paths.
    pub(super) fn each_rule<'s>(
        &self,
        specs: impl IntoIterator<Item = &'s String>,
    ) -> Vec<Result<Rule>> {
        let load = |spec: &'s String| (spec, Spec::parse(spec).and_then(|spec| self.load(&spec)));
        let loaded: Vec<_> = specs.into_iter().map(load).collect();
        let name = |(spec, rule): &(&'s String, Result<Rule>)| {
            Some((*spec, rule.as_ref().ok()?.name.clone()))
        };
        let names: Vec<_> = loaded.iter().filter_map(name).collect();
        let named = |(spec, rule): (&String, Result<Rule>)| {
            let mut rule = rule?;
            let is_namesake =
                |(other, name): &(&String, String)| *name == rule.name && *other != spec;
            if names.iter().any(is_namesake) {
                rule.name = spec.clone();
            }
            self.warn_of_each(rule.warnings());
            Ok(rule)
        };
        loaded.into_iter().map(named).collect()
    }
}
