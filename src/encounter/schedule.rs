//! Puts a graph's steps in an order, for engines that take every step for many cases at once.
//!
//! Such an engine works out both branches of an `If`. So it is told when a roll is needed, and
//! when a fault is really met.

use smallvec::{SmallVec, smallvec};

use super::{Graph, Id, Node, Roll, Term};

/// Finding a guard takes a pass over the graph, so a huge rule gets only as many as this many steps find.
const MOST_STEPS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Step {
    pub id: Id,
    /// Where this is 0, a roll may be left unrolled.
    pub only_if: Term,
    /// The steps that an `Each` repeats.
    pub body: Vec<Step>,
}

/// The steps that lead to the roots, but for settled ones. Rolls that are `costly` get a guard.
pub fn schedule(
    graph: &mut Graph,
    roots: &[Term],
    costly: &dyn Fn(&Graph, &Roll) -> bool,
) -> Vec<Step> {
    let done = graph
        .ids()
        .map(|id| graph.settled(Term::Node(id)).is_some())
        .collect();
    let mut scheduler = Scheduler {
        graph,
        costly,
        done,
        steps: 0,
    };
    scheduler.steps(roots, false)
}

struct Scheduler<'a> {
    graph: &'a mut Graph,
    costly: &'a dyn Fn(&Graph, &Roll) -> bool,
    done: Vec<bool>,
    steps: usize,
}

impl Scheduler<'_> {
    fn steps(&mut self, roots: &[Term], in_each: bool) -> Vec<Step> {
        let live = self.graph.under(roots, |id| self.is_done(id));
        let mut steps = Vec::with_capacity(live.len());
        for id in (0..live.len()).filter(|&id| live[id]) {
            if self.is_done(id) || (!in_each && self.graph.facts(Term::Node(id)).own) {
                continue;
            }
            let mut step = Step {
                id,
                only_if: Term::ONE,
                body: Vec::new(),
            };
            match &self.graph[id] {
                Node::Roll(roll) if self.steps < MOST_STEPS && (self.costly)(self.graph, roll) => {
                    self.steps += self.graph.ids().len();
                    step.only_if = needed(self.graph, roots, &live, id);
                    // A guard's own rolls come before this one, so this adds only arithmetic.
                    steps.extend(self.steps(&[step.only_if], in_each));
                }
                Node::Each(each) => {
                    let outputs = each.outputs();
                    let outside = self.done.clone();
                    step.body = self.steps(&outputs, true);
                    self.done = outside;
                }
                _ => {}
            }
            self.done.resize(self.graph.ids().len(), false);
            self.done[id] = true;
            steps.push(step);
        }
        steps
    }

    fn is_done(&self, id: Id) -> bool {
        self.done.get(id) == Some(&true)
    }
}

/// Each fault under the roots, with whether an attempt meets it outside any `Each`.
/// `None` if there are too many.
pub fn faults_reached(graph: &mut Graph, roots: &[Term]) -> Option<Vec<(usize, Term)>> {
    let live = graph.under(roots, |_| false);
    let faults: Vec<_> = (0..live.len())
        .filter(|&id| live[id])
        .filter_map(|id| Some((graph.fault(Term::Node(id))?, id)))
        .collect();
    let few = faults.len().saturating_mul(live.len()) <= MOST_STEPS;
    let reached = |(fault, id)| (fault, needed(graph, roots, &live, id));
    few.then(|| faults.into_iter().map(reached).collect())
}

/// Conditions of which any one is enough.
type Conditions = SmallVec<[Term; 2]>;

/// When working out the roots comes to need `target`.
///
/// For a fault this is exact. For a roll it uses only conditions that are known before the
/// roll, and so may say yes too often.
fn needed(graph: &mut Graph, roots: &[Term], live: &[bool], target: Id) -> Term {
    let is_fault = graph.fault(Term::Node(target)).is_some();
    let is_own = graph.facts(Term::Node(target)).own;
    let mut uses: Vec<Conditions> = vec![Conditions::new(); live.len()];
    uses[target] = smallvec![Term::ONE];
    for id in (target + 1..live.len()).filter(|&id| live[id]) {
        let known = |condition: Term| {
            is_fault || (condition < Term::Node(target) && (is_own || !graph.facts(condition).own))
        };
        uses[id] = match graph[id] {
            Node::If(condition, yes, no) if known(condition) => {
                let yes = cases(&uses, &[yes]);
                let no = cases(&uses, &[no]);
                let mut all = cases(&uses, &[condition]);
                if yes == no {
                    all.extend(yes);
                } else {
                    let yes = any(graph, &yes);
                    let no = any(graph, &no);
                    all.push(graph.choose(condition, yes, no));
                }
                tidy(all)
            }
            Node::Each(ref each) if is_fault => cases(&uses, &each.inputs()),
            ref node => cases(&uses, &node.operands()),
        };
    }
    any(graph, &cases(&uses, roots))
}

fn cases(uses: &[Conditions], terms: &[Term]) -> Conditions {
    let ids = terms.iter().filter_map(|term| term.node());
    tidy(ids.flat_map(|id| uses[id].iter().copied()).collect())
}

fn tidy(mut cases: Conditions) -> Conditions {
    if cases.contains(&Term::ONE) {
        return smallvec![Term::ONE];
    }
    cases.sort_unstable();
    cases.dedup();
    cases
}

fn any(graph: &mut Graph, cases: &[Term]) -> Term {
    cases
        .iter()
        .fold(Term::ZERO, |any, &case| graph.or(any, case))
}
