//! The steps that a graph is made of.

use smallvec::SmallVec;

use super::{Range, Roll};

pub type Id = usize;

/// A number. True is 1 and false is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Const(i64),
    Node(Id),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Read(Var, Range),
    Op(Op, Term, Term),
    /// Only the branch taken counts: the other's dice are not needed, and its faults are none.
    If(Term, Term, Term),
    Roll(Box<Roll>),
    Each(Box<Each>),
    /// One of the sums of an `Each`.
    Total(Id, usize),
    /// A kind's roster, as an `Each` leaves it. Only the engines know what the number means.
    Roster(Id),
    /// An error, should an attempt ever need this number.
    Fault(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Var {
    Attempt,
    Slot(usize),
    /// One of the sums of the `Each` under way, before the present creature.
    SoFar(usize),
    /// One of the things that the present creature of a roster remembers.
    Memory(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. The divisor is at least 1.
    Divide,
    Min,
    Max,
    AtMost,
    Equal,
}

/// Works out `adds` once for each of `times` creatures, and sums them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Each {
    /// Two kinds are two crowds, however alike.
    pub kind: usize,
    pub times: Term,
    pub adds: Vec<Term>,
    /// If there is one, the creatures are the kind's whole roster.
    pub pass: Option<Pass>,
}

/// What going through a roster changes. Passes take effect in the order of their nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    /// The roster as it finds it: a slot, or what the pass before left.
    pub before: Term,
    /// Places in a creature's memory, with their next values.
    pub writes: Vec<(usize, Term)>,
    /// False once a creature is out for good. It adds nothing after that, and may be skipped.
    pub keeps: Term,
    /// Whether it is the attempt's last for this kind.
    pub is_last: bool,
}

/// What an `Each` comes to.
pub struct Totals {
    pub sums: Vec<Term>,
    /// 0 if it has no pass.
    pub roster: Term,
}

impl Each {
    /// What is worked out before the first creature.
    pub fn inputs(&self) -> SmallVec<[Term; 4]> {
        let before = self.pass.iter().map(|pass| pass.before);
        [self.times].into_iter().chain(before).collect()
    }

    /// What is worked out for each creature: the adds, then any writes and whether it is kept.
    pub fn outputs(&self) -> Vec<Term> {
        let mut outputs = self.adds.clone();
        if let Some(pass) = &self.pass {
            outputs.extend(pass.writes.iter().map(|(_, value)| value));
            outputs.push(pass.keeps);
        }
        outputs
    }

    fn map(&self, new: impl Fn(Term) -> Term) -> Self {
        let pass = |pass: &Pass| Pass {
            before: new(pass.before),
            writes: (pass.writes.iter())
                .map(|&(place, value)| (place, new(value)))
                .collect(),
            keeps: new(pass.keeps),
            is_last: pass.is_last,
        };
        Self {
            kind: self.kind,
            times: new(self.times),
            adds: self.adds.iter().copied().map(&new).collect(),
            pass: self.pass.as_ref().map(pass),
        }
    }
}

impl Term {
    pub const ZERO: Self = Self::Const(0);
    pub const ONE: Self = Self::Const(1);

    pub fn node(self) -> Option<Id> {
        match self {
            Self::Const(_) => None,
            Self::Node(id) => Some(id),
        }
    }
}

impl Op {
    /// Saturates. Binding refuses any step whose range comes near that.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide => a.div_euclid(b.max(1)),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
        }
    }
}

impl Node {
    pub fn operands(&self) -> SmallVec<[Term; 4]> {
        let mut operands = SmallVec::new();
        self.for_each_operand(|operand| operands.push(operand));
        operands
    }

    /// The same step, on other operands.
    pub fn map(&self, new: impl Fn(Term) -> Term) -> Self {
        let new_each = |each| {
            new(Term::Node(each))
                .node()
                .expect("an `Each` is no constant")
        };
        match *self {
            Self::Read(..) | Self::Fault(_) => self.clone(),
            Self::Op(op, a, b) => Self::Op(op, new(a), new(b)),
            Self::If(condition, yes, no) => Self::If(new(condition), new(yes), new(no)),
            Self::Roll(ref roll) => Self::Roll(Box::new(Roll {
                dice: roll.dice.map(&new),
                ..**roll
            })),
            Self::Each(ref each) => Self::Each(each.map(&new).into()),
            Self::Total(each, sum) => Self::Total(new_each(each), sum),
            Self::Roster(each) => Self::Roster(new_each(each)),
        }
    }

    #[inline]
    pub(super) fn for_each_operand(&self, mut visit: impl FnMut(Term)) {
        match *self {
            Self::Read(..) | Self::Fault(_) => {}
            Self::Op(_, a, b) => {
                visit(a);
                visit(b);
            }
            Self::If(condition, yes, no) => {
                visit(condition);
                visit(yes);
                visit(no);
            }
            Self::Roll(ref roll) => _ = roll.dice.map(visit),
            Self::Each(ref each) => each
                .inputs()
                .into_iter()
                .chain(each.outputs())
                .for_each(visit),
            Self::Total(each, _) | Self::Roster(each) => visit(Term::Node(each)),
        }
    }
}
