//! RULE, as typed: a built-in name or a file, with any settings.

use std::path::Path;

use super::files::{self, cannot, folder_of};
use super::{assignment, terminal};
use crate::error::{Error, Result};
use crate::present::variant::Parent;
use crate::rule::{MOST_BYTES, Rule};

pub struct Spec<'a> {
    source: &'a str,
    settings: Vec<(String, String)>,
}

impl<'a> Spec<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        // A path may have colons of its own.
        let lower = text.to_ascii_lowercase();
        let colon = lower
            .find(".toml:")
            .map(|at| at + ".toml".len())
            .or(text.find(':').filter(|_| !is_file(text)));
        let Some(colon) = colon else {
            return Ok(Self {
                source: text,
                settings: Vec::new(),
            });
        };
        let mut depth = 0;
        let outside_brackets = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        };
        let mut settings: Vec<(String, String)> = Vec::new();
        for part in text[colon + 1..].split(outside_brackets) {
            let (name, value) = assignment(part).map_err(|_| {
                Error::new(format!("`{part}` in `{text}` is not a setting"))
                    .help("write d20:destroy_margin=3,bonus=1; several values go with --set")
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

    pub fn load(&self) -> Result<Rule> {
        let with_extension = format!("{}.toml", self.source);
        let rule = match is_file(self.source) {
            true => Rule::load(self.source, |path| files::read(path, MOST_BYTES))?,
            false => Rule::built_in(self.source).map_err(|error| {
                match Path::new(&with_extension).is_file() {
                    true => error.help(format!("did you mean the file `{with_extension}`?")),
                    false => error,
                }
            })?,
        };
        self.settings
            .iter()
            .try_fold(rule, |rule, (name, value)| rule.with(name, value))
    }

    /// For a new file at `path` that extends this. `rule` has these settings, and `more`.
    pub fn parent<'r>(
        &'r self,
        rule: &'r Rule,
        more: &[&'r str],
        path: &Path,
    ) -> Result<Parent<'r>> {
        let mut extends = self.source.to_string();
        if is_file(self.source) {
            let whole = |path: &Path| path.canonicalize().map_err(cannot("find", path));
            let source = Path::new(self.source);
            let source = whole(folder_of(source))?.join(source.file_name().unwrap_or_default());
            let relative = pathdiff::diff_paths(&source, whole(folder_of(path))?).unwrap_or(source);
            extends = relative
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/");
        }
        let set = self
            .settings
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(more.iter().copied());
        Ok(Parent {
            rule,
            extends,
            set: set.collect(),
        })
    }
}

fn is_file(source: &str) -> bool {
    source.to_ascii_lowercase().ends_with(".toml")
}

/// For a rule file that is about to be written.
pub fn check_new(path: &Path, may_replace: bool) -> Result<()> {
    if !is_file(&path.to_string_lossy()) {
        return Err(Error::new(format!(
            "{}: the name of a rule file ends in .toml",
            path.display()
        )));
    }
    files::check_new(path, may_replace)
}

/// Files whose names would be mistaken for each other, or for a built-in rule, go by their paths.
pub fn load<'a>(specs: impl IntoIterator<Item = &'a String>) -> Result<Vec<Rule>> {
    let specs: Vec<&String> = specs.into_iter().collect();
    let mut rules = specs
        .iter()
        .map(|spec| Spec::parse(spec)?.load())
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
        // A misspelt name in a variant changes nothing, which must not pass unseen.
        rule.unused()
            .iter()
            .for_each(|warning| terminal::say(warning.as_warning()));
    }
    Ok(rules)
}
