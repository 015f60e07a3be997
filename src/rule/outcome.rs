//! One thing that an attempt can do.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::wording::Prose;
use crate::dice::Expr;
use crate::error::Place;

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

impl Outcome {
    pub(super) fn named(name: &str, place: &Place) -> Self {
        Self {
            name: name.into(),
            place: place.clone(),
            when: None,
            ends: None,
            sets: IndexMap::default(),
            effect: None,
        }
    }
}
