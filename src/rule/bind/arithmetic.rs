//! Exact fractions, as pairs of whole-number steps.

use num_integer::Integer;

use super::Binder;
use crate::dice::{Comparator, Expr};
use crate::encounter::{Node, Op, Range, Term};
use crate::error::{Error, Span};
use crate::number::Number;
use crate::text::thousands;

/// Far enough inside 64 bits that no engine has to look out for overflow.
const NUMBERS: Range = Range::new(-LARGEST, LARGEST);
const LARGEST: i64 = 1_000_000_000_000_000_000;

/// The bottom is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    pub top: Term,
    pub bottom: Term,
}

/// Two fractions over one bottom.
struct Aligned {
    first: Term,
    second: Term,
    bottom: Term,
}

impl Fraction {
    pub fn whole(top: Term) -> Self {
        Self {
            top,
            bottom: Term::ONE,
        }
    }

    pub fn constant(self) -> Option<Number> {
        match (self.top, self.bottom) {
            (Term::Const(top), Term::ONE) => Some(top.into()),
            (Term::Const(top), Term::Const(bottom)) => Some(Number::new(top, bottom)),
            _ => None,
        }
    }

    fn reduced(top: Term, bottom: Term) -> Self {
        let fraction = Self { top, bottom };
        fraction.constant().map_or(fraction, Self::from)
    }
}

impl From<Number> for Fraction {
    fn from(number: Number) -> Self {
        Self {
            top: Term::Const(*number.numer()),
            bottom: Term::Const(*number.denom()),
        }
    }
}

impl<'r> Binder<'r, '_> {
    /// A number from outside, which may be too large to work with.
    pub(super) fn admit(&mut self, number: Number, at: &Span) -> Fraction {
        let Fraction { top, bottom } = number.into();
        Fraction {
            top: self.bounded(top, at),
            bottom: self.bounded(bottom, at),
        }
    }

    fn bounded(&mut self, term: Term, at: &Span) -> Term {
        if self.graph.range(term).within(NUMBERS) {
            return term;
        }
        self.fault(at.error("the numbers here can pass the limit of 18 digits"))
    }

    fn step(&mut self, op: Op, a: Term, b: Term, at: &Span) -> Term {
        let result = self.graph.op(op, a, b);
        self.bounded(result, at)
    }

    fn align(&mut self, a: Fraction, b: Fraction, at: &Span) -> Aligned {
        if a.bottom == b.bottom {
            return Aligned {
                first: a.top,
                second: b.top,
                bottom: a.bottom,
            };
        }
        let common = match (a.bottom, b.bottom) {
            (Term::Const(x), Term::Const(y)) => x.gcd(&y),
            _ => 1,
        };
        let for_a = self.graph.op(Op::Divide, b.bottom, Term::Const(common));
        let for_b = self.graph.op(Op::Divide, a.bottom, Term::Const(common));
        Aligned {
            first: self.step(Op::Multiply, a.top, for_a, at),
            second: self.step(Op::Multiply, b.top, for_b, at),
            bottom: self.step(Op::Multiply, a.bottom, for_a, at),
        }
    }

    /// Adds, subtracts, or takes the lesser or the greater.
    pub(super) fn combine(&mut self, op: Op, a: Fraction, b: Fraction, at: &Span) -> Fraction {
        let aligned = self.align(a, b, at);
        let top = self.step(op, aligned.first, aligned.second, at);
        Fraction::reduced(top, aligned.bottom)
    }

    pub(super) fn negate(&mut self, number: Fraction) -> Fraction {
        Fraction {
            top: self.graph.op(Op::Subtract, Term::ZERO, number.top),
            ..number
        }
    }

    pub(super) fn multiply(&mut self, a: Fraction, b: Fraction, at: &Span) -> Fraction {
        let top = self.step(Op::Multiply, a.top, b.top, at);
        Fraction::reduced(top, self.step(Op::Multiply, a.bottom, b.bottom, at))
    }

    pub(super) fn divide(&mut self, a: Fraction, b: Fraction, at: &Span) -> Fraction {
        let mut inverse = Fraction {
            top: b.bottom,
            bottom: b.top,
        };
        let facts = self.graph.facts(b.top);
        if facts.range.least < 1 || facts.risky {
            let negative = self.graph.op(Op::AtMost, b.top, Term::ZERO);
            let zero = self.graph.op(Op::Equal, b.top, Term::ZERO);
            let sign = self.graph.choose(negative, Term::Const(-1), Term::ONE);
            let top = self.graph.op(Op::Multiply, inverse.top, sign);
            let size = self.graph.op(Op::Multiply, inverse.bottom, sign);
            inverse = Fraction {
                top: self.unless(zero, top, || at.error("this divides by zero")),
                bottom: self.graph.op(Op::Max, size, Term::ONE),
            };
        }
        self.multiply(a, inverse, at)
    }

    pub(super) fn floor(&mut self, number: Fraction) -> Term {
        self.graph.op(Op::Divide, number.top, number.bottom)
    }

    pub(super) fn ceil(&mut self, number: Fraction) -> Term {
        let short = self.graph.op(Op::Subtract, number.bottom, Term::ONE);
        let top = self.graph.op(Op::Add, number.top, short);
        self.floor(Fraction { top, ..number })
    }

    /// Halves go away from zero, as in a spreadsheet.
    pub(super) fn round(&mut self, number: Fraction, at: &Span) -> Term {
        let half = Number::new(1, 2).into();
        let raised = self.combine(Op::Add, number, half, at);
        let lowered = self.combine(Op::Subtract, number, half, at);
        let up = self.floor(raised);
        let down = self.ceil(lowered);
        let negative = self.graph.op(Op::AtMost, number.top, Term::ZERO);
        self.graph.choose(negative, down, up)
    }

    pub(super) fn compare(
        &mut self,
        a: Fraction,
        comparison: Comparator,
        b: Fraction,
        at: &Span,
    ) -> Term {
        use Comparator::*;
        let Aligned { first, second, .. } = self.align(a, b, at);
        let (first, second) = self.with_constants_gathered(first, second);
        let truth = match comparison {
            Equal | Unequal => self.graph.op(Op::Equal, first, second),
            AtMost | More => self.graph.op(Op::AtMost, first, second),
            Less | AtLeast => {
                let below = self.graph.op(Op::Subtract, second, Term::ONE);
                self.graph.op(Op::AtMost, first, below)
            }
        };
        if matches!(comparison, Unequal | More | AtLeast) {
            self.graph.not(truth)
        } else {
            truth
        }
    }

    /// Two sides of a comparison. `roll + 3 - 7` against 0 is `roll` against 4, so that cells
    /// which differ only in how they come to a target are seen to be alike.
    fn with_constants_gathered(&self, mut first: Term, mut second: Term) -> (Term, Term) {
        while let (Term::Node(id), Term::Const(target)) = (first, second) {
            let (rest, target) = match self.graph[id] {
                Node::Op(Op::Add, rest, Term::Const(more))
                | Node::Op(Op::Add, Term::Const(more), rest) => (rest, target.saturating_sub(more)),
                Node::Op(Op::Subtract, rest, Term::Const(less)) => {
                    (rest, target.saturating_add(less))
                }
                _ => break,
            };
            if !Range::only(target).within(NUMBERS) {
                break;
            }
            first = rest;
            second = Term::Const(target);
        }
        (first, second)
    }

    pub(super) fn choose_number(
        &mut self,
        condition: Term,
        yes: Fraction,
        no: Fraction,
        at: &Span,
    ) -> Fraction {
        let aligned = match (yes.bottom, no.bottom) {
            (Term::Const(_), Term::Const(_)) => self.align(yes, no, at),
            _ => Aligned {
                first: yes.top,
                second: no.top,
                bottom: self.graph.choose(condition, yes.bottom, no.bottom),
            },
        };
        let top = self.graph.choose(condition, aligned.first, aligned.second);
        Fraction::reduced(top, aligned.bottom)
    }

    /// The number, but an error wherever it is not whole.
    pub(super) fn exactly(&mut self, number: Fraction, at: &Span) -> Term {
        if number.bottom == Term::ONE {
            return number.top;
        }
        let whole = self.floor(number);
        let differs = self.compare(number, Comparator::Unequal, Fraction::whole(whole), at);
        let rule = self.rule;
        self.unless(differs, whole, || {
            let error = rule.blame(at, "this can be a fraction, where a whole number is needed");
            error.help(format!("round it with floor({0}) or ceil({0})", at.text()))
        })
    }

    /// A formula's value, but an error that names it as `what` wherever it is outside the range.
    pub(super) fn whole_within(&mut self, formula: &'r Expr, range: Range, what: &str) -> Term {
        let whole = self.whole(formula);
        self.within(whole, range, || {
            let least = thousands(range.least);
            let most = thousands(range.most);
            let cause = format!("{what} is outside the limit of {least} to {most}");
            formula.span.error(cause)
        })
    }

    /// The number, but an error wherever it is outside the range.
    pub(super) fn within(
        &mut self,
        number: Term,
        allowed: Range,
        error: impl FnOnce() -> Error,
    ) -> Term {
        let range = self.graph.range(number);
        if range.within(allowed) || self.graph.fault(number).is_some() {
            return number;
        }
        let mut held = self.graph.op(Op::Max, number, Term::Const(allowed.least));
        if range.most > allowed.most {
            held = self.graph.op(Op::Min, held, Term::Const(allowed.most));
        }
        let same = self.graph.op(Op::Equal, number, held);
        let outside = self.graph.not(same);
        self.unless(outside, held, error)
    }
}
