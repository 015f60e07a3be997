//! The column program: each step of an attempt is taken for a whole batch of trials at once.

mod batch;
mod compiled;
mod cup;
mod fold;
mod instruction;
mod kernels;
mod lanes;
mod ledger;
mod machine;
mod memory;
mod packing;
mod pool;
mod program;
mod sharing;
mod vectors;

pub use compiled::Programs;
pub use vectors::Vectors;
