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
    pub(super) first: Attempt,
    /// `None` if there are no later attempts, or they have no bearing on what is measured.
    pub(super) later: Option<Attempt>,
    /// The slots that later attempts read.
    pub(super) slots_read: Vec<usize>,
}

/// The program for an attempt, and where it leaves its results.
pub struct Attempt {
    pub program: Program,
    pub over: Operand,
    /// As in the ledger.
    pub values: Vec<Operand>,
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
        let mut first = Attempt::compile(encounter, &ledger, &|var, range| match var {
            Var::Attempt => Range::only(1),
            Var::Slot(slot) => Range::only(ledger.slots[slot].start),
            Var::Memory(_) if is_one_pass => Range::only(0),
            Var::SoFar(_) | Var::Memory(_) => range,
        })?;
        let mut later = None;
        if first.over != Operand::Const(1) && encounter.longest > 1 {
            for (value, quantity) in ledger.values.iter_mut().zip(quantities) {
                if quantity.is_of_first_attempt() {
                    *value = Term::ZERO;
                }
            }
            let reach = ledger.reach(encounter);
            let state = |var, range| match var {
                Var::Attempt => Range::new(2, encounter.longest),
                Var::Slot(slot) => reach[slot].unwrap_or(range),
                Var::SoFar(_) | Var::Memory(_) => range,
            };
            // Even if it is not run: the interpreter, which would step in, rolls other dice.
            later = Some(Attempt::compile(encounter, &ledger, &state)?);
        }
        if encounter.first_attempt_settles(quantities.iter().copied()) {
            first.over = Operand::Const(1);
            later = None;
        }
        let is_read = |&slot: &usize| {
            let reads = |attempt: &Attempt| attempt.reads(Operand::Column(slot));
            later.as_ref().is_some_and(reads)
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

    pub(super) fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        [&self.first].into_iter().chain(&self.later)
    }

    pub fn lane_bits(&self) -> u32 {
        let narrow = Range::new(i16::MIN.into(), i16::MAX.into());
        let fits = |attempt: &Attempt| attempt.program.range.within(narrow);
        if self.attempts().all(fits) {
            i16::BITS
        } else {
            i64::BITS
        }
    }
}

impl Attempt {
    /// `state` narrows the range of each variable.
    fn compile(
        encounter: &Encounter,
        ledger: &Ledger,
        state: &dyn Fn(Var, Range) -> Range,
    ) -> Option<Self> {
        let mut roots = vec![encounter.over];
        roots.extend(&ledger.values);
        roots.extend(ledger.slots.iter().map(|slot| slot.next));
        let results = roots.len();
        // Every root's dice are rolled, measured or not, so that the same dice fall either way.
        roots.extend(encounter.roots());
        let folded = fold(&ledger.graph, &roots, state)?;
        let (program, mut results) = Program::compile(folded, results, ledger.slots.len())?;
        let slots = results.split_off(1 + ledger.values.len());
        let values = results.split_off(1);
        Some(Self {
            program,
            over: results[0],
            values,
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

/// Whether no roster is gone through twice in an attempt, so that the first finds every memory blank.
fn has_one_pass(encounter: &Encounter) -> bool {
    let graph = &encounter.graph;
    graph.ids().all(|id| match &graph[id] {
        Node::Each(each) => each.pass.as_ref().is_none_or(|pass| pass.is_last),
        _ => true,
    })
}
