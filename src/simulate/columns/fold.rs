//! Rewrites an attempt to take fewer steps, from what is known of each number's range.
//! Dice that cannot change anything drop out.

use rustc_hash::FxHashMap;

use crate::encounter::{
    Each, Graph, Id, Node, Op, Pass, Range, Roll, Term, Totals, Var, faults_reached,
};

pub struct Folded {
    pub graph: Graph,
    pub roots: Vec<Term>,
    /// Each fault, with a number that is above 0 in the trials that meet it.
    pub traps: Vec<(usize, Term)>,
}

struct ConstantFolder<'a> {
    old: &'a Graph,
    graph: Graph,
    /// What each of the old nodes has become.
    new: Vec<Term>,
    /// By the old node of an `Each`.
    totals: FxHashMap<Id, Totals>,
    traps: Vec<(usize, Term)>,
}

/// `state` says what to read for each variable. `None` if there are too many faults to watch for.
pub fn fold(old: &Graph, roots: &[Term], state: &dyn Fn(Var, Range) -> Node) -> Option<Folded> {
    let mut folder = ConstantFolder {
        old,
        graph: Graph::new(),
        new: vec![Term::ZERO; old.ids().len()],
        totals: FxHashMap::default(),
        traps: Vec::new(),
    };
    let live = old.under(roots, |_| false);
    for id in old.ids().filter(|&id| live[id]) {
        let folded = folder.node(id, state)?;
        folder.new[id] = folder.graph.settled(folded).map_or(folded, Term::Const);
    }
    let roots: Vec<Term> = roots
        .iter()
        .map(|&root| renamed(&folder.new, root))
        .collect();
    let mut traps = folder.traps;
    traps.extend(faults_reached(&mut folder.graph, &roots)?);
    traps.retain(|(_, met)| *met != Term::ZERO);
    // A fault's lanes hold 0, which may lead to a later fault that is none.
    traps.sort_unstable();
    Some(Folded {
        graph: folder.graph,
        roots,
        traps,
    })
}

fn renamed(new: &[Term], old: Term) -> Term {
    old.node().map_or(old, |id| new[id])
}

impl ConstantFolder<'_> {
    fn node(&mut self, id: Id, state: &dyn Fn(Var, Range) -> Node) -> Option<Term> {
        let graph = &mut self.graph;
        let term = |old| renamed(&self.new, old);
        Some(match self.old[id] {
            Node::Read(var, range) => graph.add(state(var, range)),
            Node::Op(step, a, b) => op(graph, step, term(a), term(b)),
            Node::If(condition, yes, no) => choose(graph, term(condition), term(yes), term(no)),
            Node::Roll(ref roll) => {
                // Two rolls stay two, even if their dice turn out to be alike.
                let roll = Roll {
                    site: id,
                    dice: roll.dice.map(term),
                    ..**roll
                };
                graph.add(Node::Roll(roll.into()))
            }
            Node::Fault(fault) => graph.add(Node::Fault(fault)),
            Node::Total(each, sum) => self.totals[&each].sums[sum],
            Node::Roster(each) => self.totals[&each].roster,
            Node::Each(ref each) => {
                let totals = self.each(each)?;
                self.totals.insert(id, totals);
                Term::ZERO
            }
        })
    }

    /// The creatures that meet each fault are counted, as further sums.
    fn each(&mut self, old: &Each) -> Option<Totals> {
        let term = |old| renamed(&self.new, old);
        let pass = old.pass.as_ref().map(|pass| Pass {
            before: term(pass.before),
            writes: (pass.writes.iter())
                .map(|&(place, value)| (place, term(value)))
                .collect(),
            // No creature is skipped here.
            keeps: Term::ONE,
            is_last: pass.is_last,
        });
        let mut each = Each {
            kind: old.kind,
            times: term(old.times),
            adds: old.adds.iter().copied().map(term).collect(),
            pass,
        };
        let faults = faults_reached(&mut self.graph, &each.outputs())?;
        each.adds.extend(faults.iter().map(|(_, met)| met));
        let totals = self.graph.each(each);
        for ((fault, _), &met) in faults.into_iter().zip(&totals.sums[old.adds.len()..]) {
            self.traps.push((fault, met));
        }
        Some(totals)
    }
}

/// A term as `sign × x + offset`.
fn linear(graph: &Graph, term: Term) -> (i64, Term, i64) {
    match term.node().map(|id| &graph[id]) {
        Some(&Node::Op(Op::Add, x, Term::Const(offset))) => (1, x, offset),
        Some(&Node::Op(Op::Subtract, Term::Const(offset), x)) => (-1, x, offset),
        _ => (1, term, 0),
    }
}

fn op(graph: &mut Graph, step: Op, a: Term, b: Term) -> Term {
    use Term::{Const, Node as Varying};
    let of_a = graph.facts(a);
    let of_b = graph.facts(b);
    let line = |graph: &mut Graph, sign, x, offset| match sign {
        1 => graph.op(Op::Add, x, Const(offset)),
        _ => graph.op(Op::Subtract, Const(offset), x),
    };
    match (step, a, b) {
        (Op::Add | Op::Multiply | Op::Min | Op::Max | Op::Equal, Const(_), Varying(_)) => {
            op(graph, step, b, a)
        }
        (Op::Subtract, Varying(_), Const(less)) => op(graph, Op::Add, a, Const(-less)),
        (Op::Subtract, ..) if a == b && !of_a.risky => Term::ZERO,
        (Op::Equal, ..) if a == b && !of_a.risky => Term::ONE,
        (Op::Add, Varying(_), Const(more)) => {
            let (sign, x, offset) = linear(graph, a);
            line(graph, sign, x, offset + more)
        }
        (Op::Subtract, Const(from), Varying(_)) => {
            let (sign, x, offset) = linear(graph, b);
            line(graph, -sign, x, from - offset)
        }
        (Op::AtMost, Varying(_), Const(most)) => match linear(graph, a) {
            (1, x, offset) => graph.op(Op::AtMost, x, Const(most - offset)),
            (_, x, offset) => {
                let below = graph.op(Op::AtMost, x, Const(offset - most - 1));
                graph.not(below)
            }
        },
        (Op::Min | Op::Max, ..)
            if of_a.range.most <= of_b.range.least || of_b.range.most <= of_a.range.least =>
        {
            let takes_a = (of_a.range.most <= of_b.range.least) == (step == Op::Min);
            let (taken, dropped) = if takes_a { (a, of_b) } else { (b, of_a) };
            if dropped.risky {
                graph.op(step, a, b)
            } else {
                taken
            }
        }
        (Op::Min, Varying(inner), _) => match graph[inner] {
            Node::Op(Op::Min, x, Const(cap)) if of_b.range.most <= cap => graph.op(step, x, b),
            _ => graph.op(step, a, b),
        },
        _ => graph.op(step, a, b),
    }
}

fn choose(graph: &mut Graph, condition: Term, yes: Term, no: Term) -> Term {
    match condition.node().map(|id| &graph[id]) {
        Some(&Node::If(opposite, Term::ZERO, Term::ONE)) => choose(graph, opposite, no, yes),
        // Where `yes` is 0, both branches are, so there is no need to ask whether it is.
        Some(&Node::If(test, Term::ZERO, rest))
            if no == Term::ZERO
                && asks_if_zero(graph, test, yes)
                && !graph.facts(condition).risky =>
        {
            choose(graph, rest, yes, no)
        }
        _ => {
            let yes = knowing(graph, condition, true, yes);
            let no = knowing(graph, condition, false, no);
            graph.choose(condition, yes, no)
        }
    }
}

fn asks_if_zero(graph: &Graph, test: Term, number: Term) -> bool {
    let is_none = Node::Op(Op::AtMost, number, Term::ZERO);
    test.node().is_some_and(|id| graph[id] == is_none) && graph.range(number).least >= 0
}

/// What a branch comes to, if it asks again what its own condition has settled.
fn knowing(graph: &Graph, condition: Term, holds: bool, branch: Term) -> Term {
    match branch.node().map(|id| &graph[id]) {
        Some(_) if branch == condition => Term::Const(holds.into()),
        Some(&Node::If(again, yes, no)) if again == condition => {
            if holds {
                yes
            } else {
                no
            }
        }
        _ => branch,
    }
}
