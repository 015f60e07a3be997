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
    /// `destroyed`, `turned`, `spent`, named results and counters, with the places of their keys.
    pub sets: IndexMap<String, (Span, Expr), FxBuildHasher>,
    /// How long those that it turns or stops stay so, in a fight.
    pub for_rounds: Option<Expr>,
    /// What frees one of them at the end of a round.
    pub until: Option<Expr>,
    pub damage: Option<Expr>,
    /// How many creatures take the damage, if not every target.
    pub damaged: Option<Expr>,
    pub effect: Option<Prose>,
}

impl Outcome {
    pub fn formula(&self, key: OutcomeKey) -> Option<&Expr> {
        use OutcomeKey::*;
        match key {
            Destroyed | Turned | Spent => self.sets.get(key.name()).map(|(_, amount)| amount),
            When => self.when.as_ref(),
            Ends => self.ends.as_ref(),
            ForRounds => self.for_rounds.as_ref(),
            Until => self.until.as_ref(),
            Damage => self.damage.as_ref(),
            Damaged => self.damaged.as_ref(),
            Name | Effect | Before | After => None,
        }
    }

    /// Whether it has a number of creatures to turn.
    pub fn turns(&self) -> bool {
        self.formula(OutcomeKey::Turned).is_some()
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
