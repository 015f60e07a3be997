//! Runs a program's instructions over one chunk.

use fearless_simd::prelude::*;

use super::column::{BLOCK, Column, LaneInput, lanewise};
use super::compiled::Programs;
use super::dice_rng::DiceRng;
use super::instruction::{Action, Instruction, Operand};
use super::lanes::{Lane, divide, range_test};
use super::pool::PoolRoller;
use super::program::Program;
use super::state::BatchState;
use super::vectors::Vectors;
use crate::encounter::{Op, Range};
use crate::simulate::seed::Seed;

pub struct Machine<T> {
    pub columns: Vec<Column<T>>,
    pub state: BatchState<T>,
    pub spare: Column<T>,
    /// For a constant, where a kernel takes only a column.
    room: Column<T>,
    vectors: Vectors,
    dice_rng: DiceRng,
    pool: PoolRoller<T>,
}

#[inline(always)]
pub fn input<T: Lane>(columns: &[Column<T>], operand: Operand) -> LaneInput<'_, T> {
    match operand {
        Operand::Const(value) => LaneInput::All(T::of(value)),
        Operand::Column(column) => LaneInput::Each(&columns[column]),
    }
}

impl<T: Lane> Machine<T> {
    pub fn new(programs: &Programs, seed: Seed) -> Self {
        let columns = programs.attempts().map(|attempt| attempt.program.columns);
        let columns = columns.max().unwrap_or_default();
        let vectors = programs.vectors;
        Self {
            columns: (0..columns).map(|_| Column::new()).collect(),
            state: BatchState::new(programs.encounter, programs.slots_read.len()),
            spare: Column::new(),
            room: Column::new(),
            vectors,
            dice_rng: DiceRng::new(vectors, seed.part(0)),
            pool: PoolRoller::new(vectors, seed.part(1)),
        }
    }

    /// Goes from the first attempts' dice to the later ones', or back.
    pub fn change_dice(&mut self) {
        self.dice_rng.change_dice();
        self.pool.change_dice();
    }

    pub fn run(&mut self, program: &Program, trials: usize, attempt: i64) {
        let vectors = self.vectors;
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
            let room = &mut self.room[..lanes];
            match *action {
                Action::Attempt => out.fill(T::of(attempt)),
                Action::Op(op) => apply(vectors, op, out, room, input(0), input(1)),
                Action::Choose(range) => {
                    let number = input(0).to_column(room);
                    choose(vectors, range, out, number, input(1), input(2));
                }
                Action::Faces { count, sides } => self.dice_rng.faces(out, count, sides),
                Action::Pool {
                    ref dice,
                    most,
                    needed,
                } => self.pool.roll(
                    &mut self.spare,
                    trials,
                    &dice.map(input),
                    most,
                    (input(inputs.len() - 1), needed),
                ),
                Action::Die => self.dice_rng.uneven_dice(&mut out[..trials], input(0)),
                Action::Recall(what) => {
                    out.copy_from_slice(self.state.memory(what, creature as usize, lanes))
                }
                Action::Remember(what) => {
                    input(0).copy_to(self.state.memory(what, creature as usize, lanes));
                    continue;
                }
                Action::Shake { ways, creatures } => {
                    if (creature as u32).is_multiple_of(creatures) {
                        self.dice_rng.shake(lanes, ways.pow(creatures));
                    }
                    continue;
                }
                Action::Crowd { most } => {
                    start = next;
                    creature = 0;
                    creatures = input(0).greatest(vectors, trials).min(most);
                    for &sum in outputs {
                        self.columns[sum][..lanes].fill(T::ZERO);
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

    fn add_creature(&mut self, next: &Instruction, lanes: usize, creature: T) {
        let (adds, sums) = next.inputs[1..].split_at(next.inputs.len() / 2);
        for (&add, &sum) in adds.iter().zip(sums) {
            let Operand::Column(column) = sum else {
                continue;
            };
            if add == Operand::Const(0) {
                continue;
            }
            let add = input(&self.columns, add).to_column(&mut self.room[..lanes]);
            let sum = &*self.columns[column];
            let out = &mut self.spare[..lanes];
            match input(&self.columns, next.inputs[0]) {
                LaneInput::All(times) if times <= creature => continue,
                LaneInput::All(_) => {
                    lanewise!(T, self.vectors, out => |add: column, sum: column| sum + add)
                }
                LaneInput::Each(times) => {
                    lanewise!(T, self.vectors, out =>
                        |add: column, sum: column, times: column, creature: value| {
                            creature.simd_lt(times).select(sum + add, sum)
                        }
                    )
                }
            }
            std::mem::swap(&mut self.spare, &mut self.columns[column]);
        }
    }
}

fn apply<T: Lane>(
    vectors: Vectors,
    op: Op,
    out: &mut [T],
    room: &mut [T],
    a: LaneInput<T>,
    b: LaneInput<T>,
) {
    // Folding leaves a constant on the right, except in a subtraction.
    let (a, b) = if op == Op::Subtract { (b, a) } else { (a, b) };
    let a = a.to_column(room);
    let yes = T::ONE;
    let no = T::ZERO;
    match op {
        Op::Add => lanewise!(T, vectors, out => |a: column, b: input| a + b),
        Op::Subtract => lanewise!(T, vectors, out => |a: column, b: input| b - a),
        Op::Multiply => lanewise!(T, vectors, out => |a: column, b: input| a * b),
        Op::Divide => match b {
            LaneInput::All(divisor) if divisor > T::ONE => T::divide_by(vectors, out, a, divisor),
            _ => divide(out, a, b),
        },
        Op::Min => lanewise!(T, vectors, out => |a: column, b: input| a.min(b)),
        Op::Max => lanewise!(T, vectors, out => |a: column, b: input| a.max(b)),
        Op::AtMost => lanewise!(T, vectors, out => |a: column, b: input, yes: value, no: value| {
            a.simd_gt(b).select(no, yes)
        }),
        Op::Equal => lanewise!(T, vectors, out => |a: column, b: input, yes: value, no: value| {
            a.simd_eq(b).select(yes, no)
        }),
    }
}

fn choose<T: Lane>(
    vectors: Vectors,
    range: Range,
    out: &mut [T],
    number: &[T],
    inside: LaneInput<T>,
    outside: LaneInput<T>,
) {
    let (shift, top) = range_test::<T>(range);
    lanewise!(T, vectors, out =>
        |number: column, inside: input, outside: input, shift: value, top: value| {
            (number + shift).simd_gt(top).select(outside, inside)
        }
    );
}
