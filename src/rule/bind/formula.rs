//! A checked formula to steps. Errors become faults, which count only if an attempt meets them.

use super::{Binder, BoundValue, Fraction};
use crate::dice::{Comparator, Expr, ExprKind, Function, Operator};
use crate::encounter::{Op, Term};
use crate::error::Span;
use crate::rule::language::Apartness;

const MOST_STEPS: usize = 200_000;

impl From<Term> for BoundValue {
    fn from(term: Term) -> Self {
        Self::Number(Fraction::whole(term))
    }
}

impl<'r> Binder<'r, '_> {
    pub(super) fn value(&mut self, formula: &'r Expr) -> BoundValue {
        let at = &formula.span;
        if let Some(fault) = self.too_many_steps(at) {
            return fault.into();
        }
        match &formula.kind {
            ExprKind::Number(number) => BoundValue::Number(self.admit(*number, at)),
            ExprKind::Truth(truth) => Term::Const((*truth).into()).into(),
            ExprKind::Word(word) => self.word(word),
            ExprKind::Name(name) => self.named(name, at),
            ExprKind::Given(given) => self.given_unless_open(*given, at),
            ExprKind::Negate(inner) => {
                let inner = self.number(inner);
                BoundValue::Number(self.negate(inner))
            }
            ExprKind::Not(inner) => {
                let inner = self.truth(inner);
                self.graph.not(inner).into()
            }
            ExprKind::Chain(first, rest) => BoundValue::Number(self.chain(first, rest, at)),
            ExprKind::Compare(left, comparison, right) => {
                self.comparison(left, *comparison, right, at).into()
            }
            ExprKind::Call(function, parts) => self.call(formula, *function, parts),
            ExprKind::Lookup(table, keys) => self.lookup(table, keys),
            ExprKind::Dice(dice) if dice.picks.len() > 1 => {
                self.pool_total(formula, Apartness::ByDie).into()
            }
            ExprKind::Dice(dice) => self.dice(dice).into(),
        }
    }

    /// Counts a step of binding, and gives a fault once there have been too many.
    #[inline]
    pub(super) fn too_many_steps(&mut self, at: &Span) -> Option<Term> {
        self.steps += 1;
        let error = || at.error("an attempt passes the limit of 200,000 steps");
        (self.steps.max(self.graph.ids().len()) > MOST_STEPS).then(|| self.fault(error()))
    }

    pub(super) fn number(&mut self, formula: &'r Expr) -> Fraction {
        let value = self.value(formula);
        self.as_number(value, &formula.span)
    }

    pub(super) fn truth(&mut self, formula: &'r Expr) -> Term {
        self.number(formula).top
    }

    pub(super) fn whole(&mut self, formula: &'r Expr) -> Term {
        let number = self.number(formula);
        self.exactly(number, &formula.span)
    }

    fn chain(&mut self, first: &'r Expr, rest: &'r [(Operator, Expr)], at: &Span) -> Fraction {
        let mut all = self.number(first);
        for (operator, part) in rest {
            if matches!(
                (operator, all.top),
                (Operator::And, Term::ZERO) | (Operator::Or, Term::ONE)
            ) {
                break;
            }
            let next = self.number(part);
            all = match operator {
                Operator::And => Fraction::whole(self.graph.and(all.top, next.top)),
                Operator::Or => Fraction::whole(self.graph.or(all.top, next.top)),
                Operator::Add => self.combine(Op::Add, all, next, at),
                Operator::Subtract => self.combine(Op::Subtract, all, next, at),
                Operator::Multiply => self.multiply(all, next, at),
                Operator::Divide => self.divide(all, next, at),
            };
        }
        all
    }

    fn comparison(
        &mut self,
        left: &'r Expr,
        comparison: Comparator,
        right: &'r Expr,
        at: &Span,
    ) -> Term {
        let a = self.value(left);
        let b = self.value(right);
        if matches!(comparison, Comparator::Equal | Comparator::Unequal) {
            let equal = self.equal(a, b, at);
            return if comparison == Comparator::Equal {
                equal
            } else {
                self.graph.not(equal)
            };
        }
        let a = self.as_number(a, &left.span);
        let b = self.as_number(b, &right.span);
        self.compare(a, comparison, b, at)
    }

    fn call(&mut self, formula: &'r Expr, function: Function, parts: &'r [Expr]) -> BoundValue {
        let at = &formula.span;
        match function {
            Function::If => match self.truth(&parts[0]) {
                Term::ZERO => self.value(&parts[2]),
                Term::Const(_) => self.value(&parts[1]),
                condition => {
                    let yes = self.value(&parts[1]);
                    let no = self.value(&parts[2]);
                    self.choose(condition, yes, no, at)
                }
            },
            Function::Successes => self.successes(&parts[0]).into(),
            Function::Highest | Function::Lowest | Function::Middle | Function::Matches => {
                self.read_pool(function, &parts[0]).into()
            }
            Function::KeepHighest | Function::KeepLowest => {
                self.pool_total(formula, Apartness::ByDie).into()
            }
            Function::Beats => self.beats(&parts[0], &parts[1]),
            Function::Mark => self.mark(&parts[0]),
            Function::StrongestRow => self.strongest_row(&parts[0]),
            Function::Is => self.is_named(&parts[0]).into(),
            Function::Min
            | Function::Max
            | Function::Floor
            | Function::Ceil
            | Function::Round
            | Function::Abs
            | Function::Clamp
            | Function::Mod => BoundValue::Number(self.calculate(function, parts, at)),
        }
    }

    fn calculate(&mut self, function: Function, parts: &'r [Expr], at: &Span) -> Fraction {
        let first = self.number(&parts[0]);
        let rest = parts[1..].iter();
        let mut with = |op, all, part| {
            let next = self.number(part);
            self.combine(op, all, next, at)
        };
        match function {
            Function::Min => rest.fold(first, |all, part| with(Op::Min, all, part)),
            Function::Max => rest.fold(first, |all, part| with(Op::Max, all, part)),
            Function::Clamp => {
                let raised = with(Op::Max, first, &parts[1]);
                with(Op::Min, raised, &parts[2])
            }
            Function::Floor => Fraction::whole(self.floor(first)),
            Function::Ceil => Fraction::whole(self.ceil(first)),
            Function::Round => Fraction::whole(self.round(first, at)),
            Function::Abs => {
                let negated = self.negate(first);
                self.combine(Op::Max, first, negated, at)
            }
            Function::Mod => {
                let divisor = self.number(&parts[1]);
                let quotient = self.divide(first, divisor, at);
                let times = Fraction::whole(self.floor(quotient));
                let multiple = self.multiply(times, divisor, at);
                self.combine(Op::Subtract, first, multiple, at)
            }
            _ => unreachable!("not arithmetic"),
        }
    }
}
