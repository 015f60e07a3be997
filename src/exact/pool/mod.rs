//! Large pools, whose dice are drawn in order, from the best down.
//!
//! A rule sorts a pool with `Min` and `Max`. Rolled one by one, every die so far would have to be
//! remembered. Drawn in order, each has its final place at once, and can be read and forgotten.

mod ranks;

use crate::dice::Keep;
use crate::encounter::{Graph, Handful, Id, Node, Op, Range, Roll, Take, Term};
pub use ranks::RankedDice;

/// A draw's value is a multiple of this that tells its face, plus the state that it leaves.
const STATES: i64 = 1 << 20;
/// In the graph, a draw is a roll at this site plus the number of its pool.
const FIRST_SITE: usize = usize::MAX / 2;
/// With no more sets of faces than this to remember, dice are quicker rolled one by one.
const FEW_SETS: f64 = 1000.0;

pub struct SortedPool {
    /// Each sort of die, and how many there are of it.
    dice: Vec<(Handful, usize)>,
    /// The end that is drawn first.
    end: Keep,
    faces: Range,
    own: bool,
    /// For each of the graph's nodes that is one of these dice, how many are drawn before it.
    places: Vec<Option<usize>>,
    draws: usize,
}

/// The pool that a roll draws from, and the draw before it, unless it is an ordinary roll.
pub fn drawn_from(roll: &Roll) -> Option<(usize, Term)> {
    let pool = roll.site.checked_sub(FIRST_SITE)?;
    let Take::Keep(_, before) = roll.dice.take else {
        unreachable!("a draw names the one before it")
    };
    Some((pool, before))
}

/// Rewrites a graph and its roots to draw in order the pools that gain by it, and gives those.
pub fn draw_in_order(graph: &mut Graph, roots: &mut [Term]) -> Vec<SortedPool> {
    let sets = graph.sets_of_dice();
    if sets.is_empty() {
        return Vec::new();
    }
    let is_settled = |id| graph.settled(Term::Node(id)).is_some();
    let live = graph.under(roots, is_settled);
    let live = Vec::from_iter(graph.ids().filter(|&id| live[id] && !is_settled(id)));
    let pools = sets.iter();
    let pools = Vec::from_iter(pools.filter_map(|dice| SortedPool::of(graph, dice, &live, roots)));
    if !pools.is_empty() {
        *graph = rewritten(graph, &pools, &live, roots);
    }
    pools
}

fn rewritten(old: &Graph, pools: &[SortedPool], live: &[Id], roots: &mut [Term]) -> Graph {
    let mut graph = Graph::new();
    let mut faces = vec![Vec::new(); pools.len()];
    let settled = |id| Term::Const(old.settled(Term::Node(id)).unwrap_or_default());
    let mut terms = Vec::from_iter(old.ids().map(settled));
    let now = |terms: &[Term], term: Term| term.node().map_or(term, |id| terms[id]);
    for &id in live {
        let mut places = pools.iter().enumerate();
        terms[id] = match places.find_map(|(at, pool)| Some((at, pool.places[id]?))) {
            Some((at, place)) => {
                if faces[at].is_empty() {
                    faces[at] = pools[at].draw(&mut graph, at);
                }
                // Only the sorting itself reads a die that is never drawn.
                faces[at].get(place).copied().unwrap_or(Term::ZERO)
            }
            None => graph.add(old[id].map(|term| now(&terms, term))),
        };
    }
    for root in roots {
        *root = now(&terms, *root);
    }
    graph
}

impl SortedPool {
    /// `None` if these dice are better rolled one by one.
    fn of(graph: &Graph, ids: &[Id], live: &[Id], roots: &[Term]) -> Option<Self> {
        let dice = sorts_of_dice(graph, ids)?;
        let ranges = ids.iter().map(|&id| graph.range(Term::Node(id)));
        let faces = ranges.reduce(Range::union)?;
        let from = |end| {
            let places = places(graph, ids, end);
            let others = live.iter().filter(|&&id| places[id].is_none());
            let operands = others.flat_map(|&id| graph[id].operands());
            let terms = operands.chain(roots.iter().copied());
            let read = terms.filter_map(|term| Some((term.node()?, places[term.node()?]?)));
            let read = Vec::from_iter(read);
            let draws = read.iter().map(|(_, place)| place + 1).max().unwrap_or(0);
            (draws, end, places, read)
        };
        let both = [Keep::Highest, Keep::Lowest].map(from);
        let (draws, end, places, read) = both.into_iter().min_by_key(|(draws, ..)| *draws)?;

        let (unsorted, sorted): (Vec<_>, Vec<_>) =
            read.iter().partition(|(id, _)| ids.contains(id));
        // What is made of an unsorted die may rest on its own range, so it cannot be another sort.
        if dice.len() > 1 && !unsorted.is_empty() {
            return None;
        }
        let held = held_to_sort(ids.len(), sorted.iter().map(|&&(_, place)| place).collect());
        let sides = (faces.most - faces.least + 1) as f64;
        let states = sides * (draws as f64 + multisets(dice.len() as f64, draws));
        (multisets(sides, held) > states.max(FEW_SETS)).then(|| Self {
            dice,
            end,
            faces,
            own: graph.facts(Term::Node(ids[0])).own,
            places,
            draws,
        })
    }

    /// Adds its draws to a graph, and gives their faces.
    fn draw(&self, graph: &mut Graph, pool: usize) -> Vec<Term> {
        let most = self.value(self.faces.most + 1, 0);
        let mut before = Term::ONE;
        let face = |place| {
            let dice = Handful {
                take: Take::Keep(self.end, before),
                ..Handful::plain(Term::ONE, Term::Const(most))
            };
            let roll = Roll {
                site: FIRST_SITE + pool,
                in_pool: Some(place),
                own: self.own,
                dice,
            };
            before = graph.add(Node::Roll(roll.into()));
            let multiple = graph.op(Op::Divide, before, Term::Const(STATES));
            graph.op(Op::Add, multiple, Term::Const(self.faces.least - 1))
        };
        (0..self.draws).map(face).collect()
    }

    fn value(&self, face: i64, state: usize) -> i64 {
        (face - self.faces.least + 1).saturating_mul(STATES) + state as i64
    }
}

/// `None` if the size of a die is itself rolled.
fn sorts_of_dice(graph: &Graph, ids: &[Id]) -> Option<Vec<(Handful, usize)>> {
    let mut sorts: Vec<(Handful, usize)> = Vec::new();
    for &id in ids {
        let Node::Roll(roll) = &graph[id] else {
            return None;
        };
        let mut is_fixed = true;
        let die = roll.dice.map(|term| {
            is_fixed &= term.node().is_none();
            graph.range(term).least
        });
        if !is_fixed {
            return None;
        }
        match sorts.iter_mut().find(|(known, _)| *known == die) {
            Some((_, count)) => *count += 1,
            None => sorts.push((die, 1)),
        }
    }
    Some(sorts)
}

/// Which die each node is, if the dice fall in order from this end.
fn places(graph: &Graph, dice: &[Id], end: Keep) -> Vec<Option<usize>> {
    let mut places = vec![None; graph.ids().len()];
    for (place, &id) in dice.iter().enumerate() {
        places[id] = Some(place);
    }
    for id in graph.ids() {
        if let Node::Op(op @ (Op::Min | Op::Max), Term::Node(a), Term::Node(b)) = graph[id]
            && let Some((a, b)) = places[a].zip(places[b])
        {
            let takes_earlier = (op == Op::Max) == (end == Keep::Highest);
            places[id] = Some(if takes_earlier { a.min(b) } else { a.max(b) });
        }
    }
    places
}

/// How many dice must be held to find these places, if they are rolled one by one: all but the
/// longest run that is not wanted.
fn held_to_sort(dice: usize, wanted: Vec<usize>) -> usize {
    let is_wanted = Vec::from_iter((0..dice).map(|place| wanted.contains(&place)));
    let runs = is_wanted.split(|&is_wanted| is_wanted);
    dice - runs.map(<[bool]>::len).max().unwrap_or(0)
}

/// The ways to take so many things from among these sorts.
fn multisets(sorts: f64, taken: usize) -> f64 {
    let factors = (1..=taken).map(|more| (sorts + more as f64 - 1.0) / more as f64);
    factors.product()
}
