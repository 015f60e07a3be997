//! A rule's text for people.

use indexmap::IndexMap;

use crate::dice::{self, Expr};
use crate::error::Span;

/// Text in which `{name}` stands for an input or a value.
#[derive(Clone, Debug)]
pub struct Prose {
    pub text: String,
    pub(super) span: Span,
}

/// A choice made where the rule's source is unclear.
#[derive(Clone, Debug)]
pub struct Reading {
    pub text: Prose,
    pub when: Option<Expr>,
    /// The name of the one kind that it is about.
    pub creature: Option<String>,
    /// The value or outcome that it lives in. A variant that changes that drops the reading.
    pub of: Option<(String, Span)>,
    /// Whether it bears only on what follows the first attempt.
    pub is_late: bool,
}

/// Text in passages, of which some may show only while a condition holds.
#[derive(Clone, Debug, Default)]
pub struct RuleText {
    pub passages: Vec<RulePassage>,
}

#[derive(Clone, Debug)]
pub struct RulePassage {
    pub prose: Prose,
    pub when: Option<Expr>,
    /// Names that can change without making it false.
    pub regardless_of: Vec<(String, Span)>,
}

/// A rule's own wording for one of its outcomes.
#[derive(Clone, Debug)]
pub struct OutcomeWords {
    pub span: Span,
    pub name: Option<Prose>,
    pub when: RuleText,
    pub does: RuleText,
}

/// How the rule speaks: its terms, its names for things, and its own account of itself.
#[derive(Clone, Debug)]
pub struct Words {
    /// What a sentence calls the rule, such as `the d6`.
    pub(super) rule: Option<String>,
    pub priest: String,
    pub creature: String,
    pub creatures: String,
    pub level: String,
    /// The Turn number.
    pub turn: String,
    pub turned: String,
    pub destroyed: String,
    /// Where `turned` or `destroyed` was last given.
    pub(super) renamed: Option<Span>,
    /// By the names that formulas use.
    pub(super) names: IndexMap<String, Prose>,
    pub(super) outcomes: IndexMap<String, OutcomeWords>,
    pub(super) summary: RuleText,
    /// In Markdown.
    pub(super) text: RuleText,
}

impl Prose {
    /// The names in braces.
    pub(super) fn blanks(&self) -> impl Iterator<Item = &str> {
        let after_braces = self.text.split('{').skip(1);
        after_braces
            .filter_map(|rest| Some(rest.split_once('}')?.0))
            .filter(|name| dice::is_name(name))
    }
}

impl Words {
    /// A term that text may use as a blank.
    pub(super) fn term(&self, name: &str) -> Option<&str> {
        Some(match name {
            "priest" => &self.priest,
            "creature" => &self.creature,
            "creatures" => &self.creatures,
            "turned" => &self.turned,
            "destroyed" => &self.destroyed,
            _ => return None,
        })
    }

    pub(super) fn passages(&self) -> impl Iterator<Item = &RulePassage> {
        let outcomes = self.outcomes.values();
        let texts = outcomes.flat_map(|outcome| [&outcome.when, &outcome.does]);
        let texts = texts.chain([&self.summary, &self.text]);
        texts.flat_map(|text| &text.passages)
    }
}

impl Default for Words {
    fn default() -> Self {
        Self {
            rule: None,
            priest: "priest".into(),
            creature: "creature".into(),
            creatures: "creatures".into(),
            level: "level".into(),
            turn: "Turn number".into(),
            turned: "turned".into(),
            destroyed: "destroyed".into(),
            renamed: None,
            names: IndexMap::new(),
            outcomes: IndexMap::new(),
            summary: RuleText::default(),
            text: RuleText::default(),
        }
    }
}
