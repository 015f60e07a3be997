//! The commands, as users run them.

#![cfg(feature = "cli")]

mod appearing;
mod bestiaries;
mod book_rows;
mod compare;
mod desk;
mod dice;
mod faults;
mod fights;
mod fit;
mod frozen;
mod goals;
mod layers;
mod licences;
#[cfg(feature = "pdf")]
mod lists;
mod manual;
#[cfg(feature = "pdf")]
mod pdf;
mod printing;
mod refusals;
mod report;
mod review;
mod roll;
mod rules;
mod sheets;
mod spread;
mod tables;
mod warnings;
mod windows;
mod words;
