//! What a variant changes of its parent.

use serde::Serialize;

use crate::rule::{Rule, RuleChange};
use crate::text::capital;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VariantChange {
    /// The keys that lead to it in the file, by which it is put back.
    path: Vec<String>,
    what: String,
    now: Option<String>,
    was: Option<String>,
}

impl VariantChange {
    pub fn all(variant: &Rule) -> Vec<Self> {
        let shown = |change: RuleChange| Self {
            path: change.path,
            what: capital(&change.what),
            now: change.now,
            was: change.was,
        };
        variant.changes().into_iter().map(shown).collect()
    }
}
