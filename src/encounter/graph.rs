//! Steps on whole numbers. Each follows its operands, and equal steps are stored once.

use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Each, Id, Node, Op, Range, Term, Totals, Var};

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
pub struct Graph {
    nodes: IndexMap<Node, Facts, FxBuildHasher>,
    /// The dice of each pool, and whether all of them are sure to be in it.
    pools: Vec<(Vec<Id>, bool)>,
}

impl Graph {
    pub fn new() -> Self {
        Self {
            nodes: IndexMap::with_capacity_and_hasher(48, FxBuildHasher),
            pools: Vec::new(),
        }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.nodes.len()
    }

    pub fn facts(&self, term: Term) -> Facts {
        match term {
            Term::Node(id) => self.nodes[id],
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

    /// Whether an amount is 0 or less.
    pub fn is_none(&mut self, amount: Term) -> Term {
        self.op(Op::AtMost, amount, Term::ZERO)
    }

    pub fn is_some(&mut self, amount: Term) -> Term {
        let is_none = self.is_none(amount);
        self.not(is_none)
    }

    /// An amount, but no more than `most`. That takes no step if it never is.
    pub fn capped(&mut self, amount: Term, most: i64) -> Term {
        if self.range(amount).most <= most {
            return amount;
        }
        self.op(Op::Min, amount, Term::Const(most))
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
        self.nodes.insert_full(node, facts).0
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

    /// Records that these dice are read together, in no order.
    pub fn note_pool(&mut self, dice: Vec<Id>, is_whole: bool) {
        let pool = (dice, is_whole);
        if !self.pools.contains(&pool) {
            self.pools.push(pool);
        }
    }

    /// The pools whose dice are read in no other way, so that they could all change places.
    pub fn sets_of_dice(&self) -> Vec<Vec<Id>> {
        if self.pools.is_empty() {
            return Vec::new();
        }
        let mut pools_of = vec![0; self.nodes.len()];
        for &id in self.pools.iter().flat_map(|(dice, _)| dice) {
            pools_of[id] += 1;
        }
        let whole = self.pools.iter().filter(|(_, is_whole)| *is_whole);
        let alone = whole.filter(|(dice, _)| dice.iter().all(|&id| pools_of[id] == 1));
        alone.map(|(dice, _)| dice.clone()).collect()
    }

    pub fn dice_under(&self, term: Term) -> impl Iterator<Item = Id> {
        let under = self.under(&[term], |_| false);
        self.ids()
            .filter(move |&id| under[id] && matches!(self[id], Node::Roll(_)))
    }

    /// Marks the nodes that the roots are worked out from, not looking under `known` ones.
    pub fn under(&self, roots: &[Term], known: impl Fn(Id) -> bool) -> Vec<bool> {
        let mut marked = vec![false; self.nodes.len()];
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
        self.nodes
            .get_index(id)
            .expect("ids come from this graph")
            .0
    }
}
