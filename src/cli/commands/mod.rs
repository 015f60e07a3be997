//! One file for each command: its arguments, and the steps from them to its output.

pub mod booklet;
pub mod chart;
pub mod compare;
pub mod completions;
pub mod dice;
pub mod fit;
pub mod licences;
pub mod odds;
pub mod rank;
pub mod report;
pub mod review;
pub mod roll;
pub mod rules;
pub mod spread;
pub mod sweep;
pub mod table;
