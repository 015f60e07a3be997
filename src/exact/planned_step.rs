//! A graph's steps in the form that is quickest to take many times over.

use crate::encounter::{Graph, Id, Node, Op, Term, Var};

/// A place among the solver's values: those of the nodes, and then the constants.
pub type Register = usize;

#[derive(Clone, Copy)]
pub struct PlannedStep {
    pub to: Register,
    pub work: Work,
}

#[derive(Clone, Copy)]
pub enum Work {
    Op(Op, Register, Register),
    If(Register, Register, Register),
    Read(Var),
    Total(Register, usize),
    Roster(Register),
    Fault(usize),
}

/// What each register holds before any step is taken.
pub struct Registers {
    pub values: Vec<i64>,
    nodes: usize,
}

impl Registers {
    pub fn new(graph: &Graph) -> Self {
        let settled = |id| graph.settled(Term::Node(id)).unwrap_or_default();
        Self {
            values: graph.ids().map(settled).collect(),
            nodes: graph.ids().len(),
        }
    }

    pub fn of(&mut self, term: Term) -> Register {
        /// The commonest constants come first, and a huge rule has too many to search.
        const SEARCHED: usize = 16;
        let constant = match term {
            Term::Node(id) => return id,
            Term::Const(constant) => constant,
        };
        let mut constants = self.values[self.nodes..].iter().take(SEARCHED);
        match constants.position(|&known| known == constant) {
            Some(at) => self.nodes + at,
            None => {
                self.values.push(constant);
                self.values.len() - 1
            }
        }
    }

    /// None of the steps may be a draw.
    pub fn compile(&mut self, graph: &Graph, steps: &[Id]) -> Vec<PlannedStep> {
        let compile = |&id: &Id| {
            let work = match graph[id] {
                Node::Op(op, a, b) => Work::Op(op, self.of(a), self.of(b)),
                Node::If(test, yes, no) => Work::If(self.of(test), self.of(yes), self.of(no)),
                Node::Read(var, _) => Work::Read(var),
                Node::Total(each, sum) => Work::Total(each, sum),
                Node::Roster(each) => Work::Roster(each),
                Node::Fault(fault) => Work::Fault(fault),
                Node::Roll(_) | Node::Each(_) => unreachable!("these are drawn"),
            };
            PlannedStep { to: id, work }
        };
        steps.iter().map(compile).collect()
    }
}
