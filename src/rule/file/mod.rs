//! A rule as a TOML file.

mod edit;
mod slot;

pub use edit::{RuleFile, not_toml, variant_of};
pub use slot::{OUTCOME_WORDS, Section, Slot};
