//! A rule's text for people.

use crate::dice::{self, Expr};
use crate::error::Place;

/// Text in which `{name}` stands for an input or a value.
#[derive(Clone, Debug)]
pub struct Prose {
    pub text: String,
    pub(super) place: Place,
}

/// A choice made where the rule's source is unclear.
#[derive(Clone, Debug)]
pub struct Reading {
    pub text: Prose,
    pub when: Option<Expr>,
    /// The value or outcome that it lives in. A variant that changes that drops the reading.
    pub of: Option<(String, Place)>,
}

/// What the rule calls the two ways of being removed.
#[derive(Clone, Debug)]
pub struct Words {
    pub turned: String,
    pub destroyed: String,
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

impl Default for Words {
    fn default() -> Self {
        Self {
            turned: "turned".into(),
            destroyed: "destroyed".into(),
        }
    }
}
