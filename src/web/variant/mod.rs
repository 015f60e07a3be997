//! Variants: ordinary rule files that extend another, seen by what they set.

mod edit;
mod family;
#[cfg(test)]
mod tests;

pub use edit::VariantEdit;
pub use family::Family;

const INPUTS: &str = "inputs";
/// The keys by which an input gives its value. A bare value stands for the first.
const VALUE_KEYS: [&str; 2] = ["default", "formula"];
/// The keys of an input's values for particular kinds of creature, and of what is added for them.
const AGAINST: &str = "against";
const PLUS_AGAINST: &str = "plus_against";
