//! Plays batches of encounters round by round, tallying and dropping trials as they end.

use super::lanes::{self, BATCH, BLOCK, Column, Input, Lane, greatest};
use super::machine::{Machine, input};
use super::program::Operand;
use super::vectors::Work;
use super::{Programs, Round};
use crate::error::Result;
use crate::simulate::tally::Sum;
use crate::simulate::{Seed, Tally};

pub struct Chunk<'a, T> {
    programs: &'a Programs<'a>,
    trials: u64,
    tally: &'a mut Tally,
    machine: Machine<T>,
    next_slots: Vec<Column<T>>,
    /// Marks the trials that have just ended.
    ended: [u8; BATCH / 8],
}

impl<T: Lane> Work for Chunk<'_, T> {
    #[inline(always)]
    fn run(mut self) -> Result<()> {
        let programs = self.programs;
        for done in (0..self.trials).step_by(BATCH) {
            let mut trials = (self.trials - done).min(BATCH as u64) as usize;
            let (mut round, mut attempt) = (&programs.first, 1);
            while trials > 0 {
                trials = self.attempt(round, trials, attempt)?;
                (round, attempt) = (programs.later.as_ref().unwrap_or(round), attempt + 1);
            }
        }
        self.tally.trials += self.trials;
        Ok(())
    }
}

impl<'a, T: Lane> Chunk<'a, T> {
    pub fn new(programs: &'a Programs<'a>, seed: Seed, trials: u64, tally: &'a mut Tally) -> Self {
        let columns = programs
            .rounds()
            .map(|round| round.program.columns)
            .max()
            .unwrap_or_default();
        let machine = Machine::new(columns, programs.vectors, seed);
        let next_slots = programs.first.slots.iter().map(|_| Column::new()).collect();
        Self {
            programs,
            trials,
            tally,
            machine,
            next_slots,
            ended: [0; _],
        }
    }

    /// Makes an attempt in each of the first `trials` lanes, and gives how many go on.
    #[inline(always)]
    fn attempt(&mut self, round: &Round, trials: usize, attempt: i64) -> Result<usize> {
        let (encounter, vectors) = (self.programs.encounter, self.programs.vectors);
        let lanes = trials.next_multiple_of(BLOCK);
        self.machine.run(&round.program, trials, attempt);
        for &(fault, met) in &round.program.traps {
            if greatest(input(&self.machine.columns, met), trials) > 0 {
                return Err(encounter.faults[fault].clone());
            }
        }
        if attempt == 1 {
            let removed = self.sum(round.removed, None, trials, trials, encounter.count);
            let destroyed = self.sum(round.destroyed, None, trials, trials, encounter.count);
            self.tally.first_removed.add(removed);
            self.tally.first_destroyed.add(destroyed);
        }
        let (mut ended, mut over) = match round.over {
            Operand::Const(over) => (trials * over as usize, None),
            Operand::Column(over) => {
                let column = &mut self.machine.columns[over];
                column[trials..trials + BLOCK].fill(T::zero());
                (
                    T::mark(vectors, &column[..lanes], &mut self.ended),
                    Some(over),
                )
            }
        };
        if ended == trials || encounter.is_last(attempt)? {
            (ended, over) = (trials, None);
        }
        if ended > 0 {
            self.tally_ended(round, over, trials, ended, attempt);
        }
        if ended < trials {
            self.carry_over(round, lanes, ended > 0);
        }
        Ok(trials - ended)
    }

    /// Sums a result over the lanes that `only` marks, of which there are `counted`.
    #[inline(always)]
    fn sum(
        &mut self,
        result: Operand,
        only: Option<usize>,
        trials: usize,
        counted: usize,
        most: i64,
    ) -> Sum {
        let columns = &mut self.machine.columns;
        let column = match result {
            Operand::Const(value) => return Sum::of(value, counted as u64),
            Operand::Column(column) => column,
        };
        if only.is_none() {
            columns[column][trials..trials + BLOCK].fill(T::zero());
        }
        let only = only.map_or(Input::All(T::one()), |only| Input::Each(&columns[only]));
        lanes::sum(
            &columns[column][..trials.next_multiple_of(BLOCK)],
            only,
            most,
        )
    }

    #[inline(always)]
    fn tally_ended(
        &mut self,
        round: &Round,
        over: Option<usize>,
        trials: usize,
        ended: usize,
        attempt: i64,
    ) {
        let encounter = self.programs.encounter;
        self.tally.attempts.add(Sum::of(attempt, ended as u64));
        let totals = &round.slots[round.slots.len() - self.tally.totals.len()..];
        for (at, &total) in totals.iter().enumerate() {
            let most = encounter.count * if at == 0 { 1 } else { attempt };
            let sum = self.sum(total, over, trials, ended, most);
            self.tally.totals[at].add(sum);
        }
        if self.tally.by_stayed.is_empty() {
            let sum = self.sum(round.stayed, over, trials, ended, encounter.count);
            return self.tally.stayed.add(sum);
        }
        let columns = &self.machine.columns;
        for lane in
            (0..trials).filter(|&lane| over.is_none_or(|over| columns[over][lane] > T::zero()))
        {
            let stayed = match round.stayed {
                Operand::Const(stayed) => stayed,
                Operand::Column(stayed) => columns[stayed][lane].as_(),
            };
            self.tally.add_stayed(stayed, 1);
        }
    }

    /// Makes the slots' next values their present ones, without the trials that have ended.
    #[inline(always)]
    fn carry_over(&mut self, round: &Round, lanes: usize, some_ended: bool) {
        let columns = &mut self.machine.columns;
        let read = &self.programs.slots_read;
        for &slot in read {
            let next = &mut self.next_slots[slot];
            match input(columns, round.slots[slot]) {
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
