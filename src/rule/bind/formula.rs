//! A checked formula to steps. Errors become faults, which count only if an attempt meets them.

use super::throw::Purpose;
use super::{Binder, Fraction, Value};
use crate::dice::{Comparison, Dice, Expr, Operator, Shape};
use crate::encounter::{Handful, Node, Op, Range, Roll, Take, Term};
use crate::error::Place;
use crate::rule::Role;
use crate::rule::functions::{Function, signature};

const MOST_DICE: i64 = 10_000;
const MOST_SIDES: i64 = 10_000;
const MOST_STEPS: usize = 200_000;

impl From<Term> for Value {
    fn from(term: Term) -> Self {
        Self::Number(Fraction::whole(term))
    }
}

impl<'r> Binder<'r, '_> {
    pub(super) fn value(&mut self, formula: &'r Expr) -> Value {
        let at = &formula.place;
        if let Some(fault) = self.too_many_steps(at) {
            return fault;
        }
        match &formula.shape {
            Shape::Number(number) => Value::Number(self.admit(*number, at)),
            Shape::Truth(truth) => Term::Const((*truth).into()).into(),
            Shape::Word(word) => self.word(word),
            Shape::Name(name) => self.named(name, at),
            Shape::Negate(inner) => {
                let inner = self.number(inner);
                Value::Number(self.negate(inner))
            }
            Shape::Not(inner) => {
                let inner = self.truth(inner);
                self.graph.not(inner).into()
            }
            Shape::Chain(first, rest) => Value::Number(self.chain(first, rest, at)),
            Shape::Compare(left, comparison, right) => {
                self.comparison(left, *comparison, right, at).into()
            }
            Shape::Call(name, parts) => self.call(name, parts, at),
            Shape::Dice(dice) => self.dice(dice, None).into(),
        }
    }

    /// Counts a step of binding, and gives a fault once there have been too many.
    pub(super) fn too_many_steps(&mut self, at: &Place) -> Option<Value> {
        self.steps += 1;
        let error = || at.error("an attempt passes the limit of 200,000 steps");
        (self.steps.max(self.graph.ids().len()) > MOST_STEPS).then(|| self.fault(error()).into())
    }

    pub(super) fn number(&mut self, formula: &'r Expr) -> Fraction {
        let value = self.value(formula);
        self.as_number(value, &formula.place)
    }

    pub(super) fn truth(&mut self, formula: &'r Expr) -> Term {
        self.number(formula).top
    }

    pub(super) fn whole(&mut self, formula: &'r Expr) -> Term {
        let number = self.number(formula);
        self.exactly(number, &formula.place)
    }

    fn chain(&mut self, first: &'r Expr, rest: &'r [(Operator, Expr)], at: &Place) -> Fraction {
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
        comparison: Comparison,
        right: &'r Expr,
        at: &Place,
    ) -> Term {
        let (a, b) = (self.value(left), self.value(right));
        if matches!(comparison, Comparison::Equal | Comparison::Unequal) {
            let equal = self.equal(a, b, at);
            return if comparison == Comparison::Equal {
                equal
            } else {
                self.graph.not(equal)
            };
        }
        let (a, b) = (
            self.as_number(a, &left.place),
            self.as_number(b, &right.place),
        );
        self.compare(a, comparison, b, at)
    }

    fn call(&mut self, name: &str, parts: &'r [Expr], at: &Place) -> Value {
        if let Some(Role::Table(table)) = self.rule.definitions.get(name).map(|it| &it.role) {
            return self.lookup(name, table, parts);
        }
        let function = signature(name).expect("a validated function").function;
        match function {
            Function::If => match self.truth(&parts[0]) {
                Term::ZERO => self.value(&parts[2]),
                Term::Const(_) => self.value(&parts[1]),
                condition => {
                    let (yes, no) = (self.value(&parts[1]), self.value(&parts[2]));
                    self.choose(condition, yes, no, at)
                }
            },
            Function::Successes => self.successes(&parts[0]).into(),
            Function::Beats => self.beats(&parts[0], &parts[1]),
            Function::Mark => self.mark(&parts[0]),
            _ => Value::Number(self.calculate(function, parts, at)),
        }
    }

    fn calculate(&mut self, function: Function, parts: &'r [Expr], at: &Place) -> Fraction {
        let first = self.number(&parts[0]);
        let mut with = |op, all, part| {
            let next = self.number(part);
            self.combine(op, all, next, at)
        };
        match function {
            Function::Min => parts[1..]
                .iter()
                .fold(first, |all, part| with(Op::Min, all, part)),
            Function::Max => parts[1..]
                .iter()
                .fold(first, |all, part| with(Op::Max, all, part)),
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
            Function::If | Function::Successes | Function::Beats | Function::Mark => {
                unreachable!("not arithmetic")
            }
        }
    }

    fn successes(&mut self, test: &'r Expr) -> Term {
        let Shape::Compare(pool, comparison, target) = &test.shape else {
            unreachable!("the check wants a comparison");
        };
        let Shape::Dice(dice) = &pool.shape else {
            unreachable!("the check wants dice");
        };
        let target = self.number(target);
        let (floor, ceil) = (self.floor(target), self.ceil(target));
        let any = Term::Const(MOST_SIDES);
        let (low, high) = match comparison {
            Comparison::AtLeast => (ceil, any),
            Comparison::More => (self.graph.op(Op::Add, floor, Term::ONE), any),
            Comparison::AtMost => (Term::ONE, floor),
            Comparison::Less => (Term::ONE, self.graph.op(Op::Subtract, ceil, Term::ONE)),
            Comparison::Equal | Comparison::Unequal => (ceil, floor),
        };
        self.dice(dice, Some(Take::Successes(low, high)))
    }

    fn dice(&mut self, dice: &'r Dice, take: Option<Take<Term>>) -> Term {
        let count = self.whole_within(&dice.count, Range::new(0, MOST_DICE), "the number of dice");
        let sides = match dice.explodes {
            true => self.whole_within(
                &dice.sides,
                Range::new(2, MOST_SIDES),
                "the number of sides of an exploding die",
            ),
            false => self.whole_within(
                &dice.sides,
                Range::new(1, MOST_SIDES),
                "the number of sides",
            ),
        };
        let take = take.unwrap_or_else(|| match &dice.keep {
            Some((which, kept)) => Take::Keep(
                *which,
                self.whole_within(kept, Range::new(0, MOST_DICE), "the number of dice kept"),
            ),
            None => Take::Sum,
        });
        let site = self.site(Purpose::Written(dice));
        let dice = Handful {
            count,
            sides,
            explodes: dice.explodes,
            take,
        };
        let node = Node::Roll(
            Roll {
                site,
                own: self.scope.own,
                dice,
            }
            .into(),
        );
        let operands = node.operands();
        if let Some(fault) = operands.iter().find(|&&it| self.graph.fault(it).is_some()) {
            return *fault;
        }
        let is_nothing = count == Term::ZERO && operands.iter().all(|it| it.node().is_none());
        if is_nothing {
            Term::ZERO
        } else {
            self.graph.add(node)
        }
    }
}
