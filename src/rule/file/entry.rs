//! One thing in a merged file.

use indexmap::IndexMap;

use super::field::{TomlField, refuse_unknown};
use super::{FileSlot, Section};
use crate::dice::Keyword;
use crate::error::{Result, Span};

/// An input, a value, an outcome or the like, with the keys that all its files give it.
#[derive(Clone, Debug)]
pub struct FileEntry {
    pub section: Section,
    pub name: String,
    /// Where it was last named.
    pub span: Span,
    /// A bare value stands under its section's main key.
    pub keys: IndexMap<String, TomlField>,
    /// Whether a rule that is extended has it too, so that this file cannot remove it.
    pub inherited: bool,
    /// The keys that come back if this file leaves them out.
    pub inherited_keys: Vec<String>,
    /// Whether it is an input that any of the files has under `[creature]`.
    pub of_creature: bool,
    /// An outcome's keys, such as `damage`, whose names a later file took for a result or a counter.
    pub overshadowed: Vec<TomlField>,
}

impl FileEntry {
    pub(super) fn new(section: Section, name: &str, span: &Span) -> Self {
        Self {
            section,
            name: name.into(),
            span: span.clone(),
            keys: IndexMap::new(),
            inherited: false,
            inherited_keys: Vec::new(),
            of_creature: false,
            overshadowed: Vec::new(),
        }
    }

    pub fn slot(&self, key: &str) -> FileSlot {
        FileSlot::new(self.section, &self.name, key)
    }

    pub fn main_slot(&self) -> FileSlot {
        self.slot(self.section.main_key())
    }

    pub fn get(&self, key: &str) -> Option<&TomlField> {
        self.keys.get(key)
    }

    /// As a designer would type it into a box.
    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(TomlField::typed)
    }

    /// Reads the field `key`, if there is one.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl Fn(&'a TomlField) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The field that its short form gives.
    pub fn main(&self) -> Result<&TomlField> {
        let key = self.section.main_key();
        self.get(key)
            .ok_or_else(|| self.span.error(format!("this needs `{key}`")))
    }

    /// Refuses any other key than these.
    pub fn only(&self, keys: &[Keyword]) -> Result<()> {
        let mut fields = self.keys.iter();
        fields.try_for_each(|(key, field)| refuse_unknown(key, &field.key_span, keys))
    }

    /// Gives back the field that it had under that key.
    pub(super) fn set(&mut self, field: &TomlField) -> Option<TomlField> {
        self.keys.insert(field.key.clone(), field.clone())
    }
}
