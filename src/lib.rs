//! The odds of turning undead in old-school role-playing games, under published systems or a
//! designer's own rule, solved exactly and by simulation.
//!
//! Read a [`Rule`], choose a [`Grid`] of levels and creatures, and [`sweep`] it, [`compare`]
//! two rules over it, or [`rank`] any number.
//!
//! ```
//! use turnodds::{Grid, Options, Rule, compare};
//!
//! let book = Rule::built_in("d6")?;
//! let mine = Rule::parse("mine", "extends = 'd6'\nvalues.roll = '1d8 - 1'")?;
//! let options = Options::default().metrics(["success"]);
//! let gaps = compare(&book, &mine, &Grid::default(), &options, 5.0)?;
//! assert!((gaps[0].max_gap - 1.0 / 8.0).abs() < 1e-12);
//! # Ok::<(), turnodds::Error>(())
//! ```
//!
//! The default features serve only the `turnodds` program. A library user leaves them out
//! with `default-features = false`.

// Much of what the core can answer is asked for only by one shell or the other.
#![cfg_attr(
    not(all(feature = "cli", feature = "web")),
    allow(dead_code, unused_imports)
)]

mod answers;
#[cfg(feature = "api")]
mod api;
#[cfg(feature = "cli")]
mod cli;
mod creature;
mod dice;
mod encoding;
mod encounter;
mod error;
mod exact;
mod metric;
mod notes;
mod number;
mod phrase;
#[cfg(feature = "api")]
mod present;
mod progress;
#[cfg(feature = "api")]
mod render;
#[cfg(feature = "api")]
mod report;
mod rule;
mod simulate;
mod spreadsheet;
mod study;
mod text;
#[cfg(feature = "web")]
mod web;

pub use answers::{Comparison, RankedRule, Row, Table, compare, rank, sweep};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
pub use rule::Rule;
pub use study::compare::Verdict;
pub use study::grid::Grid;
pub use study::options::{Engine, Options};
