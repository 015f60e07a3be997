//! A table's headings, and the numbers that one such as `9-13` or `Level 14+` covers.

use std::collections::HashSet;

use super::marks::number_and_mark;
use crate::error::{Result, Span};
use crate::number::{self, Number};

pub const MOST_HEADINGS: usize = 1000;
/// No band is written longer, and trying every place to cut a long name would be slow.
const LONGEST_BAND: usize = 60;

const MORE: [&str; 7] = ["more", "higher", "greater", "above", "over", "up", "better"];
const LESS: [&str; 5] = ["less", "lower", "fewer", "below", "under"];

#[derive(Clone, Debug)]
pub struct Heading {
    pub text: String,
    /// A heading that is no band is a name.
    pub band: Option<HeadingBand>,
    pub unit: Option<Unit>,
    pub line: Span,
}

/// `None` is an open end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadingBand {
    pub low: Option<Number>,
    pub high: Option<Number>,
    /// Whether its one end is itself left out, as in `under 1`.
    pub is_strict: bool,
}

/// What a heading says that its number is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Level,
    HitDice,
}

impl Heading {
    pub(super) fn new(text: &str, line: &Span) -> Result<Self> {
        if text.is_empty() {
            return Err(line.error("the table has a gap: a row or a column here has no heading"));
        }
        let (number, unit) = Unit::split_off(text);
        Ok(Self {
            text: text.into(),
            band: HeadingBand::parse(&number),
            unit: unit.filter(|_| Self::is_numeric(text)),
            line: line.clone(),
        })
    }

    /// Where a band begins, or the size in a heading such as `2*`.
    pub(super) fn least_of(text: &str) -> Option<Number> {
        let (text, _) = Unit::split_off(text);
        match (HeadingBand::parse(&text), number_and_mark(&text)) {
            (Some(band), _) => Some(band.low.unwrap_or(i64::from(i32::MIN).into())),
            (None, (number, mark)) => number.filter(|_| mark.trim_matches('*').is_empty()),
        }
    }

    pub(super) fn is_numeric(text: &str) -> bool {
        text.contains(char::is_numeric) && Self::least_of(text).is_some()
    }
}

impl Unit {
    /// Longer spellings first.
    const SPELLINGS: [(&str, Self); 8] = [
        ("-level", Self::Level),
        ("levels", Self::Level),
        ("level", Self::Level),
        ("lvl", Self::Level),
        ("lv", Self::Level),
        ("hit dice", Self::HitDice),
        ("hit die", Self::HitDice),
        ("hd", Self::HitDice),
    ];

    /// The rest of a heading, and the unit in it.
    pub(super) fn split_off(text: &str) -> (String, Option<Self>) {
        let text = text.to_lowercase();
        let mut spellings = Self::SPELLINGS.into_iter();
        let found = spellings.find_map(|(word, unit)| Some((text.split_once(word)?, unit)));
        let Some(((before, after), unit)) = found else {
            return (text, None);
        };
        let rest = [before, after.trim_start_matches(['.', ':'])].map(str::trim);
        (rest.join(" ").trim().into(), Some(unit))
    }

    /// The one that a title speaks of, if it speaks of only one.
    pub(super) fn named_in(title: &str) -> Option<Self> {
        let title = title.to_lowercase();
        let words = Vec::from_iter(title.split(|sign: char| !sign.is_alphabetic()));
        let words = format!(" {} ", words.join(" "));
        let is_named = |(word, _): &(&str, Self)| words.contains(&format!(" {word} "));
        let mut named = Self::SPELLINGS.into_iter().filter(is_named);
        let (_, first) = named.next()?;
        named.all(|(_, unit)| unit == first).then_some(first)
    }
}

impl HeadingBand {
    /// `text` is in small letters.
    pub(super) fn parse(text: &str) -> Option<Self> {
        if text.len() > LONGEST_BAND || !text.contains(char::is_numeric) {
            return None;
        }
        let after = |words: &[&str]| words.iter().find_map(|word| end(text.strip_prefix(word)?));
        let before = |sign: &str, words: &[&str]| {
            let joined = words.iter().find_map(|word| text.strip_suffix(word));
            let joints = ["or ", "and ", "& "].iter();
            let worded = joints.filter_map(|joint| joined?.strip_suffix(joint));
            end(worded.chain(text.strip_suffix(sign)).next()?)
        };
        let (low, high, is_strict) = if let Some(only) = end(text) {
            (Some(only), Some(only), false)
        } else if let Some(low) = after(&[">=", "≥", "at least"]).or(before("+", &MORE)) {
            (Some(low), None, false)
        } else if let Some(high) = after(&["<=", "≤", "up to", "at most"]).or(before("-", &LESS))
        {
            (None, Some(high), false)
        } else if let Some(low) = after(&[">", "over", "above", "more than"]) {
            (Some(low), None, true)
        } else if let Some(high) = after(&["<", "under", "below", "less than"]) {
            (None, Some(high), true)
        } else {
            let (low, high) = text
                .char_indices()
                .find_map(|(at, _)| both_ends(text, at))?;
            (Some(low), Some(high), false)
        };
        Some(Self {
            low,
            high,
            is_strict,
        })
    }

    pub fn holds(self, number: Number) -> bool {
        let is_end = [self.low, self.high].contains(&Some(number));
        self.low.is_none_or(|low| low <= number)
            && self.high.is_none_or(|high| number <= high)
            && !(is_end && self.is_strict)
    }
}

fn end(text: &str) -> Option<Number> {
    let ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| text.trim().strip_suffix(ending));
    let digits = ordinal.unwrap_or(text);
    number::parse(&digits.replace('½', ".5").replace('¼', ".25"))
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

pub fn require_distinct(headings: &[Heading], noun: &str) -> Result<()> {
    if let Some(extra) = headings.get(MOST_HEADINGS) {
        let cause = format!("the table passes the limit of 1,000 {noun}s");
        return Err(extra.line.error(cause));
    }
    let mut seen = HashSet::new();
    for heading in headings {
        if !seen.insert(heading.text.to_lowercase()) {
            let cause = format!("the table has two {noun}s `{}`", heading.text);
            return Err(heading.line.error(cause));
        }
    }
    Ok(())
}

/// Refuses bands that overlap, or that leave a whole number out.
pub fn require_seamless(headings: &[Heading], noun: &str) -> Result<()> {
    let bands = bands(headings);
    for (&(lower, below), &(upper, above)) in bands.iter().zip(bands.iter().skip(1)) {
        let both = format!(
            "{noun}s `{}` and `{}`",
            headings[below].text, headings[above].text
        );
        let is_held = |number: Number| lower.holds(number) || upper.holds(number);
        let is_lost = |end: Number| end.is_integer() && !is_held(end);
        let cause = match (lower.high, upper.low) {
            (Some(high), Some(low)) if is_lost(high) || is_lost(low) => {
                format!("the table has a gap between {both}")
            }
            (Some(high), Some(low)) if high == low && (lower.is_strict || upper.is_strict) => {
                continue;
            }
            (Some(high), Some(low)) if high < low && !has_whole_between(high, low) => continue,
            (Some(high), Some(low)) if high < low => format!("the table has a gap between {both}"),
            _ => format!("the table's {both} overlap"),
        };
        return Err(headings[above].line.error(cause));
    }
    Ok(())
}

fn has_whole_between(below: Number, above: Number) -> bool {
    let floor = |number: Number| i128::from(number.numer().div_euclid(*number.denom()));
    floor(below) + 1 < -floor(-above)
}

/// The bands from the lowest up, each with the position of its heading.
pub fn bands(headings: &[Heading]) -> Vec<(HeadingBand, usize)> {
    let placed = headings.iter().enumerate();
    let mut bands: Vec<_> = placed
        .filter_map(|(at, heading)| Some((heading.band?, at)))
        .collect();
    bands.sort_by_key(|(band, _)| (band.low, band.is_strict));
    bands
}
