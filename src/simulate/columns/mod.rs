//! The column program: each step of an attempt is taken for a whole strip of trials at once.

mod choice;
mod column;
mod compiled;
mod cup;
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
mod wave;

pub use compiled::Programs;
pub use vectors::Vectors;
