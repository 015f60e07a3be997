//! Results to bytes. Nothing here knows how a result was made.

pub mod chart;
pub mod document;
pub mod explorer;
pub mod format;
pub mod page;
pub mod png;
pub mod printer;
pub mod records;
