//! The form: a second view of a rule's text, which is the only thing that is kept.

mod edit;
mod file;
mod matrix;
mod outcomes;
mod outline;
mod piece;
mod read;
mod slot;
#[cfg(test)]
mod tests;

pub use edit::Edit;
pub use file::variant_of;
pub use outline::Texts;
pub use read::Form;
