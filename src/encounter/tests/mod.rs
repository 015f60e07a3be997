//! Whole encounters, where a test needs more than the public API.

mod agreement;
mod apart;
mod brute_force;
pub mod generate;
pub mod generate_fights;
mod groups;
pub mod model;
mod pools;
