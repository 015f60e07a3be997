//! Rule files: read, checked, and bound to a cell.

mod bind;
mod check;
mod field;
mod input;
mod language;
mod library;
mod read;
mod spell;
mod table;

use std::path::Path;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use bind::{Bound, Foe, Kind, Situation, View};
pub use input::{Input, Setting};
pub use library::{BUILT_IN, MOST_BYTES};
pub use spell::Speller;

use crate::dice::{self, Expr};
use crate::error::{Error, Place, Result};
use crate::metric::Metric;
use language::Type;
use table::Table;

/// A turning rule that has been read and checked.
///
/// ```
/// use turnodds::Rule;
///
/// let book = Rule::built_in("d20")?.with("destroy_margin", "3")?;
/// assert_eq!(book.name(), "d20:destroy_margin=3");
///
/// let mine = Rule::parse("mine", "extends = 'd6'\nvalues.roll = '1d8'")?;
/// assert_eq!(mine.name(), "mine");
/// # Ok::<(), turnodds::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) source: String,
    /// Whether `source` is only that of a rule which a designer has changed.
    pub(crate) is_adapted: bool,
    pub(crate) licence: String,
    /// The files that it was read from, each after the one that it extends.
    pub(crate) files: Vec<Place>,
    /// Whether `with` has changed it since.
    has_settings: bool,
    pub(crate) definitions: IndexMap<String, Definition, FxBuildHasher>,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) each_outcomes: Vec<Outcome>,
    encounter: Terms,
    readings: IndexMap<String, Reading>,
    pub(crate) words: Words,
    /// A value that tables print beside the Turn number.
    pub(crate) beside_turn: Option<(String, Place)>,
}

/// Anything that has a name in formulas.
#[derive(Clone, Debug)]
pub struct Definition {
    pub place: Place,
    pub about: Option<Prose>,
    pub role: Role,
    /// Set by the check.
    kind: Type,
    pub used: bool,
}

#[derive(Clone, Debug)]
pub enum Role {
    Input(Input),
    /// An `own` value is worked out afresh for each creature.
    Value {
        formula: Expr,
        own: bool,
    },
    Table(Table),
    Counter {
        start: Expr,
    },
    Result,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub name: String,
    pub place: Place,
    pub when: Option<Expr>,
    pub ends: Option<Expr>,
    /// `destroyed`, `turned`, `spent`, named results and counters, with the places of their keys.
    pub sets: IndexMap<String, (Place, Expr), FxBuildHasher>,
    pub effect: Option<Prose>,
}

/// The `[encounter]` section.
#[derive(Clone, Debug, Default)]
struct Terms {
    attempts: Option<Expr>,
    targets: Option<Expr>,
    all_kinds: bool,
    order: Option<Expr>,
    cost: Option<Expr>,
}

/// A choice made where the rule's source is unclear.
#[derive(Clone, Debug)]
struct Reading {
    text: Prose,
    when: Option<Expr>,
    /// The value or outcome that it lives in. A variant that changes that drops the reading.
    of: Option<(String, Place)>,
}

/// Text for people, in which `{name}` stands for an input or a value.
#[derive(Clone, Debug)]
pub struct Prose {
    pub text: String,
    place: Place,
}

/// What the rule calls the two ways of being removed.
#[derive(Clone, Debug)]
pub struct Words {
    pub turned: String,
    pub destroyed: String,
}

impl Default for Words {
    fn default() -> Self {
        Self {
            turned: "turned".into(),
            destroyed: "destroyed".into(),
        }
    }
}

impl Rule {
    /// A rule that comes with turnodds, such as `d6`, `d20` or `percentile`.
    pub fn built_in(name: &str) -> Result<Self> {
        library::built_in(name)?.finish(name)
    }

    /// Reads a rule file's text. It may extend a built-in rule, but name no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let no_files = |_: &Path| Err(std::io::Error::other("this rule was not read from a file"));
        library::from_text(Path::new(name), text, &no_files)?.finish(name)
    }

    /// Reads a rule file, and the files that it names, through a function such as
    /// `|path| std::fs::read(path)`.
    pub fn load(
        path: impl AsRef<Path>,
        read: impl Fn(&Path) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        library::from_file(path, &read)?.finish(&name)
    }

    /// A variant in which one input has another default, or one value another formula.
    pub fn with(&self, name: &str, value: &str) -> Result<Self> {
        let mut rule = self.clone();
        let place = Place::whole(format!("the setting of {name}"), value);
        match rule.definitions.get_mut(name) {
            Some(Definition {
                role: Role::Input(input),
                ..
            }) => {
                input.fix(self.setting(name, value)?, &place);
            }
            Some(Definition {
                role: Role::Value { formula, .. },
                about,
                ..
            }) => {
                (*formula, *about) = (dice::parse(value, &place)?, None);
                rule.drop_readings_of(name);
            }
            _ if name.contains('.') => {
                let help = "set an input or a value by its name alone; anything else goes in a variant's file";
                return Err(self.no_such_input(name).help(help));
            }
            _ => return Err(self.no_such_input(name)),
        }
        let joint = if self.has_settings { ',' } else { ':' };
        rule.has_settings = true;
        rule.finish(&format!("{}{joint}{name}={value}", self.name))
    }

    /// What tables call it: the built-in name or the file's, with any settings.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A rule that only rolls this formula.
    pub(crate) fn of_formula(text: &str) -> Result<Self> {
        let place = Place::whole("the formula", text);
        let role = Role::Value {
            formula: dice::parse(text, &place)?,
            own: false,
        };
        let mut rule = Self::default();
        rule.definitions
            .insert("roll".into(), Definition::new(place, None, role));
        rule.check()?;
        Ok(rule)
    }

    fn finish(mut self, name: &str) -> Result<Self> {
        self.name = name.into();
        if self.title.is_empty() {
            self.title = self.name.clone();
        }
        if let (Some(file), [], []) = (self.files.last(), &*self.outcomes, &*self.each_outcomes) {
            return Err(Error::new(format!("{} has no outcome", file.source.name))
                .help("add an [[outcome]], or start from another rule with `extends = \"d6\"`"));
        }
        self.check()?;
        Ok(self)
    }

    /// An error about a formula. If that is a name from another file, the mistake may lie there.
    fn blame(&self, place: &Place, cause: impl Into<String>) -> Error {
        let (name, error) = (place.text(), place.error(cause));
        match self
            .value(name)
            .or(self.input(name).map(|input| &input.default))
            .map(|it| &it.place.source.name)
        {
            Some(file) if *file != place.source.name => {
                error.note(format!("`{name}` comes from {file}"))
            }
            _ => error,
        }
    }

    fn drop_readings_of(&mut self, name: &str) {
        self.readings
            .retain(|_, reading| reading.of.as_ref().is_none_or(|(of, _)| of != name));
    }

    pub(crate) fn name_at(&self, definition: usize) -> &str {
        self.definitions
            .get_index(definition)
            .map_or("", |(name, _)| name)
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = (&str, &Input)> {
        self.definitions
            .iter()
            .filter_map(|(name, definition)| match &definition.role {
                Role::Input(input) => Some((name.as_str(), input)),
                _ => None,
            })
    }

    pub(crate) fn input(&self, name: &str) -> Option<&Input> {
        match &self.definitions.get(name)?.role {
            Role::Input(input) => Some(input),
            _ => None,
        }
    }

    /// The formula of a value that is worked out once an attempt.
    pub(crate) fn value(&self, name: &str) -> Option<&Expr> {
        match &self.definitions.get(name)?.role {
            Role::Value {
                formula,
                own: false,
            } => Some(formula),
            _ => None,
        }
    }

    /// Whether the odds can depend on this name.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.definitions
            .get(name)
            .is_some_and(|definition| definition.used)
    }

    /// Its formula for the Turn number, without spaces.
    pub(crate) fn turn_formula(&self) -> Option<String> {
        Some(
            self.value("turn")?
                .place
                .text()
                .split_whitespace()
                .collect(),
        )
    }

    pub(crate) fn has_own_turn(&self) -> bool {
        self.uses("turn")
            && self.turn_formula() != Some(language::USUAL_TURN.split_whitespace().collect())
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = &str> {
        let named = self.definitions.iter();
        named
            .filter(|(_, it)| matches!(it.role, Role::Result))
            .map(|(name, _)| name.as_str())
    }

    /// In the order in which the engines answer.
    pub(crate) fn metrics(&self) -> Vec<Metric> {
        let named = self.results().map(|name| Metric::Named(name.into()));
        Metric::STANDARD.into_iter().chain(named).collect()
    }

    pub(crate) fn faces_all_kinds(&self) -> bool {
        self.encounter.all_kinds
    }
}

impl Definition {
    fn new(place: Place, about: Option<Prose>, role: Role) -> Self {
        Self {
            place,
            about,
            role,
            kind: Type::Number,
            used: false,
        }
    }
}
