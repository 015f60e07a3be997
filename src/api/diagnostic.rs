//! An error, a warning or a note as plain data, for a shell that shows it in its own way.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use crate::error::{self, Error, Severity, Span};
use crate::phrase::{Phrase, Spelling};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnostic {
    pub kind: Severity,
    pub cause: String,
    pub span: Option<Location>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// The likeliest first.
    pub mends: Vec<Mend>,
    /// The same with no key of the file, if this has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub in_form: Option<Box<Diagnostic>>,
}

/// A change to the user's text that puts an error right.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mend {
    /// A button's words, such as "Use 2d6".
    pub label: String,
    /// From the last in the text to the first, so that making one moves none of the rest.
    pub edits: Vec<Replacement>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replacement {
    pub span: Location,
    /// Ready to splice into the source, with any quotes that it needs there.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Location {
    /// A file's name, or what stands for one, such as `the formula`.
    pub source: String,
    /// Counted in the source's text, once its line ends are `\n`.
    pub bytes: Range<usize>,
}

impl Diagnostic {
    pub fn of(message: &Error, spelling: Spelling) -> Self {
        let mut own = Self::worded(message, spelling);
        let in_form = Self::worded(&message.clone().for_form(), spelling);
        own.in_form = (in_form != own).then(|| in_form.into());
        own
    }

    fn worded(message: &Error, spelling: Spelling) -> Self {
        let details = message.details();
        let spell = |phrase: &Phrase| phrase.spelled(spelling);
        Self {
            kind: details.severity,
            cause: spell(&details.cause),
            span: details.span.as_ref().map(Location::of),
            notes: details.notes.iter().map(spell).collect(),
            help: details.help.as_ref().map(spell),
            mends: details.mends.iter().map(Mend::of).collect(),
            in_form: None,
        }
    }
}

impl Mend {
    fn of(mend: &error::SourceMend) -> Self {
        let replacement = |(place, text): &(Span, String)| Replacement {
            span: Location::of(place),
            text: text.clone(),
        };
        let mut edits: Vec<_> = mend.edits.iter().map(replacement).collect();
        edits.sort_by_key(|edit| Reverse((edit.span.bytes.start, edit.span.bytes.end)));
        Self {
            label: mend.label.clone(),
            edits,
        }
    }
}

impl Location {
    fn of(place: &Span) -> Self {
        Self {
            source: place.source.name.clone(),
            bytes: place.typed_range(),
        }
    }
}
