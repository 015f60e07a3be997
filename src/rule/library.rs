//! Where rules come from: the built-in ones, texts and files.

use std::path::Path;

use super::Rule;
use super::file::{MergedFile, no_files, read_text};
use crate::error::Result;

impl Rule {
    /// A rule that comes with turnodds, such as `d6`, `d20` or `percentile`.
    pub fn built_in(name: &str) -> Result<Self> {
        Self::checked(name, &MergedFile::built_in(name)?)
    }

    /// Reads a rule file's text. It may extend a built-in rule, but name no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::checked(name, &MergedFile::read(Path::new(name), text, &no_files)?)
    }

    /// The same, with any slips taken literally. Random rules are full of them.
    #[cfg(test)]
    pub(crate) fn literal(name: &str, text: &str) -> Result<Self> {
        Self::read(&MergedFile::read(Path::new(name), text, &no_files)?)?.validated(name)
    }

    /// Reads a rule file, and the files that it names, through a function such as
    /// `|path| std::fs::read(path)`.
    pub fn load(
        path: impl AsRef<Path>,
        read: impl Fn(&Path) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let file = MergedFile::read(path, &read_text(path, &read)?, &read)?;
        Self::checked(&name, &file)
    }

    /// The rule that a file says, or the first of its mistakes.
    pub(crate) fn checked(name: &str, file: &MergedFile) -> Result<Self> {
        Self::read(file)?.finish(name)
    }
}
