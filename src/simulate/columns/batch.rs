//! Plays batches of encounters attempt by attempt, tallying and dropping trials as they end.

use smallvec::SmallVec;

use super::column::{BLOCK, CHUNK, LaneInput};
use super::compiled::{CompiledAttempt, Programs};
use super::instruction::Operand;
use super::lanes::Lane;
use super::machine::{Machine, input};
use super::packing::MarkedLanes;
use crate::encounter::{Count, Range};
use crate::error::Result;
use crate::simulate::pace::Pace;
use crate::simulate::seed::Seed;
use crate::simulate::tally::{Tally, TrialSums};

impl Programs<'_> {
    /// The tally must be of the quantities that these were compiled for.
    pub fn run(&self, seed: Seed, trials: u64, tally: &mut Tally, pace: &mut Pace) -> Result<()> {
        match self.lane_bits {
            i8::BITS => BatchPlayer::<i8>::new(self, seed, tally, pace).play(trials),
            i16::BITS => BatchPlayer::<i16>::new(self, seed, tally, pace).play(trials),
            _ => BatchPlayer::<i64>::new(self, seed, tally, pace).play(trials),
        }
    }
}

struct BatchPlayer<'a, 'p, T> {
    programs: &'a Programs<'a>,
    tally: &'a mut Tally,
    pace: &'a mut Pace<'p>,
    machine: Machine<T>,
    /// The trials of the present chunk that have just ended.
    ended: MarkedLanes,
}

/// Some of a chunk's trials.
#[derive(Clone, Copy, PartialEq)]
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

impl<'a, 'p, T: Lane> BatchPlayer<'a, 'p, T> {
    fn new(
        programs: &'a Programs<'a>,
        seed: Seed,
        tally: &'a mut Tally,
        pace: &'a mut Pace<'p>,
    ) -> Self {
        Self {
            programs,
            tally,
            pace,
            machine: Machine::new(programs, seed),
            ended: MarkedLanes::new::<T>(programs.vectors),
        }
    }

    fn play(mut self, trials: u64) -> Result<()> {
        let programs = self.programs;
        let later = programs.later.as_ref().unwrap_or(&programs.first);
        let batch = self.machine.state.batch;
        for done in (0..trials).step_by(batch) {
            self.machine.state.forget();
            let starting = (trials - done).min(batch as u64) as usize;
            let mut number = 1;
            let mut left = self.attempt(&programs.first, starting, number)?;
            self.machine.change_dice();
            while left > 0 {
                number += 1;
                left = self.attempt(later, left, number)?;
            }
            self.machine.change_dice();
            self.tally.longest = self.tally.longest.max(number);
        }
        self.tally.trials += trials;
        Ok(())
    }

    /// Makes an attempt in each of the batch's first `trials`, and gives how many go on.
    fn attempt(&mut self, attempt: &CompiledAttempt, trials: usize, number: i64) -> Result<usize> {
        let mut going_on = 0;
        for start in (0..trials).step_by(CHUNK) {
            let trials = CHUNK.min(trials - start);
            self.machine.state.start = start;
            if number > 1 {
                self.take_up(trials.next_multiple_of(BLOCK));
            }
            self.machine.run(&attempt.program, trials, number);
            self.check_traps(attempt, trials)?;
            let mut ended = self.mark_ended(attempt.over, trials);
            if ended.count == trials || self.programs.encounter.is_last(number)? {
                ended = Chosen::all(trials);
            }
            self.count(attempt, ended, number);
            if ended.count < trials {
                self.carry_over(attempt, ended, going_on);
            }
            self.pace.attempted(trials as u64, ended.count as u64)?;
            going_on += trials - ended.count;
        }
        Ok(going_on)
    }

    /// Reads the present chunk's slots into their columns.
    fn take_up(&mut self, lanes: usize) {
        let Machine { columns, state, .. } = &mut self.machine;
        for (kept, &slot) in self.programs.slots_read.iter().enumerate() {
            state.slot(kept).copy_to(&mut columns[slot][..lanes]);
        }
    }

    fn check_traps(&self, attempt: &CompiledAttempt, trials: usize) -> Result<()> {
        for &(fault, met) in &attempt.program.traps {
            if input(&self.machine.columns, met).greatest(self.programs.vectors, trials) > 0 {
                return Err(self.programs.encounter.faults[fault].clone());
            }
        }
        Ok(())
    }

    fn mark_ended(&mut self, over: Operand, trials: usize) -> Chosen {
        match over {
            Operand::Const(over) => Chosen {
                count: trials * over as usize,
                ..Chosen::all(trials)
            },
            Operand::Column(over) => Chosen {
                among: trials,
                marked_by: Some(over),
                count: self
                    .ended
                    .mark(&self.machine.columns[over], Range::only(1), trials),
            },
        }
    }

    /// Tallies the quantities that are settled by the attempt with this number.
    fn count(&mut self, attempt: &CompiledAttempt, ended: Chosen, number: i64) {
        let mut summed: SmallVec<[((usize, Chosen), TrialSums); 8]> = SmallVec::new();
        for (at, &value) in attempt.values.iter().enumerate() {
            let quantity = self.tally.quantities[at];
            let (value, chosen) = match quantity.count {
                Count::First(_) if number == 1 => (value, Chosen::all(ended.among)),
                Count::Total { .. } if ended.count > 0 => (value, ended),
                Count::Attempts if ended.count > 0 => (Operand::Const(number), ended),
                Count::First(_) | Count::Total { .. } | Count::Attempts => continue,
            };
            match value {
                Operand::Const(value) => self.tally.add(at, value, chosen.count as u64),
                Operand::Column(column) if self.tally.spread.is_some() => {
                    self.count_each_value(column, chosen);
                }
                Operand::Column(column) => {
                    let known = summed.iter().find(|(what, _)| *what == (column, chosen));
                    let sum = match known {
                        Some(&(_, sum)) => sum,
                        None => self.sum(column, chosen, quantity.most_after(number)),
                    };
                    summed.push(((column, chosen), sum));
                    self.tally.sums[at].add(sum);
                }
            }
        }
    }

    fn sum(&mut self, column: usize, chosen: Chosen, most: i64) -> TrialSums {
        let columns = &mut self.machine.columns;
        let lanes = chosen.among.next_multiple_of(BLOCK);
        columns[column][chosen.among..lanes].fill(T::ZERO);
        let marks = chosen.marked_by.map(|marks| &columns[marks][..lanes]);
        T::tally(
            self.programs.vectors,
            &columns[column][..lanes],
            marks,
            most,
        )
    }

    fn count_each_value(&mut self, column: usize, chosen: Chosen) {
        let columns = &self.machine.columns;
        let marks = chosen.marked_by.map_or(LaneInput::All(T::ONE), |marks| {
            LaneInput::Each(&columns[marks])
        });
        // Most values are small, and a list is far quicker than the tally's map.
        let mut small = [0_u16; 256];
        for (lane, value) in columns[column][..chosen.among].iter().enumerate() {
            let times = marks.at(lane);
            match usize::try_from(value.size()) {
                Ok(value) if value < small.len() => small[value] += times as u16,
                _ if times > 0 => self.tally.add(0, value.size(), 1),
                _ => {}
            }
        }
        for (value, times) in (0..).zip(small).filter(|&(_, times)| times > 0) {
            self.tally.add(0, value, times.into());
        }
    }

    /// Keeps the state of the trials that go on, from this place in the batch.
    fn carry_over(&mut self, attempt: &CompiledAttempt, ended: Chosen, to: usize) {
        let Machine {
            columns,
            state,
            spare,
            ..
        } = &mut self.machine;
        let lanes = ended.among.next_multiple_of(BLOCK);
        let marks = (ended.count > 0).then(|| {
            self.ended.plan_packing();
            state.close_up(lanes, &self.ended, spare);
            &self.ended
        });
        for (kept, &slot) in self.programs.slots_read.iter().enumerate() {
            let out = state.slot_from(kept, to);
            match (input(columns, attempt.slots[slot]), marks) {
                (LaneInput::Each(column), Some(marks)) => marks.pack(out, column),
                (next, _) => next.copy_to(&mut out[..lanes]),
            }
        }
    }
}
