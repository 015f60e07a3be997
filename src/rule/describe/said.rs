//! Words that are ready to go into a sentence.

use super::heading;
use crate::number::{self, Number};

/// A number in words, and what qualifies it: `half your level`, `rounded down`, `at least 1`.
pub struct Said {
    pub head: String,
    pub notes: Vec<String>,
    pub grip: Grip,
}

/// How firmly some words hold together, from the loosest up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Grip {
    /// With commas of their own: `2 if it is a ghoul, otherwise 1`.
    Loose,
    /// `1d6 for each level`.
    Words,
    Sum,
    Product,
    One,
}

impl Grip {
    pub fn holds(self, head: impl Into<String>) -> Said {
        Said {
            head: head.into(),
            notes: Vec::new(),
            grip: self,
        }
    }
}

impl Said {
    /// A note qualifies all that comes before it.
    pub fn noting(mut self, note: impl Into<String>) -> Self {
        if self.grip == Grip::Loose {
            self = Grip::One.holds(self.within());
        }
        self.notes.push(note.into());
        self
    }

    /// At the end of a sentence.
    pub fn whole(self) -> String {
        [vec![self.head], self.notes].concat().join(", ")
    }

    /// With more words to come.
    pub fn within(self) -> String {
        self.at(Grip::Words)
    }

    /// In brackets, unless it holds together as firmly as this.
    pub fn at(self, grip: Grip) -> String {
        match self.notes.is_empty() {
            true if self.grip >= grip => self.head,
            false if self.grip >= grip && self.grip != Grip::Sum => {
                format!("{} ({})", self.head, self.notes.join(", "))
            }
            _ => format!("({})", self.whole()),
        }
    }
}

pub fn figure(number: Number) -> String {
    let size = match (number.numer().unsigned_abs(), *number.denom()) {
        (1, 2) => "½",
        (1, 4) => "¼",
        _ => return number::exactly(number).replace('-', "−"),
    };
    match number < Number::ZERO {
        true => format!("−{size}"),
        false => size.into(),
    }
}

/// A table's entry, or any other word of a formula.
pub fn mark_in_words(mark: &str) -> &str {
    match mark {
        "" => "no mark",
        "-" => "a dash",
        word => word,
    }
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let text = heading(text.trim_end());
    match text.is_empty() || text.ends_with(['.', '!', '?']) {
        true => text,
        false => text + ".",
    }
}

/// A condition and the sentences that follow from it: `On 7 or more: one creature is turned.`
pub fn lead_into(condition: &str, sentences: &str) -> String {
    // Any other first word may be a name, and keeps its capital.
    const COMMON: &str = "A All An As At Counting Destroy Each For From If It Lower No Nothing Of \
        One Raise Roll Set Take The They This Those Turn You";
    let (first, rest) = sentences.split_once(' ').unwrap_or((sentences, ""));
    let joint = if condition.contains(' ') { ':' } else { ',' };
    match COMMON.split(' ').any(|common| common == first) {
        true => format!("{condition}{joint} {} {rest}", first.to_lowercase()),
        false => format!("{condition}: {sentences}"),
    }
}
