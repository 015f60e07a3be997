//! The column program: each step of an attempt is taken for a whole batch of trials at once.

mod batch;
mod cup;
mod fold;
mod lanes;
mod machine;
mod pool;
mod program;
mod sharing;
mod vectors;

pub use vectors::Vectors;

use super::{Seed, Tally};
use crate::encounter::{Encounter, Graph, Node, Op, Range, Slot, Term, Var};
use crate::error::Result;
use program::{Operand, Program};

/// An encounter, compiled.
pub struct Programs<'e> {
    encounter: &'e Encounter,
    vectors: Vectors,
    /// The first attempt starts from known numbers, and so takes fewer steps.
    first: Round,
    later: Option<Round>,
    /// The slots that later attempts read.
    slots_read: Vec<usize>,
}

/// The program for an attempt, and where it leaves its results.
struct Round {
    program: Program,
    removed: Operand,
    destroyed: Operand,
    over: Operand,
    /// The creatures that are not removed, should the encounter end here.
    stayed: Operand,
    /// The encounter's slots, then running totals: spent, destroyed, and the named results.
    slots: Vec<Operand>,
}

/// The encounter, with the running totals as further slots.
struct Ledger {
    graph: Graph,
    slots: Vec<Slot>,
    stayed: Term,
}

impl<'e> Programs<'e> {
    /// `None` if the rule needs the interpreter.
    pub fn compile(encounter: &'e Encounter, vectors: Vectors) -> Option<Self> {
        let ledger = Ledger::new(encounter);
        let first = ledger.round(encounter, &|var, range| match var {
            Var::Attempt => Range::only(1),
            Var::Slot(slot) => Range::only(ledger.slots[slot].start),
            Var::SoFar(_) => range,
        })?;
        let mut later = None;
        if first.over != Operand::Const(1) && encounter.longest > 1 {
            let slots = ledger.reach(encounter);
            later = Some(ledger.round(encounter, &|var, range| match var {
                Var::Attempt => Range::new(2, encounter.longest),
                Var::Slot(slot) => slots[slot].unwrap_or(range),
                Var::SoFar(_) => range,
            })?);
        }
        let is_read = |&slot: &usize| {
            later
                .as_ref()
                .is_some_and(|round| round.reads(Operand::Column(slot)))
        };
        let slots_read = (0..ledger.slots.len()).filter(is_read).collect();
        Some(Self {
            encounter,
            vectors,
            first,
            later,
            slots_read,
        })
    }

    fn rounds(&self) -> impl Iterator<Item = &Round> {
        [&self.first].into_iter().chain(&self.later)
    }

    pub fn lane_bits(&self) -> u32 {
        let narrow = Range::new(i16::MIN.into(), i16::MAX.into());
        if self
            .rounds()
            .all(|round| round.program.range.within(narrow))
        {
            i16::BITS
        } else {
            i64::BITS
        }
    }

    pub fn run(&self, seed: Seed, trials: u64, tally: &mut Tally) -> Result<()> {
        match self.lane_bits() {
            i16::BITS => self
                .vectors
                .run(batch::Chunk::<i16>::new(self, seed, trials, tally)),
            _ => self
                .vectors
                .run(batch::Chunk::<i64>::new(self, seed, trials, tally)),
        }
    }
}

impl Round {
    fn reads(&self, column: Operand) -> bool {
        let inputs = self
            .program
            .instructions
            .iter()
            .flat_map(|instruction| &instruction.inputs);
        let traps = self.program.traps.iter().map(|(_, met)| met);
        inputs
            .chain(traps)
            .chain(&self.slots)
            .chain([&self.over, &self.stayed])
            .any(|it| *it == column)
    }
}

impl Ledger {
    fn new(encounter: &Encounter) -> Self {
        let (mut graph, mut slots) = (encounter.graph.clone(), encounter.slots.clone());
        let (effect, count) = (&encounter.effect, encounter.count);
        let results = effect
            .results
            .iter()
            .map(|&result| (result, count * encounter.longest));
        for (amount, most) in [(effect.spent, count), (effect.destroyed, count)]
            .into_iter()
            .chain(results)
        {
            let most = if graph.range(amount).most > 0 {
                most
            } else {
                0
            };
            let total = graph.add(Node::Read(Var::Slot(slots.len()), Range::new(0, most)));
            slots.push(Slot {
                start: 0,
                next: graph.op(Op::Add, total, amount),
            });
        }
        let stayed = graph.op(Op::Add, effect.fresh, slots[encounter.slots.len()].next);
        Self {
            graph,
            slots,
            stayed,
        }
    }

    fn round(&self, encounter: &Encounter, state: &dyn Fn(Var, Range) -> Range) -> Option<Round> {
        let mut roots = vec![
            encounter.effect.removed,
            encounter.effect.destroyed,
            encounter.over,
            self.stayed,
        ];
        if state(Var::Attempt, Range::TRUTH) != Range::only(1) {
            // Only the first attempt's own effect is a metric.
            roots[..2].fill(Term::ZERO);
        }
        roots.extend(self.slots.iter().map(|slot| slot.next));
        let folded = fold::fold(&self.graph, &roots, state)?;
        let (program, mut outputs) = Program::compile(folded, self.slots.len())?;
        let slots = outputs.split_off(4);
        let [removed, destroyed, over, stayed] = outputs.try_into().ok()?;
        Some(Round {
            program,
            removed,
            destroyed,
            over,
            stayed,
            slots,
        })
    }

    /// How far counters can get in the longest encounter, which may let them fit narrow lanes.
    fn reach(&self, encounter: &Encounter) -> Vec<Option<Range>> {
        const MOST_STEPS: usize = 2_000_000;
        let graph = &self.graph;
        let mut reach = vec![None; self.slots.len()];
        let counters = encounter.kinds..encounter.kinds + encounter.counters;
        if counters.is_empty() || graph.ids().len() * encounter.longest as usize > MOST_STEPS {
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
                reach[counter] =
                    reach[counter].map(|it| it.union(range(&ranges, self.slots[counter].next)));
            }
            if reach == before {
                break;
            }
        }
        reach
    }
}
