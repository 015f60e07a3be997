//! One thing that an attempt can do.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::keys::OutcomeKey;
use super::wording::Prose;
use crate::dice::Expr;
use crate::error::Span;

#[derive(Clone, Debug)]
pub struct Outcome {
    pub name: String,
    pub span: Span,
    pub when: Option<Expr>,
    pub ends: Option<Expr>,
    /// Each with the place of its key.
    pub sets: IndexMap<Consequence, (Span, Expr), FxBuildHasher>,
    /// How long those that it turns or stops stay so, in a fight.
    pub for_rounds: Option<Expr>,
    /// What frees one of them at the end of a round.
    pub until: Option<Expr>,
    pub damage: Option<Expr>,
    /// How many creatures take the damage, if not every target.
    pub damaged: Option<Expr>,
    pub effect: Option<Prose>,
}

/// What an outcome gives a number for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Consequence {
    Destroyed,
    Turned,
    Spent,
    /// One of the rule's own results.
    Result(String),
    Counter(String),
}

impl Consequence {
    /// Those that take creatures from the fresh, in the order in which they do.
    pub const TAKING: [Self; 3] = [Self::Destroyed, Self::Turned, Self::Spent];

    /// Its key in a file.
    pub fn name(&self) -> &str {
        match self {
            Self::Destroyed => OutcomeKey::Destroyed.name(),
            Self::Turned => OutcomeKey::Turned.name(),
            Self::Spent => OutcomeKey::Spent.name(),
            Self::Result(name) | Self::Counter(name) => name,
        }
    }

    pub fn is_removal(&self) -> bool {
        matches!(self, Self::Destroyed | Self::Turned)
    }

    /// Whether it counts creatures that are removed, or that have a result.
    pub fn is_counted(&self) -> bool {
        self.is_removal() || matches!(self, Self::Result(_))
    }

    pub fn is_counter(&self) -> bool {
        matches!(self, Self::Counter(_))
    }
}

impl Outcome {
    pub fn amount(&self, of: &Consequence) -> Option<&Expr> {
        self.sets.get(of).map(|(_, amount)| amount)
    }

    /// What it sets a counter to.
    pub fn next_value(&self, counter: &str) -> Option<&Expr> {
        self.amount(&Consequence::Counter(counter.into()))
    }

    /// Whether it has a number of creatures to turn.
    pub fn turns(&self) -> bool {
        self.sets.contains_key(&Consequence::Turned)
    }

    pub fn removes(&self) -> bool {
        self.sets.keys().any(Consequence::is_removal)
    }

    /// Whether it removes creatures, or gives them a result.
    pub fn affects(&self) -> bool {
        self.sets.keys().any(Consequence::is_counted)
    }

    /// Whether it leaves any creature no longer fresh.
    pub fn takes(&self) -> bool {
        self.removes() || self.sets.contains_key(&Consequence::Spent)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let keys = [
            &self.when,
            &self.ends,
            &self.for_rounds,
            &self.until,
            &self.damage,
            &self.damaged,
        ];
        let sets = self.sets.values().map(|(_, formula)| formula);
        keys.into_iter().flatten().chain(sets)
    }

    pub(super) fn formulas_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let Self {
            when,
            ends,
            sets,
            for_rounds,
            until,
            damage,
            damaged,
            name: _,
            span: _,
            effect: _,
        } = self;
        let keys = [when, ends, for_rounds, until, damage, damaged];
        let sets = sets.values_mut().map(|(_, formula)| formula);
        keys.into_iter().flatten().chain(sets)
    }

    pub(super) fn named(name: &str, span: &Span) -> Self {
        Self {
            name: name.into(),
            span: span.clone(),
            when: None,
            ends: None,
            sets: IndexMap::default(),
            for_rounds: None,
            until: None,
            damage: None,
            damaged: None,
            effect: None,
        }
    }
}
