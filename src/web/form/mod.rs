//! The form: a second view of a rule's text, which is the only thing that is kept.

mod edit;
mod matrix;
mod outcomes;
mod outline;
mod piece;
mod read;
#[cfg(test)]
mod tests;

pub use crate::rule::file::variant_of;
pub use edit::Edit;
pub use read::Form;
