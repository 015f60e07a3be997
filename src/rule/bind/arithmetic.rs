//! Exact fractions, as pairs of whole-number steps.

use num_integer::Integer;

use super::Binder;
use crate::dice::Comparison;
use crate::encounter::{Op, Range, Term};
use crate::error::{Error, Place};
use crate::number::Number;

/// Far enough inside 64 bits that no engine has to look out for overflow.
const NUMBERS: Range = Range::new(-LARGEST, LARGEST);
const LARGEST: i64 = 1_000_000_000_000_000_000;

/// The bottom is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    pub top: Term,
    pub bottom: Term,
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

impl Binder<'_, '_> {
    /// A number from outside, which may be too large to work with.
    pub(super) fn admit(&mut self, number: Number, at: &Place) -> Fraction {
        let Fraction { top, bottom } = number.into();
        Fraction {
            top: self.bounded(top, at),
            bottom: self.bounded(bottom, at),
        }
    }

    fn bounded(&mut self, term: Term, at: &Place) -> Term {
        if self.graph.range(term).within(NUMBERS) {
            return term;
        }
        self.fault(at.error("the numbers here can pass the limit of 18 digits"))
    }

    fn step(&mut self, op: Op, a: Term, b: Term, at: &Place) -> Term {
        let result = self.graph.op(op, a, b);
        self.bounded(result, at)
    }

    /// Both tops over one bottom.
    fn align(&mut self, a: Fraction, b: Fraction, at: &Place) -> (Term, Term, Term) {
        let (for_a, for_b) = match (a.bottom, b.bottom) {
            (x, y) if x == y => return (a.top, b.top, x),
            (Term::Const(x), Term::Const(y)) => {
                (Term::Const(y / x.gcd(&y)), Term::Const(x / x.gcd(&y)))
            }
            (x, y) => (y, x),
        };
        let mut times = |x, y| self.step(Op::Multiply, x, y, at);
        (
            times(a.top, for_a),
            times(b.top, for_b),
            times(a.bottom, for_a),
        )
    }

    /// Adds, subtracts, or takes the lesser or the greater.
    pub(super) fn combine(&mut self, op: Op, a: Fraction, b: Fraction, at: &Place) -> Fraction {
        let (a, b, bottom) = self.align(a, b, at);
        Fraction::reduced(self.step(op, a, b, at), bottom)
    }

    pub(super) fn negate(&mut self, number: Fraction) -> Fraction {
        Fraction {
            top: self.graph.op(Op::Subtract, Term::ZERO, number.top),
            ..number
        }
    }

    pub(super) fn multiply(&mut self, a: Fraction, b: Fraction, at: &Place) -> Fraction {
        let top = self.step(Op::Multiply, a.top, b.top, at);
        Fraction::reduced(top, self.step(Op::Multiply, a.bottom, b.bottom, at))
    }

    pub(super) fn divide(&mut self, a: Fraction, b: Fraction, at: &Place) -> Fraction {
        let mut inverse = Fraction {
            top: b.bottom,
            bottom: b.top,
        };
        let facts = self.graph.facts(b.top);
        if facts.range.least < 1 || facts.risky {
            let [negative, zero] =
                [Op::AtMost, Op::Equal].map(|op| self.graph.op(op, b.top, Term::ZERO));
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
    pub(super) fn round(&mut self, number: Fraction, at: &Place) -> Term {
        let half = Number::new(1, 2).into();
        let [up, down] = [Op::Add, Op::Subtract].map(|op| self.combine(op, number, half, at));
        let (up, down) = (self.floor(up), self.ceil(down));
        let negative = self.graph.op(Op::AtMost, number.top, Term::ZERO);
        self.graph.choose(negative, down, up)
    }

    pub(super) fn compare(
        &mut self,
        a: Fraction,
        comparison: Comparison,
        b: Fraction,
        at: &Place,
    ) -> Term {
        use Comparison::*;
        let (a, mut b, _) = self.align(a, b, at);
        if matches!(comparison, Less | AtLeast) {
            b = self.graph.op(Op::Subtract, b, Term::ONE);
        }
        let op = if matches!(comparison, Equal | Unequal) {
            Op::Equal
        } else {
            Op::AtMost
        };
        let truth = self.graph.op(op, a, b);
        if matches!(comparison, Unequal | More | AtLeast) {
            self.graph.not(truth)
        } else {
            truth
        }
    }

    pub(super) fn choose_number(
        &mut self,
        condition: Term,
        yes: Fraction,
        no: Fraction,
        at: &Place,
    ) -> Fraction {
        let (yes, no, bottom) = match (yes.bottom, no.bottom) {
            (Term::Const(_), Term::Const(_)) => self.align(yes, no, at),
            _ => (
                yes.top,
                no.top,
                self.graph.choose(condition, yes.bottom, no.bottom),
            ),
        };
        Fraction::reduced(self.graph.choose(condition, yes, no), bottom)
    }

    /// The number, but an error wherever it is not whole.
    pub(super) fn exactly(&mut self, number: Fraction, at: &Place) -> Term {
        if number.bottom == Term::ONE {
            return number.top;
        }
        let whole = self.floor(number);
        let differs = self.compare(number, Comparison::Unequal, Fraction::whole(whole), at);
        let rule = self.rule;
        self.unless(differs, whole, || {
            let error = rule.blame(at, "this can be a fraction, where a whole number is needed");
            error.help(format!("round it with floor({0}) or ceil({0})", at.text()))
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
