//! An encounter, compiled: a program for its first attempt, and one for the rest.

use super::fold::fold;
use super::instruction::Operand;
use super::ledger::Ledger;
use super::program::Program;
use super::vectors::Vectors;
use crate::encounter::{Encounter, Node, Quantity, Range, Term, Var};

pub struct Programs<'e> {
    pub(super) encounter: &'e Encounter,
    pub(super) vectors: Vectors,
    /// The first attempt starts from known numbers, and so takes fewer steps.
    pub(super) first: CompiledAttempt,
    /// `None` if there are no later attempts, or they have no bearing on what is measured.
    pub(super) later: Option<CompiledAttempt>,
    /// The slots that later attempts read.
    pub(super) slots_read: Vec<usize>,
    /// The narrowest that can hold every number. Wider ones give the same results.
    pub lane_bits: u32,
}

/// The program for an attempt, and where it leaves its results.
pub struct CompiledAttempt {
    pub program: Program,
    pub over: Operand,
    /// As in the ledger.
    pub values: Vec<Operand>,
    /// None of them is negative, or over this.
    pub most_value: i64,
    pub slots: Vec<Operand>,
}

impl<'e> Programs<'e> {
    /// `None` if the rule needs the interpreter.
    pub fn compile(
        encounter: &'e Encounter,
        quantities: &[Quantity],
        vectors: Vectors,
    ) -> Option<Self> {
        let mut ledger = Ledger::new(encounter, quantities);
        let is_one_pass = has_one_pass(encounter);
        let at_first = |var, range| {
            let range = match var {
                Var::Attempt => Range::only(1),
                Var::Slot(slot) => Range::only(ledger.slots[slot].start),
                Var::Memory(_) if is_one_pass => Range::only(0),
                Var::SoFar(_) | Var::Memory(_) => range,
            };
            Node::Read(var, range)
        };
        let mut first = CompiledAttempt::compile(encounter, &ledger, quantities, &at_first)?;
        let mut later = None;
        if first.over != Operand::Const(1) && encounter.longest > 1 {
            for (value, quantity) in ledger.values.iter_mut().zip(quantities) {
                if quantity.is_of_first_attempt() {
                    *value = Term::ZERO;
                }
            }
            let reach = ledger.reach(encounter);
            let number = ledger.round.map_or(Var::Attempt, Var::Slot);
            let state = |var, range| match var {
                Var::Attempt => Node::Read(number, Range::new(2, encounter.longest)),
                Var::Slot(slot) => Node::Read(var, reach[slot].unwrap_or(range)),
                Var::SoFar(_) | Var::Memory(_) => Node::Read(var, range),
            };
            // Even if it is not run: the interpreter, which would step in, rolls other dice.
            later = Some(CompiledAttempt::compile(
                encounter, &ledger, quantities, &state,
            )?);
        }
        if encounter.first_attempt_settles(quantities.iter().copied()) {
            first.over = Operand::Const(1);
            later = None;
        }
        let is_read = |&slot: &usize| {
            let reads = |attempt: &CompiledAttempt| attempt.reads(Operand::Column(slot));
            later.as_ref().is_some_and(reads)
        };
        let slots_read = (0..ledger.slots.len()).filter(is_read).collect();
        Some(Self {
            encounter,
            vectors,
            lane_bits: lane_bits(&first).max(later.as_ref().map_or(0, lane_bits)),
            first,
            later,
            slots_read,
        })
    }

    pub(super) fn attempts(&self) -> impl Iterator<Item = &CompiledAttempt> {
        [&self.first].into_iter().chain(&self.later)
    }
}

impl CompiledAttempt {
    /// `state` says what to read in place of each variable, and narrows its range.
    fn compile(
        encounter: &Encounter,
        ledger: &Ledger,
        quantities: &[Quantity],
        state: &dyn Fn(Var, Range) -> Node,
    ) -> Option<Self> {
        let mut roots = vec![ledger.over];
        roots.extend(&ledger.values);
        roots.extend(ledger.slots.iter().map(|slot| slot.next));
        let results = roots.len();
        // Every root's dice are rolled, measured or not, so that the same dice fall either way.
        roots.extend(encounter.roots());
        let folded = fold(&ledger.graph, &roots, state)?;
        let most = |(&value, quantity): (&Term, &Quantity)| {
            folded.graph.range(value).most.min(quantity.most)
        };
        let most_value = folded.roots[1..].iter().zip(quantities).map(most).max();
        let (program, mut results) = Program::compile(folded, results, ledger.slots.len())?;
        let slots = results.split_off(1 + ledger.values.len());
        let values = results.split_off(1);

        Some(Self {
            program,
            over: results[0],
            values,
            most_value: most_value.unwrap_or_default(),
            slots,
        })
    }

    fn reads(&self, column: Operand) -> bool {
        let instructions = self.program.instructions.iter();
        let traps = self.program.traps.iter().map(|(_, met)| met);
        instructions
            .flat_map(|instruction| &instruction.inputs)
            .chain(traps)
            .chain(&self.slots)
            .chain(&self.values)
            .chain([&self.over])
            .any(|operand| *operand == column)
    }
}

fn lane_bits(attempt: &CompiledAttempt) -> u32 {
    let fit = |&bits: &u32| {
        let signed = Range::new(-1 << (bits - 1), (1 << (bits - 1)) - 1);
        attempt.program.range.within(signed) && attempt.most_value < 1 << bits
    };
    let narrow = [i8::BITS, i16::BITS].into_iter().find(fit);
    narrow.unwrap_or(i64::BITS)
}

/// Whether no roster is gone through twice in an attempt, so that the first finds every memory blank.
fn has_one_pass(encounter: &Encounter) -> bool {
    let graph = &encounter.graph;
    graph.ids().all(|id| match &graph[id] {
        Node::Each(each) => each.pass.as_ref().is_none_or(|pass| pass.is_last),
        _ => true,
    })
}
