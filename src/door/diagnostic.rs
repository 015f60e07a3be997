//! An error, a warning or a note as plain data, for a shell that shows it in its own way.

use std::ops::Range;

use serde::Serialize;

use crate::error::{Error, Severity};
use crate::phrase::{Phrase, Spelling};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    pub kind: Severity,
    pub cause: String,
    pub span: Option<Span>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Span {
    /// A file's name, or what stands for one, such as `the formula`.
    pub source: String,
    /// Counted in the source's text, once its line ends are `\n`.
    pub bytes: Range<usize>,
}

impl Diagnostic {
    pub fn of(message: &Error, spelling: Spelling) -> Self {
        let details = message.details();
        let spell = |phrase: &Phrase| phrase.spelled(spelling);
        Self {
            kind: details.severity,
            cause: spell(&details.cause),
            span: details.place.as_ref().map(|place| Span {
                source: place.source.name.clone(),
                bytes: place.span.clone(),
            }),
            notes: details.notes.iter().map(spell).collect(),
            help: details.help.as_ref().map(spell),
        }
    }
}
