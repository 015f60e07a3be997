//! Rule files: merged, read, checked, and bound to a cell.

mod assumptions;
mod bind;
mod book;
pub mod clause;
mod definition;
mod describe;
pub mod file;
mod identity;
mod input;
pub mod keys;
mod language;
mod lasting;
mod library;
mod mistakes;
mod one_creature;
mod outcome;
mod read;
mod reliance;
mod rows;
mod setting;
mod table;
mod terms;
mod unseen;
mod validate;
mod variant;
pub mod vocabulary;
mod wording;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use bind::{Bound, Foe, Kind, Situation, View};
pub use definition::{Definition, Role};
pub use describe::{
    Describer, Glossary, LiveOutcome, Scope, WorkedExample, heading, lead_into, row_heading,
    sentence,
};
pub use file::{BUILT_IN, MOST_BYTES};
pub use input::Input;
pub use language::HIT_POINTS;
pub use one_creature::CutDown;
pub use outcome::{Consequence, Outcome};
pub use read::{definitions::objection_to_name, wording::plural};
pub use rows::{Basis, Reason};
pub use setting::Setting;
pub use table::{LookupTable, PastedTable, number_and_mark, pasted_cells, table_rows};
pub use variant::{ChangedPart, RuleChange};
pub use wording::{Prose, Words};

use crate::dice::Expr;
use crate::error::{Error, Result, Span};
use crate::metric::Metric;
use assumptions::RuleAssumptions;
use mistakes::Mentions;
use table::Marks;
use terms::Terms;
use wording::Reading;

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
    pub(crate) files: Vec<Span>,
    /// The texts in it that came with turnodds, and not from a designer.
    supplied: Vec<Span>,
    /// The last section that gave outcomes or terms of the encounter.
    reshaped: Option<Span>,
    /// Whether `with` has changed it since it was read.
    has_settings: bool,
    pub(crate) definitions: IndexMap<String, Definition, FxBuildHasher>,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) each_outcomes: Vec<Outcome>,
    encounter: Terms,
    /// Those of all its tables together.
    marks: Marks,
    mentions: Mentions,
    pub(crate) assumptions: RuleAssumptions,
    readings: IndexMap<String, Reading>,
    pub(crate) words: Words,
    /// A value that tables print beside the Turn number.
    pub(crate) beside_turn: Option<(String, Span)>,
}

impl Rule {
    /// What tables call it: the built-in name or the file's, with any settings.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Names a rule that has been read or changed, and checks it.
    fn finish(self, name: &str) -> Result<Self> {
        let mut rule = self.validated(name)?;
        rule.refuse_slips()?;
        rule.assumptions = rule.find_assumptions();
        Ok(rule)
    }

    fn validated(mut self, name: &str) -> Result<Self> {
        self.name = name.into();
        if self.title.is_empty() {
            self.title = describe::heading(&name.replace(['_', '-'], " "));
        }
        if let Some(file) = self.files.last()
            && self.all_outcomes().next().is_none()
        {
            return Err(Error::new(format!("{} has no outcome", file.source.name))
                .help("add an [[outcome]], or start from another rule with `extends = \"d6\"`")
                .form_help("add one, under “What happens”"));
        }
        self.supply_hit_points();
        self.fit_tables()?;
        self.validate()?;
        Ok(self)
    }

    /// An error about a formula. If that is a name from another file, the mistake may lie there.
    fn blame(&self, span: &Span, cause: impl Into<String>) -> Error {
        let name = span.text();
        let error = span.error(cause);
        let default = self.input(name).map(|input| &input.default);
        match self.value(name).or(default) {
            Some(formula) if formula.span.source.name != span.source.name => {
                error.note(format!("`{name}` comes from {}", formula.span.source.name))
            }
            _ => error,
        }
    }

    pub(crate) fn is_by_designer(&self, span: &Span) -> bool {
        let holds_it = |text: &Span| text.shares_source(span);
        !self.supplied.iter().any(holds_it)
    }

    fn drop_readings_of(&mut self, name: &str) {
        self.readings
            .retain(|_, reading| reading.of.as_ref().is_none_or(|(of, _)| of != name));
    }

    /// All its text for people.
    fn prose(&self) -> impl Iterator<Item = &Prose> {
        let abouts = self.definitions.values().flat_map(|named| &named.about);
        abouts
            .chain(self.inputs().flat_map(|(_, input)| &input.note))
            .chain(self.all_outcomes().flat_map(|outcome| &outcome.effect))
            .chain(self.readings.values().map(|reading| &reading.text))
            .chain(self.words.passages().map(|passage| &passage.prose))
    }

    /// The attempt's outcomes, and then each creature's.
    /// The attempt's, then each creature's.
    pub(crate) fn all_outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().chain(&self.each_outcomes)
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
                ..
            } => Some(formula),
            _ => None,
        }
    }

    pub(crate) fn table(&self, name: &str) -> Option<&LookupTable> {
        match &self.definitions.get(name)?.role {
            Role::Table(table) => Some(table),
            _ => None,
        }
    }

    /// Whether the odds can depend on this name.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.definitions
            .get(name)
            .is_some_and(|definition| definition.used)
    }

    pub(crate) fn has_own_turn(&self) -> bool {
        self.uses("turn") && self.value("turn") != Some(language::usual_turn())
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = &str> {
        self.definitions
            .iter()
            .filter(|(_, definition)| matches!(definition.role, Role::Result { .. }))
            .map(|(name, _)| name.as_str())
    }

    /// All that outcomes can do to creatures which is counted, in the order in which it is done.
    pub(crate) fn counted(&self) -> impl Iterator<Item = Consequence> {
        let results = self.results().map(|name| Consequence::Result(name.into()));
        [Consequence::Destroyed, Consequence::Turned]
            .into_iter()
            .chain(results)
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
