//! Making the errors for slips, and their mends.

use std::cmp::Reverse;

use crate::error::{Error, Result, Span};
use crate::rule::file::{RuleFile, Section};
use crate::rule::{Role, Rule};

/// A slip that is mended by typing one place again.
pub struct Respelling {
    pub span: Span,
    /// How the words there are read.
    pub cause: String,
    /// What they were probably for, as in "for exploding dice".
    pub purpose: String,
    pub meant: String,
    /// What does the same as they do.
    pub kept: String,
}

impl Respelling {
    pub fn error(self) -> Error {
        let mut error = (self.span.error(self.cause))
            .note(format!("to mean that, write `{}`", self.kept))
            .help(format!("{}, write `{}`", self.purpose, self.meant));
        for text in [self.meant, self.kept] {
            error = error.mend(format!("Use {text}"), [(self.span.clone(), text)]);
        }
        error
    }
}

impl Rule {
    /// The designer's rule file that holds a place, if one does.
    pub(super) fn file_of(&self, span: &Span) -> Option<&Span> {
        let file = self.files.iter().find(|file| file.shares_source(span));
        file.filter(|file| self.is_by_designer(file))
    }

    /// The edits that make these changes to the text, and then one to the keys of the file that
    /// holds `span`. There are none if that is not the designer's to change.
    pub(super) fn rewrite(
        &self,
        span: &Span,
        edits: Vec<(Span, String)>,
        change: impl FnOnce(&mut RuleFile) -> Result<()>,
    ) -> Vec<(Span, String)> {
        let Some(file) = self.file_of(span) else {
            return Vec::new();
        };
        let (mut inside, mut outside): (Vec<_>, Vec<_>) =
            (edits.into_iter()).partition(|(span, _)| span.shares_source(file));
        inside.sort_by_key(|(span, _)| Reverse(span.range.start));
        let mut text = file.text().to_owned();
        for (span, new) in inside {
            text.replace_range(span.range, &new);
        }
        let changed = RuleFile::parse(&text).and_then(|mut keys| {
            change(&mut keys)?;
            Ok(keys.to_string())
        });
        let Ok(changed) = changed else {
            return Vec::new();
        };
        outside.push(difference(file, &changed));
        outside
    }

    /// The heading under which a name is defined.
    pub(super) fn section_of(&self, name: &str) -> Section {
        match &self.definitions[name].role {
            Role::Input(input) if input.creature => Section::Creature,
            Role::Input(_) => Section::Inputs,
            Role::Value { own: true, .. } => Section::EachValues,
            Role::Value { .. } => Section::Values,
            Role::Table(_) => Section::Tables,
            Role::Counter { .. } => Section::Counters,
            Role::OwnCounter { .. } => Section::EachCounters,
            Role::Result { .. } => Section::Results,
        }
    }
}

/// The one edit that turns a file into `new`.
fn difference(file: &Span, new: &str) -> (Span, String) {
    fn alike(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        let same = old.zip(new).take_while(|(old, new)| old == new);
        same.map(|(letter, _)| letter.len_utf8()).sum()
    }
    let old = file.text();
    let start = alike(old.chars(), new.chars());
    let end = alike(old[start..].chars().rev(), new[start..].chars().rev());
    let span = file.with(start..old.len() - end);
    (span, new[start..new.len() - end].into())
}
