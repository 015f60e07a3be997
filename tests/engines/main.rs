//! The rule language and both engines, through the library's public API.

mod examples;
mod expected;
mod support;
