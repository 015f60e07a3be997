//! The odds of turning undead.

mod creature;
mod dice;
mod encounter;
mod error;
mod exact;
mod metric;
mod rule;
mod simulate;
mod number;
#[cfg(feature = "cli")]
mod render;
mod text;

pub use error::Error;
pub use rule::Rule;
