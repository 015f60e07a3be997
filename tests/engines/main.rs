//! The rule language and both engines, through the library's public API.

mod book_tables;
mod broken;
mod examples;
mod expected;
mod language;
mod limits;
mod sharing;
mod statistics;
mod support;
