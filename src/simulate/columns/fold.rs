//! Rewrites an attempt to take fewer steps, from what is known of each number's range.
//! Dice that cannot change anything drop out.

use crate::encounter::{Each, Graph, Node, Op, Range, Roll, Term, Var, faults_reached};

pub struct Folded {
    pub graph: Graph,
    pub roots: Vec<Term>,
    /// Each fault, with a number that is above 0 in the trials that meet it.
    pub traps: Vec<(usize, Term)>,
}

/// `state` narrows the range of each variable. `None` if there are too many faults to watch for.
pub fn fold(old: &Graph, roots: &[Term], state: &dyn Fn(Var, Range) -> Range) -> Option<Folded> {
    let mut graph = Graph::new();
    let mut traps = Vec::new();
    let mut new = vec![Term::ZERO; old.ids().len()];
    let mut totals = vec![Vec::new(); old.ids().len()];
    let live = old.under(roots, |_| false);
    let renamed = |new: &[Term], term: Term| term.node().map_or(term, |id| new[id]);
    for id in old.ids().filter(|&id| live[id]) {
        let term = |term| renamed(&new, term);
        let folded = match old[id] {
            Node::Read(var, range) => graph.add(Node::Read(var, state(var, range))),
            Node::Op(kind, a, b) => op(&mut graph, kind, term(a), term(b)),
            Node::If(condition, yes, no) => {
                choose(&mut graph, term(condition), term(yes), term(no))
            }
            // Two rolls stay two, even if their dice turn out to be alike.
            Node::Roll(ref roll) => graph.add(Node::Roll(
                Roll {
                    site: id,
                    dice: roll.dice.map(term),
                    ..**roll
                }
                .into(),
            )),
            Node::Fault(fault) => graph.add(Node::Fault(fault)),
            Node::Total(each, sum) => totals[each][sum],
            Node::Each(ref each) => {
                let mut adds: Vec<Term> = each.adds.iter().copied().map(term).collect();
                let faults = faults_reached(&mut graph, &adds)?;
                adds.extend(faults.iter().map(|(_, met)| met));
                totals[id] = graph.each(Each {
                    kind: each.kind,
                    times: term(each.times),
                    adds,
                });
                traps.extend(
                    faults
                        .iter()
                        .zip(&totals[id][each.adds.len()..])
                        .map(|((fault, _), met)| (*fault, *met)),
                );
                Term::ZERO
            }
        };
        new[id] = graph.settled(folded).map_or(folded, Term::Const);
    }
    let roots: Vec<Term> = roots.iter().map(|&root| renamed(&new, root)).collect();
    traps.extend(faults_reached(&mut graph, &roots)?);
    traps.retain(|(_, met)| *met != Term::ZERO);
    // A fault's lanes hold 0, which may lead to a later fault that is none.
    traps.sort_unstable();
    Some(Folded {
        graph,
        roots,
        traps,
    })
}

/// A term as `sign × x + offset`.
fn linear(graph: &Graph, term: Term) -> (i64, Term, i64) {
    match term.node().map(|id| &graph[id]) {
        Some(&Node::Op(Op::Add, x, Term::Const(offset))) => (1, x, offset),
        Some(&Node::Op(Op::Subtract, Term::Const(offset), x)) => (-1, x, offset),
        _ => (1, term, 0),
    }
}

fn op(graph: &mut Graph, kind: Op, a: Term, b: Term) -> Term {
    use Term::{Const, Node as Step};
    let (of_a, of_b) = (graph.facts(a), graph.facts(b));
    let line = |graph: &mut Graph, sign, x, offset| match sign {
        1 => graph.op(Op::Add, x, Const(offset)),
        _ => graph.op(Op::Subtract, Const(offset), x),
    };
    match (kind, a, b) {
        (Op::Add | Op::Multiply | Op::Min | Op::Max | Op::Equal, Const(_), Step(_)) => {
            op(graph, kind, b, a)
        }
        (Op::Subtract, Step(_), Const(less)) => op(graph, Op::Add, a, Const(-less)),
        (Op::Subtract, ..) if a == b && !of_a.risky => Term::ZERO,
        (Op::Equal, ..) if a == b && !of_a.risky => Term::ONE,
        (Op::Add, Step(_), Const(more)) => {
            let (sign, x, offset) = linear(graph, a);
            line(graph, sign, x, offset + more)
        }
        (Op::Subtract, Const(from), Step(_)) => {
            let (sign, x, offset) = linear(graph, b);
            line(graph, -sign, x, from - offset)
        }
        (Op::AtMost, Step(_), Const(most)) => match linear(graph, a) {
            (1, x, offset) => graph.op(Op::AtMost, x, Const(most - offset)),
            (_, x, offset) => {
                let below = graph.op(Op::AtMost, x, Const(offset - most - 1));
                graph.not(below)
            }
        },
        (Op::Min | Op::Max, ..)
            if of_a.range.most <= of_b.range.least || of_b.range.most <= of_a.range.least =>
        {
            let takes_a = (of_a.range.most <= of_b.range.least) == (kind == Op::Min);
            let (taken, dropped) = if takes_a { (a, of_b) } else { (b, of_a) };
            if dropped.risky {
                graph.op(kind, a, b)
            } else {
                taken
            }
        }
        (Op::Min, Step(inner), _) => match graph[inner] {
            Node::Op(Op::Min, x, Const(cap)) if of_b.range.most <= cap => graph.op(kind, x, b),
            _ => graph.op(kind, a, b),
        },
        _ => graph.op(kind, a, b),
    }
}

fn choose(graph: &mut Graph, condition: Term, yes: Term, no: Term) -> Term {
    match condition.node().map(|id| &graph[id]) {
        Some(&Node::If(opposite, Term::ZERO, Term::ONE)) => graph.choose(opposite, no, yes),
        _ => graph.choose(condition, yes, no),
    }
}
