//! What a designer wants a rule's figures to be, and the variant that comes nearest.

mod labels;
mod matrix;
mod tuning;
mod wanted;

pub use matrix::{GoalMatrix, Remark, TYPED};
pub use tuning::Tuning;
pub use wanted::{Goal, Miss};
