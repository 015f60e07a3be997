//! The commands, as users run them.

#![cfg(feature = "cli")]

mod against;
mod aids;
mod appearing;
mod assumptions;
mod bestiaries;
mod book_rows;
mod booklets;
mod books;
mod compare;
mod dice;
mod editable;
mod faults;
mod fights;
mod fit;
mod frozen;
mod goals;
mod kept_lists;
mod kept_tables;
mod layers;
mod licences;
#[cfg(feature = "pdf")]
mod lists;
mod manual;
#[cfg(feature = "pdf")]
mod pdf;
mod printing;
mod rank;
mod refusals;
mod report;
mod review;
mod roll;
mod rules;
mod sheet_faults;
mod sheets;
mod slips;
mod spread;
mod tables;
mod test_dir;
mod turn_lists;
mod warnings;
mod windows;
mod words;
