//! Plays batches of encounters attempt by attempt, tallying and dropping trials as they end.

use super::compiled::{Attempt, Programs};
use super::instruction::Operand;
use super::lanes::{BATCH, BLOCK, Column, Input, Lane, greatest};
use super::machine::{Machine, input};
use super::vectors::Work;
use crate::encounter::Count;
use crate::error::Result;
use crate::simulate::pace::Pace;
use crate::simulate::seed::Seed;
use crate::simulate::tally::Tally;

impl Programs<'_> {
    /// The tally must be of the quantities that these were compiled for.
    pub fn run(&self, seed: Seed, trials: u64, tally: &mut Tally, pace: &mut Pace) -> Result<()> {
        let vectors = self.vectors;
        match self.lane_bits() {
            i16::BITS => vectors.run(Chunk::<i16>::new(self, seed, trials, tally, pace)),
            _ => vectors.run(Chunk::<i64>::new(self, seed, trials, tally, pace)),
        }
    }
}

struct Chunk<'a, 'p, T> {
    programs: &'a Programs<'a>,
    trials: u64,
    tally: &'a mut Tally,
    pace: &'a mut Pace<'p>,
    machine: Machine<T>,
    next_slots: Vec<Column<T>>,
    /// Marks the trials that have just ended.
    ended: [u8; BATCH / 8],
}

/// Some of the trials in the first lanes.
#[derive(Clone, Copy)]
struct Chosen {
    among: usize,
    /// The column that marks them, unless they are all.
    marked_by: Option<usize>,
    count: usize,
}

impl Chosen {
    fn all(trials: usize) -> Self {
        Self {
            among: trials,
            marked_by: None,
            count: trials,
        }
    }
}

impl<T: Lane> Work for Chunk<'_, '_, T> {
    #[inline(always)]
    fn run(mut self) -> Result<()> {
        let programs = self.programs;
        let batch = self.machine.memory.batch;
        for done in (0..self.trials).step_by(batch) {
            let mut trials = (self.trials - done).min(batch as u64) as usize;
            self.machine.memory.forget();
            let mut attempt = &programs.first;
            let mut number = 0;
            while trials > 0 {
                number += 1;
                trials = self.attempt(attempt, trials, number)?;
                if number == 1 {
                    attempt = programs.later.as_ref().unwrap_or(attempt);
                    self.machine.change_dice();
                }
            }
            self.machine.change_dice();
            self.tally.longest = self.tally.longest.max(number);
        }
        self.tally.trials += self.trials;
        Ok(())
    }
}

impl<'a, 'p, T: Lane> Chunk<'a, 'p, T> {
    fn new(
        programs: &'a Programs<'a>,
        seed: Seed,
        trials: u64,
        tally: &'a mut Tally,
        pace: &'a mut Pace<'p>,
    ) -> Self {
        let columns = programs
            .attempts()
            .map(|attempt| attempt.program.columns)
            .max()
            .unwrap_or_default();
        Self {
            programs,
            trials,
            tally,
            pace,
            machine: Machine::new(columns, &programs.encounter.rosters, programs.vectors, seed),
            next_slots: programs.first.slots.iter().map(|_| Column::new()).collect(),
            ended: [0; _],
        }
    }

    /// Makes an attempt in each of the first `trials` lanes, and gives how many go on.
    #[inline(always)]
    fn attempt(&mut self, attempt: &Attempt, trials: usize, number: i64) -> Result<usize> {
        let encounter = self.programs.encounter;
        self.machine.run(&attempt.program, trials, number);
        for &(fault, met) in &attempt.program.traps {
            if greatest(input(&self.machine.columns, met), trials) > 0 {
                return Err(encounter.faults[fault].clone());
            }
        }
        let mut ended = self.mark_ended(attempt.over, trials);
        if ended.count == trials || encounter.is_last(number)? {
            ended = Chosen::all(trials);
        }
        for (at, &value) in attempt.values.iter().enumerate() {
            let (value, chosen) = match self.tally.quantities[at].count {
                Count::First(_) if number == 1 => (value, Chosen::all(trials)),
                Count::Total { .. } if ended.count > 0 => (value, ended),
                Count::Attempts if ended.count > 0 => (Operand::Const(number), ended),
                Count::First(_) | Count::Total { .. } | Count::Attempts => continue,
            };
            self.count(at, value, chosen, number);
        }
        if ended.count < trials {
            self.carry_over(attempt, trials.next_multiple_of(BLOCK), ended.count > 0);
        }
        self.pace.attempted(trials as u64, ended.count as u64)?;
        Ok(trials - ended.count)
    }

    #[inline(always)]
    fn mark_ended(&mut self, over: Operand, trials: usize) -> Chosen {
        match over {
            Operand::Const(over) => Chosen {
                count: trials * over as usize,
                ..Chosen::all(trials)
            },
            Operand::Column(over) => {
                let column = &mut self.machine.columns[over];
                column[trials..trials + BLOCK].fill(T::zero());
                let lanes = &column[..trials.next_multiple_of(BLOCK)];
                Chosen {
                    among: trials,
                    marked_by: Some(over),
                    count: T::mark(self.programs.vectors, lanes, &mut self.ended),
                }
            }
        }
    }

    /// Tallies a quantity's value in the chosen trials, which have made this many attempts.
    #[inline(always)]
    fn count(&mut self, quantity: usize, value: Operand, chosen: Chosen, attempts: i64) {
        let column = match value {
            Operand::Const(value) => return self.tally.add(quantity, value, chosen.count as u64),
            Operand::Column(column) => column,
        };
        let columns = &mut self.machine.columns;
        let trials = chosen.among;
        if self.tally.spread.is_some() {
            let is_chosen = |lane: &usize| {
                let is_marked = |marks: usize| columns[marks][*lane] > T::zero();
                chosen.marked_by.is_none_or(is_marked)
            };
            for lane in (0..trials).filter(is_chosen) {
                self.tally.add(quantity, columns[column][lane].as_(), 1);
            }
            return;
        }
        let marks = match chosen.marked_by {
            Some(marks) => Some(&columns[marks][..]),
            None => {
                columns[column][trials..trials + BLOCK].fill(T::zero());
                None
            }
        };
        let values = &columns[column][..trials.next_multiple_of(BLOCK)];
        let most = self.tally.quantities[quantity].most_after(attempts);
        self.tally.sums[quantity].add(T::sum(self.programs.vectors, values, marks, most));
    }

    /// Makes the slots' next values their present ones, without the trials that have ended.
    #[inline(always)]
    fn carry_over(&mut self, attempt: &Attempt, lanes: usize, some_ended: bool) {
        if some_ended {
            self.machine
                .pack_memory(self.programs.vectors, lanes, &self.ended);
        }
        let columns = &mut self.machine.columns;
        let read = &self.programs.slots_read;
        for &slot in read {
            let next = &mut self.next_slots[slot];
            match input(columns, attempt.slots[slot]) {
                Input::All(value) => next[..lanes].fill(value),
                Input::Each(column) if some_ended => {
                    T::pack(self.programs.vectors, next, &column[..lanes], &self.ended)
                }
                Input::Each(column) => next[..lanes].copy_from_slice(&column[..lanes]),
            }
        }
        for &slot in read {
            std::mem::swap(&mut columns[slot], &mut self.next_slots[slot]);
        }
    }
}
