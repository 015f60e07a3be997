//! Letters that scanners and typists put for 0 and 1.

use crate::error::{Error, Span};

const ZEROS: [char; 6] = ['O', 'o', 'О', 'о', 'Ο', 'ο'];
const ONES: [char; 2] = ['l', 'I'];

pub fn looks_like_digit(letter: char) -> bool {
    ZEROS.contains(&letter) || ONES.contains(&letter)
}

pub fn with_digits(text: &str) -> String {
    text.replace(ZEROS, "0").replace(ONES, "1")
}

/// The number that a word such as `1O` or `-l0` was meant to be.
pub fn mistyped_number(word: &str) -> Option<i64> {
    let meant = with_digits(word);
    let has_digit = word.contains(|sign: char| sign.is_ascii_digit());
    meant.parse().ok().filter(|_| has_digit && meant != word)
}

/// The error for such a word, which stands at `span`.
pub fn letter_for_digit(word: &str, span: &Span) -> Option<Error> {
    let meant = mistyped_number(word)?.to_string();
    let error = span.error(format!("`{word}` has a letter in place of a digit"));
    let error = error.help(format!("write `{meant}`"));
    Some(error.mend(format!("Use {meant}"), [(span.clone(), meant)]))
}
