//! A user's file or paste as rows of cells, whether it is a list, a rule's table or a goal.
//!
//! A `file` may hold its cells in several places, or be split in several ways. Each of those is
//! a `sheet`, and the caller takes the one that shows what it is looking for.

pub mod cell;
pub mod date;
pub mod delimited;
pub mod file;
pub mod headed;
pub mod limits;
mod listing;
#[cfg(feature = "api")]
mod markdown;
pub mod sheet;
#[cfg(feature = "api")]
mod tree;
#[cfg(feature = "api")]
mod workbook;
