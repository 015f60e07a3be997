//! The report's web page, used as a reader would use it.

#![cfg(feature = "cli")]

mod chromium;
mod explorer;
mod layout;
mod reader;
mod takeaway;
