//! What the marks in a rule's tables mean.

use std::collections::HashSet;

use crate::creature::HitPoints;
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
    if dice_in(cell).is_some() {
        return (None, cell);
    }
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

/// The dice of a cell such as `2d4+1`. `d6` alone is a mark, as `D2` is.
pub fn dice_in(cell: &str) -> Option<HitPoints> {
    /// Of dice, and of their sides.
    const MOST: i64 = 1000;
    let is_of_dice = |sign: char| sign.is_ascii_digit() || "dD+-–− ".contains(sign);
    let (count, sides) = cell.split_once(['d', 'D'])?;
    let is_digit = |sign: char| sign.is_ascii_digit();
    (count.ends_with(is_digit) && sides.starts_with(is_digit)).then_some(())?;
    let sum = HitPoints::parse(cell)
        .ok()
        .filter(|_| cell.chars().all(is_of_dice))?;
    // A d66 is two dice, read as digits.
    let is_plain = sum
        .dice()
        .all(|dice| dice.count.max(dice.sides) <= MOST && dice.sides != 66);
    is_plain.then_some(sum)
}

/// What the body of a table is mostly made of.
pub fn is_figure(cell: &str) -> bool {
    let (number, mark) = number_and_mark(cell);
    let is_marked_number = number.is_some() && mark.chars().count() <= 3 && !mark.contains(' ');
    is_marked_number || is_dash(cell) || is_automatic(cell) || dice_in(cell).is_some()
}
