//! As much of a condition's meaning as it takes to see that one follows from another.

use std::rc::Rc;

use crate::dice::{Comparator, Expr, ExprKind, Function, Operator};
use crate::number::to_f64;

use crate::rule::clause::Addends;
use crate::rule::{Role, Rule};

/// Each condition is compared with all the others, so no more of one is read than this.
const MOST_PARTS: usize = 100;

pub enum Premise {
    /// With none, it always holds.
    All(Vec<Premise>),
    Any(Vec<Premise>),
    /// The sum is above 0, or else may be 0 too.
    Positive {
        sum: LinearSum,
        or_zero: bool,
    },
    /// A formula is this word or is not. A condition is the word `true`.
    Is {
        subject: Expr,
        word: String,
        holds: bool,
    },
    /// It rolls dice of its own, or is too long.
    Unknown,
}

/// A number, and multiples of formulas.
#[derive(Clone, Default)]
pub struct LinearSum {
    number: f64,
    terms: Vec<(Rc<Expr>, f64)>,
}

/// The numbers that some formulas are taken to be.
pub type Assumed<'a> = &'a dyn Fn(&Expr) -> Option<f64>;

impl Premise {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// That `formula` is true, or that it is false.
    pub fn of(rule: &Rule, formula: &Expr, holds: bool) -> Self {
        let parts_left = MOST_PARTS;
        PremiseReader { rule, parts_left }.condition(formula, holds)
    }

    /// Whether it is plainly always true, or always false.
    pub fn is_fixed(&self) -> bool {
        let never = Self::Any(Vec::new());
        Self::ALWAYS.implies(self, &|_| None) || self.implies(&never, &|_| None)
    }

    /// Whether it is plain to see that `other` holds whenever this does.
    pub fn implies(&self, other: &Self, assumed: Assumed) -> bool {
        use Premise::*;
        match (self, other) {
            (Any(cases), _) => cases.iter().all(|case| case.implies(other, assumed)),
            (_, All(needs)) => needs.iter().all(|need| self.implies(need, assumed)),
            (_, Any(ways)) if ways.iter().any(|way| self.implies(way, assumed)) => true,
            (All(facts), _) => facts.iter().any(|fact| fact.implies(other, assumed)),
            (
                Positive { sum: hard, or_zero },
                Positive {
                    sum: easy,
                    or_zero: allows_zero,
                },
            ) => {
                let mut slack = easy.clone();
                slack.add(hard, -1.0);
                let is_enough = |slack| slack > 0.0 || slack == 0.0 && (*allows_zero || !or_zero);
                slack.value(assumed).is_some_and(is_enough)
            }
            (
                Is {
                    subject,
                    word,
                    holds,
                },
                Is {
                    subject: same,
                    word: other,
                    holds: other_holds,
                },
            ) => {
                let is_same = word == other && holds == other_holds;
                subject == same && (is_same || word != other && *holds && !other_holds)
            }
            _ => false,
        }
    }
}

impl LinearSum {
    fn add(&mut self, other: &Self, times: f64) {
        self.number += times * other.number;
        for (term, multiple) in &other.terms {
            match self.terms.iter_mut().find(|(own, _)| own == term) {
                Some((_, own)) => *own += times * multiple,
                None => self.terms.push((term.clone(), times * multiple)),
            }
        }
    }

    fn value(&self, assumed: Assumed) -> Option<f64> {
        let mut terms = self.terms.iter().filter(|(_, multiple)| *multiple != 0.0);
        terms.try_fold(self.number, |value, (term, multiple)| {
            Some(value + multiple * assumed(term)?)
        })
    }
}

struct PremiseReader<'r> {
    rule: &'r Rule,
    parts_left: usize,
}

impl<'r> PremiseReader<'r> {
    fn condition(&mut self, formula: &'r Expr, holds: bool) -> Premise {
        let Some(formula) = self.meaning(formula) else {
            return Premise::Unknown;
        };
        match &formula.kind {
            ExprKind::Truth(truth) => joined(*truth == holds, Vec::new()),
            ExprKind::Not(inner) => self.condition(inner, !holds),
            ExprKind::Chain(_, rest) if rest.len() < self.parts_left => {
                let parts = formula.parts().into_iter();
                let parts = parts.map(|part| self.condition(part, holds)).collect();
                joined((rest[0].0 == Operator::And) == holds, parts)
            }
            ExprKind::Compare(left, sign, right) => match &right.kind {
                ExprKind::Word(word) if self.rule.marks.meanings.is_empty() => {
                    self.is(left, word, (*sign == Comparator::Equal) == holds)
                }
                _ if holds => self.comparison(left, *sign, right),
                _ => self.comparison(left, sign.opposite(), right),
            },
            _ => self.is(formula, "true", holds),
        }
    }

    fn is(&self, subject: &Expr, word: &str, holds: bool) -> Premise {
        if subject.rolls() {
            return Premise::Unknown;
        }
        let word = match self.rule.marks.cased.contains(word) {
            true => word.into(),
            false => word.to_lowercase(),
        };
        let subject = subject.clone();
        Premise::Is {
            subject,
            word,
            holds,
        }
    }

    fn comparison(&mut self, left: &'r Expr, sign: Comparator, right: &'r Expr) -> Premise {
        use Comparator::*;
        let mut both = |signs: [_; 2]| signs.map(|sign| self.comparison(left, sign, right)).into();
        let (greater, less) = match sign {
            Equal => return Premise::All(both([AtLeast, AtMost])),
            Unequal => return Premise::Any(both([More, Less])),
            More | AtLeast => (left, right),
            Less | AtMost => (right, left),
        };
        let or_zero = matches!(sign, AtLeast | AtMost);
        let floors = match &less.kind {
            ExprKind::Call(Function::Max, floors) => floors,
            _ => std::slice::from_ref(less),
        };
        let over = |floor| {
            let mut sum = self.sum(greater)?;
            sum.add(&self.sum(floor)?, -1.0);
            Some(Premise::Positive { sum, or_zero })
        };
        let all: Option<_> = floors.iter().map(over).collect();
        all.map_or(Premise::Unknown, Premise::All)
    }

    fn sum(&mut self, formula: &'r Expr) -> Option<LinearSum> {
        let formula = self.meaning(formula)?;
        let mut sum = LinearSum::default();
        match &formula.kind {
            ExprKind::Number(number) => sum.number = to_f64(*number),
            ExprKind::Negate(inner) => sum.add(&self.sum(inner)?, -1.0),
            ExprKind::Chain(_, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
                for term in Addends::split(formula).0 {
                    sum.add(
                        &self.sum(term.formula)?,
                        if term.is_taken { -1.0 } else { 1.0 },
                    );
                }
            }
            _ if formula.rolls() => return None,
            _ => sum.terms.push((Rc::new(formula.clone()), 1.0)),
        }
        Some(sum)
    }

    /// What a name stands for, unless that is a roll, or something that can be set in its place.
    fn meaning(&mut self, formula: &'r Expr) -> Option<&'r Expr> {
        self.parts_left = self.parts_left.checked_sub(1)?;
        if let ExprKind::Name(name) = &formula.kind
            && let Some(Role::Value { formula, .. }) =
                self.rule.definitions.get(name).map(|named| &named.role)
            && !formula.rolls()
            && name != "turn"
        {
            return self.meaning(formula);
        }
        Some(formula)
    }
}

fn joined(needs_all: bool, parts: Vec<Premise>) -> Premise {
    if needs_all {
        Premise::All(parts)
    } else {
        Premise::Any(parts)
    }
}
