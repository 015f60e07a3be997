//! What stands in a clause's blank: terms of the tree, or their text.

use super::tree;
use crate::dice::{self, Expr, ExprKind, Operator};
use crate::error::Span;

/// The terms of a sum. Most blanks hold just one, and an empty one is 0.
#[derive(Clone, Debug, Default)]
pub struct Addends<'r>(pub Vec<Addend<'r>>);

#[derive(Clone, Copy, Debug)]
pub struct Addend<'r> {
    pub is_taken: bool,
    pub formula: &'r Expr,
}

/// Where text is to stand, as the least [`Expr::tightness`] that needs no brackets there.
#[derive(Clone, Copy)]
pub enum Surroundings {
    InList = 2,
    AfterNot = 3,
    AsSum = 4,
    AsTerm = 5,
    AsFactor = 6,
}

impl<'r> Addends<'r> {
    pub fn whole(formula: &'r Expr) -> Self {
        Self(vec![Addend {
            is_taken: false,
            formula,
        }])
    }

    /// A sum's terms. One in brackets stays whole.
    pub fn split(formula: &'r Expr) -> Self {
        match &formula.kind {
            ExprKind::Chain(first, rest)
                if matches!(rest[0].0, Operator::Add | Operator::Subtract) =>
            {
                let mut sum = Self::whole(first);
                sum.0.extend(rest.iter().map(|(sign, formula)| Addend {
                    is_taken: *sign == Operator::Subtract,
                    formula,
                }));
                sum
            }
            _ => Self::whole(formula),
        }
    }

    /// Its formula, if it is one term that is added.
    pub fn only(&self) -> Option<&'r Expr> {
        match self.0[..] {
            [term] if !term.is_taken => Some(term.formula),
            _ => None,
        }
    }

    /// Its first term, if that is added, and the rest.
    pub(super) fn lead(mut self) -> Option<(&'r Expr, Self)> {
        let first = *self.0.first().filter(|first| !first.is_taken)?;
        self.0.remove(0);
        Some((first.formula, self))
    }

    pub(super) fn negated(mut self) -> Self {
        for term in &mut self.0 {
            term.is_taken = !term.is_taken;
        }
        self
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// What is left once each of the other's terms is struck out, if it has them all.
    pub(super) fn without(mut self, other: &Self) -> Option<Self> {
        for struck in &other.0 {
            let at = self.0.iter().position(|term| {
                term.is_taken == struck.is_taken && tree::same(term.formula, struck.formula)
            })?;
            self.0.remove(at);
        }
        Some(self)
    }

    pub(super) fn has_dice(&self) -> bool {
        self.0.iter().any(|term| term.formula.rolls())
    }
}

/// Each term is as it was typed, so this needs formulas whose spans are exact.
impl From<Addends<'_>> for String {
    fn from(sum: Addends) -> Self {
        if let Some(only) = sum.only() {
            return only.span.text().into();
        }
        let mut text = Self::new();
        for term in &sum.0 {
            text += match (text.is_empty(), term.is_taken) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &Surroundings::AsTerm.fit(term.formula.span.text());
        }
        text
    }
}

impl Surroundings {
    /// The text, in brackets if it would otherwise be read with its neighbours.
    pub fn fit(self, text: &str) -> String {
        let text = text.trim();
        let holds = |formula: Expr| {
            let is_bracketed = formula.span.text() != text && text.starts_with('(');
            is_bracketed || formula.tightness() >= self as u8
        };
        match parsed(text).is_some_and(holds) {
            true => text.into(),
            false => format!("({text})"),
        }
    }
}

/// Whether the last term of this text is taken away.
pub fn ends_by_taking(text: &str) -> bool {
    let last_is_taken = |formula: Expr| {
        let terms = Addends::split(&formula).0;
        terms.last().is_some_and(|last| last.is_taken)
    };
    parsed(text).is_some_and(last_is_taken)
}

fn parsed(text: &str) -> Option<Expr> {
    dice::parse(text, &Span::whole("a blank", text)).ok()
}
