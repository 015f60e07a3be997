//! Whole encounters, where a test needs more than the public API.

mod agreement;
mod apart;
mod brute_force;
mod generate;
mod generate_fights;
mod groups;
mod model;
mod pools;
