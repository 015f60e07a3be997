//! Runs a program's instructions over one batch.

use super::cup::Cup;
use super::instruction::{Action, Instruction, Operand};
use super::lanes::{BLOCK, Column, Input, Lane, divide, greatest, truth, zip, zip3};
use super::memory::Memory;
use super::pool::Pool;
use super::program::Program;
use super::vectors::Vectors;
use crate::encounter::{Op, Roster};
use crate::simulate::seed::Seed;

pub struct Machine<T> {
    pub columns: Vec<Column<T>>,
    pub memory: Memory<T>,
    spare: Column<T>,
    cup: Cup,
    pool: Pool<T>,
}

#[inline(always)]
pub fn input<T: Lane>(columns: &[Column<T>], operand: Operand) -> Input<'_, T> {
    match operand {
        Operand::Const(value) => Input::All(T::of(value)),
        Operand::Column(column) => Input::Each(&columns[column]),
    }
}

impl<T: Lane> Machine<T> {
    pub fn new(columns: usize, rosters: &[Roster], vectors: Vectors, seed: Seed) -> Self {
        Self {
            columns: (0..columns).map(|_| Column::new()).collect(),
            memory: Memory::new(rosters),
            spare: Column::new(),
            cup: Cup::new(seed.part(0)),
            pool: Pool::new(vectors, seed.part(1)),
        }
    }

    /// Goes from the first attempts' dice to the later ones', or back.
    #[inline(always)]
    pub fn change_dice(&mut self) {
        self.cup.change_dice();
        self.pool.change_dice();
    }

    #[inline(always)]
    pub fn run(&mut self, program: &Program, trials: usize, attempt: i64) {
        let lanes = trials.next_multiple_of(BLOCK);
        // The crowd under way: where its steps start, the creature, and how many there are.
        let mut start = 0;
        let mut creature = 0;
        let mut creatures = 0;
        let mut next = 0;
        while let Some(instruction) = program.instructions.get(next) {
            let Instruction {
                action,
                inputs,
                outputs,
            } = instruction;
            next += 1;
            let input = |at: usize| input(&self.columns, inputs[at]);
            let out = &mut self.spare[..lanes];
            match *action {
                Action::Attempt => out.fill(T::of(attempt)),
                Action::Op(op) => apply(op, out, input(0), input(1)),
                Action::Choose(most) => {
                    let most = T::of(most);
                    zip3(out, input(0), input(1), input(2), |test, yes, no| {
                        if test <= most { yes } else { no }
                    });
                }
                Action::Faces { count, sides } => self.cup.faces(out, input(0), count, sides),
                Action::Pool { ref dice, most } => self.pool.roll(
                    &mut self.spare,
                    trials,
                    &dice.map(input),
                    most,
                    input(inputs.len() - 1),
                ),
                Action::Die => self.cup.uneven_dice(out, input(0)),
                Action::Recall(what) => {
                    out.copy_from_slice(self.memory.lanes(what, creature as usize, lanes))
                }
                Action::Remember(what) => {
                    self.memory.write(what, creature as usize, lanes, input(0));
                    continue;
                }
                Action::Shake(ways) => {
                    self.cup.shake(lanes, ways);
                    continue;
                }
                Action::Crowd { most } => {
                    start = next;
                    creature = 0;
                    creatures = greatest(input(0), trials).min(most);
                    for &sum in outputs {
                        self.columns[sum][..lanes].fill(T::zero());
                    }
                    continue;
                }
                Action::Next => {
                    self.add_creature(instruction, lanes, T::of(creature));
                    creature += 1;
                    if creature < creatures {
                        next = start;
                    }
                    continue;
                }
            }
            std::mem::swap(&mut self.spare, &mut self.columns[outputs[0]]);
        }
    }

    /// Closes up what creatures remember, over the trials that have ended.
    #[inline(always)]
    pub fn pack_memory(&mut self, vectors: Vectors, lanes: usize, ended: &[u8]) {
        self.memory.pack(vectors, &mut self.spare, lanes, ended);
    }

    #[inline(always)]
    fn add_creature(&mut self, next: &Instruction, lanes: usize, creature: T) {
        let (adds, sums) = next.inputs[1..].split_at(next.inputs.len() / 2);
        for (&add, &sum) in adds.iter().zip(sums) {
            let Operand::Column(column) = sum else {
                continue;
            };
            if add == Operand::Const(0) {
                continue;
            }
            let [times, add, sum] =
                [next.inputs[0], add, sum].map(|operand| input(&self.columns, operand));
            zip3(
                &mut self.spare[..lanes],
                times,
                add,
                sum,
                |times, add, sum| sum.wrapping_add(&if creature < times { add } else { T::zero() }),
            );
            std::mem::swap(&mut self.spare, &mut self.columns[column]);
        }
    }
}

#[inline(always)]
fn apply<T: Lane>(op: Op, out: &mut [T], a: Input<T>, b: Input<T>) {
    match (op, a, b) {
        (Op::Add, ..) => zip(out, a, b, |a, b| a.wrapping_add(&b)),
        (Op::Subtract, ..) => zip(out, a, b, |a, b| a.wrapping_sub(&b)),
        (Op::Multiply, ..) => zip(out, a, b, |a, b| a.wrapping_mul(&b)),
        (Op::Divide, Input::Each(numbers), Input::All(divisor)) if divisor > T::one() => {
            T::divide_by(out, numbers, divisor)
        }
        (Op::Divide, ..) => zip(out, a, b, divide),
        (Op::Min, ..) => zip(out, a, b, T::min),
        (Op::Max, ..) => zip(out, a, b, T::max),
        (Op::AtMost, ..) => zip(out, a, b, |a, b| truth(a <= b)),
        (Op::Equal, ..) => zip(out, a, b, |a, b| truth(a == b)),
    }
}
