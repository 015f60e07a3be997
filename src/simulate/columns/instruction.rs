//! The steps of a column program.

use smallvec::SmallVec;

use super::state::Recollection;
use crate::encounter::{Handful, Op, Range};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Const(i64),
    Column(usize),
}

#[derive(Debug)]
pub enum Action {
    Attempt,
    Op(Op),
    /// The second input where the first is in this range, and else the third.
    Choose(Range),
    /// Fills the cup with words that dice with this many ways to fall can share.
    Shake {
        ways: u32,
        /// In a crowd, so many creatures in turn take their dice from the same words.
        creatures: u32,
    },
    /// The sum of some dice from the cup.
    Faces {
        count: u32,
        sides: u16,
    },
    /// Any other roll. Its numbers are places among the inputs, and the last input is its guard.
    Pool {
        dice: Handful<usize>,
        most: i64,
        /// It is rolled where the guard is in this range.
        needed: Range,
    },
    /// One die, whose number of sides is the input.
    Die,
    /// Reads what the present creature remembers.
    Recall(Recollection),
    /// Makes it remember the input.
    Remember(Recollection),
    /// Starts the sums over the creatures at 0. The input is their number, which is at most `most`.
    Crowd {
        most: i64,
    },
    /// Adds to the sums, and goes back for the next creature. The inputs are the number of
    /// creatures, the adds, and the sums.
    Next,
}

#[derive(Debug)]
pub struct Instruction {
    pub action: Action,
    pub inputs: SmallVec<[Operand; 3]>,
    pub outputs: SmallVec<[usize; 1]>,
}
