//! Answers put into words, tables, charts and records, ready to be written in any format.

pub mod appeared;
pub mod asterisks;
pub mod booklet;
pub mod builder;
pub mod chart;
pub mod comparison;
pub mod data;
pub mod defaults;
pub mod dice;
pub mod figure;
pub mod fit;
pub mod legend;
pub mod lexicon;
pub mod metrics;
mod needs;
pub mod odds;
pub mod place;
pub mod rank;
mod repeats;
pub mod review;
pub mod rule;
pub mod spread;
pub mod story;
pub mod table;
pub mod variant;
