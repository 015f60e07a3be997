//! Words that are ready to go into a sentence.

use crate::number::{self, Number};

/// A number in words, and what qualifies it: `half the level`, `rounded down`, `at least 1`.
#[derive(Default)]
pub struct Said {
    pub head: String,
    pub notes: Vec<String>,
    /// Whether the head has several parts, so that what follows might be read as part of the last.
    pub is_compound: bool,
}

impl Said {
    pub fn simple(head: impl Into<String>) -> Self {
        Self {
            head: head.into(),
            ..Self::default()
        }
    }

    pub fn compound(head: String) -> Self {
        Self {
            is_compound: true,
            ..Self::simple(head)
        }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// At the end of a sentence.
    pub fn whole(self) -> String {
        [vec![self.head], self.notes].concat().join(", ")
    }

    /// With more words to come.
    pub fn within(self) -> String {
        match (self.notes.is_empty(), self.is_compound) {
            (true, _) => self.head,
            (false, false) => format!("{} ({})", self.head, self.notes.join(", ")),
            (false, true) => format!("({})", self.whole()),
        }
    }

    /// Where it must be read as one thing.
    pub fn operand(self) -> String {
        match self.is_compound {
            true => format!("({})", self.whole()),
            false => self.within(),
        }
    }
}

pub fn figure(number: Number) -> String {
    let size = match (number.numer().unsigned_abs(), *number.denom()) {
        (1, 2) => "½".into(),
        (1, 4) => "¼".into(),
        _ => return number::exactly(number).replace('-', "−"),
    };
    match number < Number::ZERO {
        true => format!("−{size}"),
        false => size,
    }
}

/// `a`, `a or b`, or `a, b or c`.
pub fn either(mut options: Vec<String>) -> String {
    match options.pop() {
        Some(last) if !options.is_empty() => format!("{} or {last}", options.join(", ")),
        last => last.unwrap_or_default(),
    }
}
