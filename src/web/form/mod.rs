//! The form: a second view of a rule's text, which is the only thing that is kept.

mod edit;
mod matrix;
mod outcomes;

mod piece;
mod read;
#[cfg(test)]
mod tests;

pub use crate::rule::file::variant_of;
pub use edit::Edit;
pub use read::Form;

use super::texts::Texts;
use crate::error::Result;
use crate::rule::file::{MergedFile, not_toml};

fn merged(rule: &str, files: &Texts) -> Result<MergedFile> {
    MergedFile::among(rule, files).map_err(|_| not_toml())
}
