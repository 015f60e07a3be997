//! A rule as TOML: its files, merged into one, and edits to its own text.

mod comments;
mod edit;
mod entry;
mod field;
mod layers;
mod merge;
mod merged;
mod slot;
#[cfg(test)]
mod tests;

pub use edit::{RuleFile, variant_of};
pub use entry::FileEntry;
pub use field::TomlField;
pub use layers::{BUILT_IN, MOST_BYTES, among, no_files, read_text};
pub use merged::MergedFile;
pub use slot::{FileSlot, Section};
