//! The column program: each step of an attempt is taken for a whole chunk of trials at once.

mod batch;
mod choice;
mod column;
mod compiled;
mod dice_rng;
mod fold;
mod instruction;
mod lanes;
mod ledger;
mod machine;
mod packing;
mod pool;
mod program;
mod sharing;
mod state;
mod sums;
mod vectors;

pub use compiled::Programs;
pub use vectors::Vectors;
