//! A slip is refused, with both spellings.
