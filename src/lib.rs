//! The odds of turning undead.

mod creature;
mod error;
mod number;
#[cfg(feature = "cli")]
mod render;
mod text;

pub use error::Error;
