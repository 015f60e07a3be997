//! An encounter with running totals added, for the quantities that are measured.

use crate::encounter::{
    Count, Encounter, Fight, Graph, Node, Op, Quantity, Range, StateSlot, Term, Var,
};

pub struct Ledger {
    pub graph: Graph,
    /// The encounter's own, then the running totals.
    pub slots: Vec<StateSlot>,
    /// Each quantity's value, should the encounter end with this attempt. It is 0 for the attempts.
    pub values: Vec<Term>,
    pub over: Term,
    /// The slot of each trial's own round, in a fight where trials can skip rounds.
    pub round: Option<usize>,
}

impl Ledger {
    pub fn new(encounter: &Encounter, quantities: &[Quantity]) -> Self {
        let mut ledger = Self {
            graph: encounter.graph.clone(),
            slots: encounter.slots.clone(),
            values: Vec::new(),
            over: encounter.over,
            round: None,
        };
        if let Some(fight) = encounter.fight
            && (3..fight.rounds).contains(&fight.quiet_until)
        {
            ledger.skip_quiet_rounds(fight, encounter.kinds);
        }
        for quantity in quantities {
            let value = match quantity.count {
                Count::First(term) => term,
                Count::Total { each, last } => {
                    let total = ledger.running_total(each, quantity.most);
                    ledger.graph.op(Op::Add, last, total)
                }
                Count::Attempts => Term::ZERO,
            };
            ledger.values.push(value);
        }
        ledger
    }

    /// A trial with no fresh creature goes straight to the first round in which any can return.
    fn skip_quiet_rounds(&mut self, fight: Fight, kinds: usize) {
        let graph = &mut self.graph;
        let round = graph.add(Node::Read(Var::Attempt, Range::new(1, fight.rounds)));
        let following = graph.op(Op::Add, round, Term::ONE);
        let after_waiting = graph.op(Op::Max, following, Term::Const(fight.quiet_until));
        let fresh = graph.sum(self.slots[..kinds].iter().map(|slot| slot.next));
        let is_quiet = graph.op(Op::AtMost, fresh, Term::ZERO);
        let next = graph.choose(is_quiet, after_waiting, following);
        let is_last = graph.op(Op::AtMost, Term::Const(fight.rounds), round);
        self.over = graph.or(is_last, self.over);
        self.round = Some(self.slots.len());
        self.slots.push(StateSlot { start: 1, next });
    }

    /// The sum of `amount` over the attempts, this one included.
    fn running_total(&mut self, amount: Term, most: i64) -> Term {
        if self.graph.range(amount).most == 0 {
            return amount;
        }
        let slot = Var::Slot(self.slots.len());
        let before = self.graph.add(Node::Read(slot, Range::new(0, most)));
        let next = self.graph.op(Op::Add, before, amount);
        self.slots.push(StateSlot { start: 0, next });
        next
    }

    /// How far counters can get in the longest encounter, which may let them fit narrow lanes.
    pub fn reach(&self, encounter: &Encounter) -> Vec<Option<Range>> {
        const MOST_STEPS: i64 = 2_000_000;
        let graph = &encounter.graph;
        let mut reach = vec![None; self.slots.len()];
        let counters = encounter.kinds..encounter.kinds + encounter.counters;
        if counters.is_empty() || graph.ids().len() as i64 * encounter.longest > MOST_STEPS {
            return reach;
        }
        let mut ranges: Vec<Range> = Vec::new();
        let range =
            |ranges: &[Range], term: Term| term.node().map_or(graph.range(term), |id| ranges[id]);
        for counter in counters.clone() {
            reach[counter] = Some(Range::only(self.slots[counter].start));
        }
        for _ in 1..encounter.longest {
            ranges.clear();
            for id in graph.ids() {
                ranges.push(match graph[id] {
                    Node::Read(Var::Slot(slot), declared) => reach[slot].unwrap_or(declared),
                    ref node => graph.range_of(node, |term| range(&ranges, term)),
                });
            }
            let before = reach.clone();
            for counter in counters.clone() {
                let next = range(&ranges, self.slots[counter].next);
                reach[counter] = reach[counter].map(|so_far| so_far.union(next));
            }
            if reach == before {
                break;
            }
        }
        reach
    }
}
