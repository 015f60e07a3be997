//! The shapes that clauses look for in a formula.

use crate::dice::{Comparator, Expr, ExprKind, Function, Given, Operator};

pub fn is_lookup(formula: &Expr) -> bool {
    matches!(formula.kind, ExprKind::Lookup(..))
}

pub fn word(formula: &Expr) -> Option<&str> {
    match &formula.kind {
        ExprKind::Word(word) => Some(word),
        _ => None,
    }
}

pub fn is_dice(formula: &Expr) -> bool {
    matches!(formula.kind, ExprKind::Dice(_))
}

/// What is between the brackets, if it calls this function with so many parts.
pub fn call<const PARTS: usize>(formula: &Expr, wanted: Function) -> Option<&[Expr; PARTS]> {
    match &formula.kind {
        ExprKind::Call(function, parts) if *function == wanted => parts.as_slice().try_into().ok(),
        _ => None,
    }
}

/// Its two sides, if it is just two things with this sign between them.
pub fn pair(formula: &Expr, wanted: Operator) -> Option<(&Expr, &Expr)> {
    match &formula.kind {
        ExprKind::Chain(left, rest) => match rest.as_slice() {
            [(operator, right)] if *operator == wanted => Some((left, right)),
            _ => None,
        },
        _ => None,
    }
}

/// A comparison as it is written, and then read from right to left.
pub fn both_ways(formula: &Expr) -> Vec<(&Expr, Comparator, &Expr)> {
    match &formula.kind {
        ExprKind::Compare(left, comparison, right) => vec![
            (left, *comparison, right),
            (right, mirrored(*comparison), left),
        ],
        _ => Vec::new(),
    }
}

/// Whether it is `name == 0`.
pub fn is_none_of(formula: &Expr, name: Given) -> bool {
    both_ways(formula).iter().any(|(left, comparison, right)| {
        left.is_given(name) && *comparison == Comparator::Equal && right.whole() == Some(0)
    })
}

/// What holds once the sides have changed places, or signs.
pub fn mirrored(comparison: Comparator) -> Comparator {
    match comparison {
        Comparator::Less => Comparator::More,
        Comparator::AtMost => Comparator::AtLeast,
        Comparator::More => Comparator::Less,
        Comparator::AtLeast => Comparator::AtMost,
        Comparator::Equal | Comparator::Unequal => comparison,
    }
}

/// Whether two formulas always have one value. Dice in two places never do.
pub fn same(left: &Expr, right: &Expr) -> bool {
    std::ptr::eq(left, right) || left == right && !left.rolls()
}
