//! Steps on whole numbers. Each follows its operands, and equal steps are stored once.

use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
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
}

/// What is known of a number before any die is rolled.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub range: Range,
    pub random: bool,
    pub reads_state: bool,
    /// It differs from one creature to the next, inside an `Each`.
    pub own: bool,
    /// A fault may lie under it.
    pub risky: bool,
}

#[derive(Clone, Debug)]
pub struct Graph(IndexMap<Node, Facts, FxBuildHasher>);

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

    #[inline]
    fn for_each_operand(&self, mut visit: impl FnMut(Term)) {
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

impl Graph {
    pub fn new() -> Self {
        Self(IndexMap::with_capacity_and_hasher(48, FxBuildHasher))
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.0.len()
    }

    pub fn facts(&self, term: Term) -> Facts {
        match term {
            Term::Node(id) => self.0[id],
            Term::Const(value) => Facts {
                range: Range::only(value),
                random: false,
                reads_state: false,
                own: false,
                risky: false,
            },
        }
    }

    pub fn range(&self, term: Term) -> Range {
        self.facts(term).range
    }

    /// The one value that a number can have, whatever the dice and the state.
    pub fn settled(&self, term: Term) -> Option<i64> {
        let facts = self.facts(term);
        facts.range.single().filter(|_| !facts.risky)
    }

    pub fn fault(&self, term: Term) -> Option<usize> {
        match self[term.node()?] {
            Node::Fault(fault) => Some(fault),
            _ => None,
        }
    }

    /// Folds constants, but drops no die and no fault.
    pub fn op(&mut self, op: Op, a: Term, b: Term) -> Term {
        match (op, a, b) {
            (_, Term::Const(a), Term::Const(b)) => Term::Const(op.apply(a, b)),
            (Op::Add | Op::Subtract, x, Term::ZERO)
            | (Op::Add, Term::ZERO, x)
            | (Op::Multiply | Op::Divide, x, Term::ONE)
            | (Op::Multiply, Term::ONE, x) => x,
            (Op::Min | Op::Max, ..) if a == b => a,
            _ if self.fault(a).is_some() => a,
            _ if self.fault(b).is_some() => b,
            _ => self.add(Node::Op(op, a, b)),
        }
    }

    pub fn choose(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        match (condition, yes, no) {
            (Term::ZERO, ..) => no,
            (Term::Const(_), ..) => yes,
            (_, Term::ONE, Term::ZERO) => condition,
            _ if self.fault(condition).is_some() => condition,
            _ if yes == no && !self.facts(condition).risky => yes,
            _ => self.add(Node::If(condition, yes, no)),
        }
    }

    pub fn not(&mut self, truth: Term) -> Term {
        self.choose(truth, Term::ZERO, Term::ONE)
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        self.choose(a, b, Term::ZERO)
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        self.choose(a, Term::ONE, b)
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        let add = |sum, term| self.op(Op::Add, sum, term);
        terms.into_iter().fold(Term::ZERO, add)
    }

    pub fn each(&mut self, each: Each) -> Totals {
        let adds = each.adds.clone();
        let has_pass = each.pass.is_some();
        let id = self.insert(Node::Each(each.into()));
        let total = |(index, add)| match add {
            Term::ZERO => Term::ZERO,
            _ => self.add(Node::Total(id, index)),
        };
        Totals {
            sums: adds.into_iter().enumerate().map(total).collect(),
            roster: if has_pass {
                self.add(Node::Roster(id))
            } else {
                Term::ZERO
            },
        }
    }

    pub fn add(&mut self, node: Node) -> Term {
        Term::Node(self.insert(node))
    }

    fn insert(&mut self, node: Node) -> Id {
        let facts = self.facts_of(&node);
        self.0.insert_full(node, facts).0
    }

    fn facts_of(&self, node: &Node) -> Facts {
        let mut facts = Facts {
            range: self.range_of(node, |term| self.range(term)),
            ..self.facts(Term::ZERO)
        };
        node.for_each_operand(|operand| {
            let operand = self.facts(operand);
            facts.random |= operand.random;
            facts.reads_state |= operand.reads_state;
            facts.own |= operand.own;
            facts.risky |= operand.risky;
        });
        match node {
            Node::Read(Var::SoFar(_) | Var::Memory(_), _) => facts.own = true,
            Node::Read(..) => facts.reads_state = true,
            Node::Roll(roll) => {
                facts.random = true;
                facts.own |= roll.own;
            }
            Node::Each(_) => {
                facts.random = true;
                facts.own = false;
            }
            Node::Fault(_) => facts.risky = true,
            Node::Op(..) | Node::If(..) | Node::Total(..) | Node::Roster(_) => {}
        }
        facts
    }

    /// The range of a node, given those of earlier ones.
    pub fn range_of(&self, node: &Node, range: impl Fn(Term) -> Range) -> Range {
        match *node {
            Node::Read(_, range) => range,
            Node::Op(op, a, b) => Range::of(op, range(a), range(b)),
            Node::If(condition, yes, no) => match range(condition).single() {
                Some(0) => range(no),
                Some(_) => range(yes),
                None if self.fault(yes).is_some() => range(no),
                None if self.fault(no).is_some() => range(yes),
                None => range(yes).union(range(no)),
            },
            Node::Roll(ref roll) => roll.dice.map(range).range(),
            Node::Total(each, index) => {
                let Node::Each(each) = &self[each] else {
                    unreachable!("only an `Each` has totals")
                };
                Range::of(Op::Multiply, range(each.times), range(each.adds[index]))
            }
            Node::Each(_) | Node::Roster(_) | Node::Fault(_) => Range::TRUTH,
        }
    }

    pub fn dice_under(&self, term: Term) -> impl Iterator<Item = Id> {
        let under = self.under(&[term], |_| false);
        self.ids()
            .filter(move |&id| under[id] && matches!(self[id], Node::Roll(_)))
    }

    /// Marks the nodes that the roots are worked out from, not looking under `known` ones.
    pub fn under(&self, roots: &[Term], known: impl Fn(Id) -> bool) -> Vec<bool> {
        let mut marked = vec![false; self.0.len()];
        let mark = |marked: &mut [bool], term| {
            if let Term::Node(id) = term {
                marked[id] = true;
            }
        };
        for &root in roots {
            mark(&mut marked, root);
        }
        for id in self.ids().rev() {
            if marked[id] && !known(id) {
                self[id].for_each_operand(|operand| mark(&mut marked, operand));
            }
        }
        marked
    }
}

impl Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        self.0.get_index(id).expect("ids come from this graph").0
    }
}
