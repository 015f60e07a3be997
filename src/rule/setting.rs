//! A plain value, such as an input is set to.

use std::fmt;

use crate::dice::{Expr, ExprKind};
use crate::error::Span;
use crate::number::{self, Number};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Number(Number),
    Truth(bool),
    Word(String),
}

impl Setting {
    pub fn from_text(text: &str) -> Self {
        number::parse(text).map_or_else(|| Self::Word(text.trim().into()), Self::Number)
    }

    /// As text that reads back as the same value, which a decimal may not.
    pub fn exactly(&self) -> String {
        match self {
            Self::Number(number) => number::exactly(*number),
            other => other.to_string(),
        }
    }

    pub(super) fn formula(self, span: &Span) -> Expr {
        let kind = match self {
            Self::Number(number) => ExprKind::Number(number),
            Self::Truth(truth) => ExprKind::Truth(truth),
            Self::Word(word) => ExprKind::Word(word),
        };
        Expr {
            kind,
            span: span.clone(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&number::decimal(*number)),
            Self::Truth(truth) => truth.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}
