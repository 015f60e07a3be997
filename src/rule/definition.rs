//! Anything that has a name in formulas.

use super::input::Input;
use super::language::{Apartness, Type};
use super::table::LookupTable;
use super::wording::Prose;
use crate::dice::Expr;
use crate::error::Span;

#[derive(Clone, Debug)]
pub struct Definition {
    pub span: Span,
    pub about: Option<Prose>,
    pub role: Role,
    /// Found when the rule is validated, as are the rest.
    pub(super) value_type: Type,
    pub used: bool,
    pub(super) apart: Apartness,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a rule has few definitions")]
pub enum Role {
    Input(Input),
    /// An `own` value is worked out afresh for each creature.
    Value {
        formula: Expr,
        own: bool,
        /// Whether its dice are rolled afresh for each kind of creature.
        each_kind: bool,
    },
    Table(LookupTable),
    Counter {
        start: Expr,
    },
    /// A counter that each creature has for itself.
    OwnCounter {
        start: Expr,
    },
    Result {
        /// Whether a creature that has it loses its rounds.
        stops: bool,
        /// Whether it can fall on a creature that the same attempt removes.
        even_if_removed: bool,
    },
}

impl Role {
    /// Whether each creature has its own.
    pub fn is_own(&self) -> bool {
        matches!(
            self,
            Self::Value { own: true, .. } | Self::OwnCounter { .. }
        )
    }

    pub fn is_for_each_kind(&self) -> bool {
        matches!(self, Self::Value { each_kind, .. } if *each_kind)
    }
}

impl Definition {
    pub(super) fn new(span: Span, about: Option<Prose>, role: Role) -> Self {
        Self {
            span,
            about,
            role,
            value_type: Type::Number,
            used: false,
            apart: Apartness::No,
        }
    }

    /// A value's formula, an input's default, or a counter's start.
    pub fn formula(&self) -> Option<&Expr> {
        match &self.role {
            Role::Value { formula, .. } => Some(formula),
            Role::Input(input) => Some(&input.default),
            Role::Counter { start } | Role::OwnCounter { start } => Some(start),
            Role::Table(_) | Role::Result { .. } => None,
        }
    }

    pub(super) fn formula_mut(&mut self) -> Option<&mut Expr> {
        match &mut self.role {
            Role::Value { formula, .. } => Some(formula),
            Role::Input(input) => Some(&mut input.default),
            Role::Counter { start } | Role::OwnCounter { start } => Some(start),
            Role::Table(_) | Role::Result { .. } => None,
        }
    }

    /// A value that is worked out once an attempt.
    pub(super) fn of_value(formula: Expr) -> Self {
        let span = formula.span.clone();
        let role = Role::Value {
            formula,
            own: false,
            each_kind: false,
        };
        Self::new(span, None, role)
    }
}
