//! One error type: a cause, maybe a place in a file, and maybe what to do about it. A warning or
//! a note is made in the same way, and differs only in its severity.

mod span;

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub(crate) use span::{Excerpt, Span};

use crate::phrase::{Control, Phrase, phrase};
use crate::text::printable;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused. Printing it gives the place, the cause and often a remedy.
///
/// ```
/// let error = turnodds::Rule::built_in("percentle").unwrap_err();
/// assert!(error.to_string().contains("did you mean `percentile`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub severity: Severity,
    pub cause: Phrase,
    pub span: Option<Span>,
    pub notes: Vec<Phrase>,
    pub help: Option<Phrase>,
    pub mends: Vec<SourceMend>,
    /// For those who see the rule as a form, where the cause or the help names a key of the file.
    form_cause: Option<Phrase>,
    form_help: Option<Phrase>,
}

/// A change to the user's text that puts an error right.
#[derive(Clone, Debug)]
pub(crate) struct SourceMend {
    /// A button's words, such as "Use 2d6".
    pub label: String,
    /// What to write at each place. No two overlap.
    pub edits: Vec<(Span, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "api",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(all(test, feature = "api"), derive(ts_rs::TS))]
pub(crate) enum Severity {
    Error,
    /// The user stopped the work, so there is nothing to mend.
    Stopped,
    Warning,
    Note,
}

impl Error {
    pub(crate) fn new(cause: impl Into<Phrase>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            cause: cause.into(),
            span: None,
            notes: Vec::new(),
            help: None,
            mends: Vec::new(),
            form_cause: None,
            form_help: None,
        }))
    }

    pub(crate) fn stopped() -> Self {
        Self::new("the work was stopped").with_severity(Severity::Stopped)
    }

    pub(crate) fn is_stop(&self) -> bool {
        self.0.severity == Severity::Stopped
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Names what the cause is about, such as a control.
    pub(crate) fn about(mut self, subject: impl Into<Phrase>) -> Self {
        let subject = phrase![subject, ": "];
        self.0.form_cause = (self.0.form_cause.take()).map(|cause| subject.clone().then(cause));
        self.0.cause = subject.then(self.0.cause);
        self
    }

    pub(crate) fn note(mut self, note: impl Into<Phrase>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<Phrase>) -> Self {
        self.0.help = Some(help.into());
        self.0.form_help = None;
        self
    }

    pub(crate) fn form_cause(mut self, cause: impl Into<Phrase>) -> Self {
        self.0.form_cause = Some(cause.into());
        self
    }

    /// It follows `help`, and stands for that and the notes.
    pub(crate) fn form_help(mut self, help: impl Into<Phrase>) -> Self {
        self.0.form_help = Some(help.into());
        self
    }

    /// The same, in the words of the workbench's form.
    pub(crate) fn for_form(mut self) -> Self {
        if let Some(cause) = self.0.form_cause.take() {
            self.0.cause = cause;
        }
        if let Some(help) = self.0.form_help.take() {
            self.0.notes.clear();
            self.0.help = Some(help);
        }
        self
    }

    /// The likeliest mend is given first. One with no edits is left out.
    pub(crate) fn mend(
        mut self,
        label: impl Into<String>,
        edits: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
        let (label, edits) = (label.into(), Vec::from_iter(edits));
        if !edits.is_empty() {
            self.0.mends.push(SourceMend { label, edits });
        }
        self
    }

    /// Offers the nearest of the `known` names, or else lists them.
    pub(crate) fn suggest<S: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        self.suggest_among(typed, &names(known))
    }

    fn suggest_among(self, typed: &str, known: &[String]) -> Self {
        const LISTED: usize = 24;
        let listed = known[..known.len().min(LISTED)].join(", ");
        let error = match known.len() {
            0 => self,
            1..=LISTED => self.help(format!("the choices are {listed}")),
            _ => self.help(format!("the choices include {listed}")),
        };
        error.suggest_nearest(typed, known)
    }

    /// Offers the nearest of the `known` names, if any is near.
    pub(crate) fn suggest_nearest<S: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        match nearest(typed, &names(known)) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// The cause alone, on one line.
    pub(crate) fn cause(&self) -> String {
        self.0.cause.to_string()
    }

    pub(crate) fn details(&self) -> &Details {
        &self.0
    }
}

fn names<S: AsRef<str>>(known: impl IntoIterator<Item = S>) -> Vec<String> {
    known.into_iter().map(|name| name.as_ref().into()).collect()
}

fn nearest<'k>(typed: &str, known: &'k [String]) -> Option<&'k String> {
    // Edit distance is quadratic, and no one mistypes a name this long.
    const LONGEST: usize = 80;
    let typed = typed.to_lowercase();
    let distance = |name: &String| strsim::osa_distance(&typed, &name.to_lowercase());
    let short = known
        .iter()
        .filter(|name| name.len().max(typed.len()) <= LONGEST);
    let name = short.min_by_key(|name| distance(name))?;
    (distance(name) <= typed.len().div_ceil(3) && distance(name) < typed.len()).then_some(name)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = self.details();
        let shown = |phrase: &Phrase| printable(&phrase.spelled(Control::as_flag)).into_owned();
        let level = match details.severity {
            Severity::Error | Severity::Stopped => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut report = Group::with_title(level.primary_title(shown(&details.cause)));
        if let Some(Span { source, range }) = &details.span {
            let text = &source.text;
            let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
            let snippet = Snippet::source(text).path(printable(&source.name));
            report = report.element(snippet.annotation(AnnotationKind::Primary.span(range)));
        }
        for note in &details.notes {
            report = report.element(Level::NOTE.message(shown(note)));
        }
        if let Some(help) = &details.help {
            report = report.element(Level::HELP.message(shown(help)));
        }
        let rendered = Renderer::plain().render(&[report]);
        let lines: Vec<_> = rendered.lines().map(printable).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
