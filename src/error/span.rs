//! Where in the user's text something stands.

use std::ops::Range;
use std::sync::Arc;

use super::Error;
use crate::phrase::Phrase;

/// A text that errors can point into.
#[derive(Debug)]
pub struct SourceText {
    pub name: String,
    pub text: String,
    /// The text as it was given, if some characters of that have been left out.
    typed: Option<String>,
}

/// Some bytes of a [`SourceText`].
#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<SourceText>,
    pub range: Range<usize>,
}

impl Span {
    /// The whole of a new source.
    pub fn whole(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::of(name.into(), text.into(), None)
    }

    /// The same, where `text` is what is left of `typed`.
    pub fn abridged(name: impl Into<String>, text: String, typed: &str) -> Self {
        Self::of(name.into(), text, Some(typed.into()))
    }

    fn of(name: String, text: String, typed: Option<String>) -> Self {
        Self {
            range: 0..text.len(),
            source: Arc::new(SourceText { name, text, typed }),
        }
    }

    /// Other bytes of the same source.
    pub fn with(&self, range: Range<usize>) -> Self {
        let source = self.source.clone();
        Self { source, range }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.shares_source(other) && self.range == other.range
    }

    pub fn shares_source(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }

    /// Its bytes in the text as that was given.
    pub fn typed_range(&self) -> Range<usize> {
        let SourceText { text, typed, .. } = &*self.source;
        let Some(typed) = typed else {
            return self.range.clone();
        };
        let offset = |at: usize| {
            let mut typed = typed.char_indices();
            let kept = text[..text.floor_char_boundary(at)].chars();
            let found = kept.filter_map(|kept| typed.find(|(_, letter)| *letter == kept));
            found
                .last()
                .map_or(0, |(at, letter)| at + letter.len_utf8())
        };
        offset(self.range.start)..offset(self.range.end)
    }

    pub fn error(&self, cause: impl Into<Phrase>) -> Error {
        Error::new(cause).at(self)
    }
}

/// Says where the parts of a text were written, when that was in quotes and maybe with escapes.
pub struct Excerpt {
    span: Span,
    offsets: Offsets,
}

enum Offsets {
    /// The text stands in its source just as it is, from here on.
    From(usize),
    /// The bytes in the source that each of its own comes from.
    Each(Vec<Range<usize>>),
}

impl Excerpt {
    pub fn new(text: &str, span: &Span) -> Self {
        let offsets = match span.text().find(text) {
            Some(at) => Offsets::From(at),
            None => Offsets::Each(escaped(text, span.text())),
        };
        let span = span.clone();
        Self { span, offsets }
    }

    pub fn locate(&self, range: Range<usize>) -> Span {
        let within = match &self.offsets {
            Offsets::From(at) => at + range.start..at + range.end,
            Offsets::Each(bytes) => {
                let end = bytes[..range.end].last().map_or(0, |byte| byte.end);
                bytes[range].first().map_or(end, |byte| byte.start)..end
            }
        };
        let origin = self.span.range.start;
        self.span.with(origin + within.start..origin + within.end)
    }
}

/// The bytes of a TOML string that each byte of its text comes from.
fn escaped(text: &str, quoted: &str) -> Vec<Range<usize>> {
    let has_escapes = quoted.starts_with('"');
    let mut rest = match quoted.strip_prefix("\"\"\"").or(quoted.strip_prefix("'''")) {
        Some(rest) => (rest.strip_prefix('\n').or(rest.strip_prefix("\r\n"))).unwrap_or(rest),
        None => quoted.get(1..).unwrap_or_default(),
    };
    let mut bytes = Vec::new();
    for letter in text.chars() {
        // A backslash at the end of a line joins it to the next.
        while let Some(after) = rest.strip_prefix('\\')
            && has_escapes
            && after.starts_with(char::is_whitespace)
        {
            rest = after.trim_start_matches([' ', '\t', '\r', '\n']);
        }
        let length = match rest.as_bytes() {
            [b'\\', b'U', ..] if has_escapes => 10,
            [b'\\', b'u', ..] if has_escapes => 6,
            [b'\\', b'x', ..] if has_escapes => 4,
            [b'\\', ..] if has_escapes => 2,
            [b'\r', b'\n', ..] if letter == '\n' => 2,
            _ => letter.len_utf8(),
        };
        let start = quoted.len() - rest.len();
        rest = rest.get(length..).unwrap_or_default();
        let range = start..quoted.len() - rest.len();
        bytes.extend(std::iter::repeat_n(range, letter.len_utf8()));
    }
    bytes
}
