//! The numbers that a heading such as `9-13` or `14+` covers.

use crate::number::{self, Number};

/// No range is written longer, and trying every place to cut a long name would be slow.
const LONGEST_RANGE: usize = 40;

/// `None` is an open end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub low: Option<Number>,
    pub high: Option<Number>,
}

impl Band {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (low, high) = if let Some(only) = end(&text) {
            (Some(only), Some(only))
        } else if let Some(low) = open_end(&text, &[">=", "≥"], &["+", "or more", "and up"]) {
            (Some(low), None)
        } else if let Some(high) = open_end(&text, &["<=", "≤", "up to"], &["-", "or less"]) {
            (None, Some(high))
        } else {
            let mut cuts = text.char_indices().take(LONGEST_RANGE);
            let (low, high) = cuts.find_map(|(at, _)| both_ends(&text, at))?;
            (Some(low), Some(high))
        };
        Some(Self { low, high })
    }

    pub fn holds(self, number: Number) -> bool {
        self.low.is_none_or(|low| low <= number) && self.high.is_none_or(|high| number <= high)
    }
}

fn end(text: &str) -> Option<Number> {
    let ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| text.trim().strip_suffix(ending));
    let digits = ordinal.unwrap_or(text);
    number::parse(&digits.replace('½', ".5").replace('¼', ".25"))
}

fn open_end(text: &str, before: &[&str], after: &[&str]) -> Option<Number> {
    let after_prefix = before.iter().find_map(|words| text.strip_prefix(words));
    let before_suffix = after.iter().find_map(|words| text.strip_suffix(words));
    end(after_prefix.or(before_suffix)?)
}

/// The two ends of a range whose dash stands `at` this place.
fn both_ends(text: &str, at: usize) -> Option<(Number, Number)> {
    let rest = ["..", "to", "-", "–", "—"]
        .iter()
        .find_map(|dash| text[at..].strip_prefix(dash))?;
    let low = end(&text[..at])?;
    let high = end(rest)?;
    (low <= high).then_some((low, high))
}
