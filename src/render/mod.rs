//! Results to bytes. Nothing here knows how a result was made.
//!
//! A `document` is written as text directly, or for a word processor by `docx`.
//! For print, `page` and `chart` set their text with
//! `lettering` and make a `picture`, which has the one writer each of SVG, PNG and PDF.

mod align;
pub mod chart;
pub mod colour;
pub mod document;
mod docx;
pub mod explorer;
mod fit;
pub mod format;
mod lettering;
mod office;
pub mod page;
pub mod picture;
pub mod printer;
pub mod records;
mod xlsx;
mod xml;
