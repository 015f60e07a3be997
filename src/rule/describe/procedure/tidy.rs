//! Formulas with nothing in them that does nothing, and what can be seen in a formula at a glance.

use num_traits::CheckedAdd;

use crate::dice::{Comparator, Expr, ExprKind, Function, FunctionKind, Given, Operator};
use crate::error::Span;
use crate::number::{self, Number};
use crate::rule::clause::tree;
use crate::rule::{Setting, number_and_mark};

/// A value from the binder, for which a truth is a number, and a table's number a word.
pub fn literal(value: Setting, is_test: bool, span: &Span) -> Expr {
    let value = match value {
        Setting::Number(truth) if is_test => Setting::Truth(truth != Number::ZERO),
        Setting::Word(word) => number::parse(&word).map_or(Setting::Word(word), Setting::Number),
        other => other,
    };
    value.formula(span)
}

/// The terms of a sum, each with whether it is taken away. `attempt - 1` is one term.
pub fn addends(formula: &Expr) -> Vec<(bool, &Expr)> {
    split(formula, false, true)
}

/// A sum that is taken away as a whole stays whole, unless it `opens_all`.
fn split(formula: &Expr, is_taken: bool, opens_all: bool) -> Vec<(bool, &Expr)> {
    match &formula.kind {
        ExprKind::Negate(inner) => split(inner, !is_taken, opens_all),
        ExprKind::Chain(first, rest)
            if matches!(rest[0].0, Operator::Add | Operator::Subtract)
                && (opens_all || !is_taken)
                && !formula.is_earlier_attempts() =>
        {
            let mut terms = split(first, is_taken, opens_all);
            for (sign, part) in rest {
                let is_taken = is_taken != (*sign == Operator::Subtract);
                terms.extend(split(part, is_taken, opens_all));
            }
            terms
        }
        _ => vec![(is_taken, formula)],
    }
}

/// These parts in one formula, in the place of `whole`. The first one's operator is left out.
pub fn chain(mut parts: Vec<(Operator, Expr)>, whole: &Expr) -> Option<Expr> {
    if parts.len() < 2 {
        return parts.pop().map(|(_, only)| only);
    }
    let (_, first) = parts.remove(0);
    Some(whole.with(ExprKind::Chain(first.into(), parts)))
}

pub fn tidied(formula: Expr) -> Expr {
    let tidied = match &formula.kind {
        ExprKind::Chain(first, rest)
            if matches!(rest[0].0, Operator::Multiply | Operator::Divide) =>
        {
            product(first, rest, &formula)
        }
        ExprKind::Chain(..) | ExprKind::Negate(_) => sum(&formula, has_two_penalties(&formula)),
        ExprKind::Not(test) => opposite(test, &formula),
        ExprKind::Call(Function::Beats, parts) => {
            let needed = parts[1].needed();
            needed.map(|needed| formula.comparing(&parts[0], Comparator::AtLeast, needed))
        }
        _ => None,
    };
    tidied.unwrap_or(formula)
}

/// Such as `roll - 2 - (turn + 2)`, which would be said as a target of "2 + Turn number + 2".
fn has_two_penalties(formula: &Expr) -> bool {
    let is_penalty = |(is_taken, term): &(bool, &Expr)| {
        let number = term.number().filter(|number| *number != Number::ZERO);
        number.is_some_and(|number| *is_taken != (number < Number::ZERO))
    };
    let count = |opens_all| {
        split(formula, false, opens_all)
            .into_iter()
            .filter(is_penalty)
            .count()
    };
    count(false) > 0 && count(true) > count(false)
}

/// With its numbers added up, where the first of them stood.
fn sum(formula: &Expr, opens_all: bool) -> Option<Expr> {
    let sign = |is_taken| match is_taken {
        true => Operator::Subtract,
        false => Operator::Add,
    };
    let mut terms = Vec::new();
    let mut total = Number::ZERO;
    let mut place = None;
    for (is_taken, term) in split(formula, false, opens_all) {
        match term.number() {
            Some(number) => {
                total = total.checked_add(&if is_taken { -number } else { number })?;
                place = place.or((number != Number::ZERO).then_some(terms.len()));
            }
            None => terms.push((sign(is_taken), term.clone())),
        }
    }
    if let Some(place) = place.filter(|_| total != Number::ZERO) {
        let size = formula.with(ExprKind::Number(total.max(-total)));
        terms.insert(place, (sign(total < Number::ZERO), size));
    }
    let first = terms.iter().position(|(sign, _)| *sign == Operator::Add)?;
    terms[..=first].rotate_right(1);
    chain(terms, formula)
}

fn product(first: &Expr, rest: &[(Operator, Expr)], formula: &Expr) -> Option<Expr> {
    let mut factors = [&[(Operator::Multiply, first.clone())], rest].concat();
    let is_zero =
        |(sign, factor): &(Operator, Expr)| *sign == Operator::Multiply && factor.is_nothing();
    if factors.iter().any(is_zero) {
        return Some(formula.with(ExprKind::Number(Number::ZERO)));
    }
    factors.retain(|(_, factor)| factor.whole() != Some(1));
    (factors.first()?.0 == Operator::Multiply).then_some(())?;
    chain(factors, formula)
}

fn opposite(test: &Expr, formula: &Expr) -> Option<Expr> {
    match test.kind.clone() {
        ExprKind::Not(inner) => Some(*inner),
        ExprKind::Compare(left, sign, right) => {
            Some(formula.with(ExprKind::Compare(left, sign.opposite(), right)))
        }
        _ => None,
    }
}

impl Expr {
    /// Another formula in its place.
    pub(crate) fn with(&self, kind: ExprKind) -> Self {
        let span = self.span.clone();
        Self { kind, span }
    }

    /// A test in its place, of some formula against a plain number.
    pub(super) fn comparing(&self, left: &Self, sign: Comparator, right: Number) -> Self {
        let right = self.with(ExprKind::Number(right));
        self.with(ExprKind::Compare(left.clone().into(), sign, right.into()))
    }

    pub(crate) fn literal(&self) -> Option<Setting> {
        match &self.kind {
            ExprKind::Truth(truth) => Some(Setting::Truth(*truth)),
            ExprKind::Word(word) => Some(Setting::Word(word.clone())),
            _ => self.number().map(Setting::Number),
        }
    }

    pub(crate) fn truth(&self) -> Option<bool> {
        match self.kind {
            ExprKind::Truth(truth) => Some(truth),
            _ => None,
        }
    }

    /// The number of a table's entry, such as `7*`.
    fn needed(&self) -> Option<Number> {
        match &self.kind {
            ExprKind::Word(entry) => number_and_mark(entry).0,
            _ => self.number(),
        }
    }

    pub(crate) fn is_nothing(&self) -> bool {
        self.whole() == Some(0) || self.truth() == Some(false)
    }

    /// Whether it is a number of creatures that always takes in every target.
    pub(crate) fn is_everyone(&self) -> bool {
        use Given::*;
        matches!(
            self.kind,
            ExprKind::Given(Targets | Fresh | Remaining | Count)
        )
    }

    pub(crate) fn is_earlier_attempts(&self) -> bool {
        let parts = tree::pair(self, Operator::Subtract);
        parts.is_some_and(|(attempt, one)| {
            attempt.is_given(Given::Attempt) && one.whole() == Some(1)
        })
    }

    pub(crate) fn is_dice(&self) -> bool {
        matches!(self.kind, ExprKind::Dice(_))
    }

    /// The pool that it reads die by die.
    pub(crate) fn pool(&self) -> Option<&Self> {
        match &self.kind {
            ExprKind::Call(Function::Successes, parts) => parts[0].parts().first().copied(),
            ExprKind::Call(function, parts) if function.kind() == FunctionKind::OfPool => {
                parts.first()
            }
            _ => None,
        }
    }

    pub(super) fn is_test(&self) -> bool {
        match self.kind {
            ExprKind::Not(_) | ExprKind::Compare(..) => true,
            ExprKind::Call(function, _) => function.kind() == FunctionKind::Test,
            _ => false,
        }
    }

    pub(super) fn reads_a_mark(&self) -> bool {
        match &self.kind {
            ExprKind::Compare(_, _, mark) => {
                matches!(mark.kind, ExprKind::Word(_)) && mark.needed().is_none()
            }
            kind => matches!(kind, ExprKind::Call(Function::Mark, _)),
        }
    }

    pub(super) fn divides_by(&self, part: usize) -> bool {
        matches!(&self.kind, ExprKind::Chain(_, rest) if rest[part - 1].0 == Operator::Divide)
    }

    /// `min` or `max` of a formula and a plain number.
    pub(crate) fn bounded(&self) -> Option<(Function, &Self, Number)> {
        let ExprKind::Call(function @ (Function::Min | Function::Max), parts) = &self.kind else {
            return None;
        };
        match &parts[..] {
            [part, limit] | [limit, part] if let Some(limit) = limit.number() => {
                Some((*function, part, limit))
            }
            _ => None,
        }
    }
}
