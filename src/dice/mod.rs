//! The formula language: its tree, its functions and given names, and its parser.

pub mod foreign;
mod functions;
mod given;
mod keywords;
mod lexer;
mod lookalikes;
mod notation;
mod parser;
mod parts_mut;
mod syntax;

pub use functions::{Function, FunctionKind};
pub use given::{Given, Known, Reach};
pub use keywords::Keyword;
pub(crate) use keywords::keywords;
pub use lexer::is_name;
pub use lookalikes::{letter_for_digit, looks_like_digit, mistyped_number, with_digits};
pub use parser::{OwnName, parse, parse_among};
pub use syntax::{Comparator, Dice, Explosion, Expr, ExprKind, Faces, Keep, Operator, Pick, Sides};

/// How deep brackets, functions and named values may stand inside each other.
pub const MOST_NESTING: usize = 256;
