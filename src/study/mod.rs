//! Questions put to the engines: grids, sweeps, comparisons and searches.

pub mod asterisks;
pub mod audit;
pub mod cells;
pub mod check;
pub mod compare;
pub mod cross_check;
pub mod distribution;
pub mod fit;
pub mod grid;
pub mod group;
pub mod odds;
pub mod options;
pub mod story;
pub mod sweep;
pub mod values;
