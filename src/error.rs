//! One error type: a cause, maybe a place in a file, and maybe what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::printable;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A text that errors can point into.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// Some bytes of a [`Source`].
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// The whole of a new source.
    pub fn whole(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), text.into());
        Self {
            span: 0..text.len(),
            source: Arc::new(Source { name, text }),
        }
    }

    /// Other bytes of the same source.
    pub fn with(&self, span: Range<usize>) -> Self {
        let source = self.source.clone();
        Self { source, span }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).at(self)
    }
}

/// Why an input was refused. Printing it gives the place, the cause and often a remedy.
///
/// ```
/// let error = turnodds::Rule::built_in("percentle").unwrap_err();
/// assert!(error.to_string().contains("did you mean `percentile`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: String,
    place: Option<Place>,
    notes: Vec<String>,
    help: Option<String>,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            cause: cause.into(),
            place: None,
            notes: Vec::new(),
            help: None,
        }))
    }

    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Names what the cause is about, such as an option.
    pub(crate) fn about(self, subject: &str) -> Self {
        self.prefixed(&format!("{subject}: "))
    }

    pub(crate) fn prefixed(mut self, prefix: &str) -> Self {
        self.0.cause.insert_str(0, prefix);
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the nearest of the `known` names, or else lists them.
    pub(crate) fn suggest<S: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        const LISTED: usize = 24;
        let known: Vec<S> = known.into_iter().collect();
        let listed: Vec<&str> = known.iter().take(LISTED).map(AsRef::as_ref).collect();
        let error = match known.len() {
            0 => self,
            1..=LISTED => self.help(format!("the choices are {}", listed.join(", "))),
            _ => self.help(format!("the choices include {}", listed.join(", "))),
        };
        error.suggest_nearest(typed, &known)
    }

    /// Offers the nearest of the `known` names, if any is near.
    pub(crate) fn suggest_nearest<S: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        match nearest(typed, known) {
            Some(name) => self.help(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }

    /// The cause alone, on one line.
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The same report, headed as a warning.
    pub(crate) fn as_warning(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level) -> String {
        let details = &self.0;
        let mut report = Group::with_title(level.primary_title(printable(&details.cause)));
        if let Some(Place { source, span }) = &details.place {
            let text = &source.text;
            let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
            let snippet = Snippet::source(text).path(printable(&source.name));
            report = report.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        let notes = details.notes.iter().map(|note| (Level::NOTE, note));
        let help = details.help.iter().map(|help| (Level::HELP, help));
        for (level, text) in notes.chain(help) {
            report = report.element(level.message(printable(text)));
        }
        let rendered = Renderer::plain().render(&[report]);
        let lines: Vec<_> = rendered.lines().map(printable).collect();
        lines.join("\n")
    }
}

fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    // Edit distance is quadratic, and no one mistypes a name this long.
    const LONGEST: usize = 80;
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .filter(|name| name.as_ref().len().max(typed.len()) <= LONGEST)
        .map(|name| {
            (
                strsim::osa_distance(&typed, &name.as_ref().to_lowercase()),
                name,
            )
        })
        .filter(|(distance, _)| *distance <= typed.len().div_ceil(3) && *distance < typed.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR))
    }
}

impl std::error::Error for Error {}
