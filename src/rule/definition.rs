//! Anything that has a name in formulas.

use super::input::Input;
use super::language::Type;
use super::table::LookupTable;
use super::wording::Prose;
use crate::dice::Expr;
use crate::error::Place;

#[derive(Clone, Debug)]
pub struct Definition {
    pub place: Place,
    pub about: Option<Prose>,
    pub role: Role,
    /// Found when the rule is validated, as is `used`.
    pub(super) value_type: Type,
    pub used: bool,
}

#[derive(Clone, Debug)]
pub enum Role {
    Input(Input),
    /// An `own` value is worked out afresh for each creature.
    Value {
        formula: Expr,
        own: bool,
    },
    Table(LookupTable),
    Counter {
        start: Expr,
    },
    Result,
}

impl Definition {
    pub(super) fn new(place: Place, about: Option<Prose>, role: Role) -> Self {
        Self {
            place,
            about,
            role,
            value_type: Type::Number,
            used: false,
        }
    }

    /// A value that is worked out once an attempt.
    pub(super) fn of_value(formula: Expr) -> Self {
        let place = formula.place.clone();
        let role = Role::Value {
            formula,
            own: false,
        };
        Self::new(place, None, role)
    }
}
