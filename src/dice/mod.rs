//! The formula language: its syntax and its parser.

mod lexer;
mod parser;
mod syntax;

pub use lexer::is_name;
pub use parser::parse;
pub use syntax::{Comparison, Dice, Expr, Keep, Operator, Shape};

/// How deep brackets, functions and named values may stand inside each other.
pub const MOST_NESTING: usize = 256;
