//! Questions put to the engines: grids, sweeps, comparisons and searches.

pub mod asterisks;
pub mod audit;
pub mod axis;
mod cell_result;
pub mod cells;
pub mod check;
pub mod compare;
pub mod contrast;
pub mod cross_check;
pub mod distribution;
pub mod figures;
pub mod fit;
pub mod grid;
pub mod group;
pub mod layout;
pub mod limits;
pub mod notes;
pub mod odds;
pub mod options;
pub mod roster;
pub mod rows;
mod solutions;
pub mod story;
pub mod sweep;
pub mod table;
pub mod values;
