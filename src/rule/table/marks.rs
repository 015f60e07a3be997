//! What the marks in a rule's tables mean.

use std::collections::HashSet;

use crate::number::{self, Number};
use crate::text::same_name;

pub const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// What tables say about their own marks.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// A book's own words, each with the mark that it stands for: `No` for `-`, or `R` for `T`.
    pub meanings: Vec<(String, String)>,
    /// The words whose capitals matter.
    pub cased: HashSet<String>,
}

impl Marks {
    pub fn extend(&mut self, more: &Self) {
        self.meanings.extend_from_slice(&more.meanings);
        self.cased.extend(more.cased.iter().cloned());
    }

    /// The mark that a word stands for, if it is one of the book's own.
    pub fn meaning(&self, word: &str) -> Option<&str> {
        let mut meanings = self.meanings.iter();
        let (_, meaning) = meanings.find(|(own, _)| self.are_spelled_alike(own, word))?;
        Some(meaning)
    }

    /// A book's own word equals what it stands for, but not another word for the same.
    pub fn are_equal(&self, first: &str, second: &str) -> bool {
        let means = |word, mark| {
            self.meaning(word)
                .is_some_and(|meaning| self.are_spelled_alike(meaning, mark))
        };
        self.are_spelled_alike(first, second) || means(first, second) || means(second, first)
    }

    pub fn are_spelled_alike(&self, first: &str, second: &str) -> bool {
        if self.cased.contains(first) || self.cased.contains(second) {
            first == second
        } else {
            same_name(first, second)
        }
    }
}

/// A cell's number, if it starts with one, and the mark that is left: `7*` is 7 and `*`.
pub fn number_and_mark(cell: &str) -> (Option<Number>, &str) {
    let is_numeric =
        |sign: char| sign.is_ascii_digit() || ".+/".contains(sign) || DASHES.contains(&sign);
    let start = &cell[..cell.find(|sign| !is_numeric(sign)).unwrap_or(cell.len())];
    let digits = start.trim_end_matches(|sign: char| !sign.is_ascii_digit());
    match number::parse(digits) {
        Some(number) => (Some(number), cell[digits.len()..].trim()),
        None => (None, cell),
    }
}

/// `T`, `D`, or either with a sign or a number after it, as in `D+` and `D2`.
pub fn is_automatic(cell: &str) -> bool {
    cell.strip_prefix(['T', 'D', 't', 'd'])
        .is_some_and(|rest| !rest.contains(char::is_alphabetic))
}

pub fn is_dash(cell: &str) -> bool {
    !cell.is_empty() && cell.trim_matches(DASHES).is_empty()
}
