//! The published systems, read against their books.
