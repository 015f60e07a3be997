//! The formula language: its syntax and its parser.

pub mod foreign;
mod lexer;
mod notation;
mod parser;
mod syntax;

pub use lexer::is_name;
pub use parser::{parse, parse_among};
pub use syntax::{Comparison, Dice, Explosion, Expr, ExprKind, Faces, Keep, Operator, Pick, Sides};

/// How deep brackets, functions and named values may stand inside each other.
pub const MOST_NESTING: usize = 256;
