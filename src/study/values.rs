//! VALUES, as typed for an axis: `3`, `1..14`, `0..20:5`, or a comma list of these.

use std::hash::Hash;

use indexmap::IndexSet;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

use crate::creature::{HitDice, rounded_fraction};
use crate::error::{Error, Result};
use crate::number::{self, Number};
use crate::text::thousands;

/// Not yet written out, so that a vast range can be refused before it takes any memory.
#[derive(Clone, Debug)]
pub struct Values(Vec<ValueItem>);

#[derive(Clone, Debug)]
enum ValueItem {
    Text(String),
    Range {
        first: Number,
        step: Number,
        length: u64,
    },
}

impl Values {
    pub fn parse(text: &str) -> Result<Self> {
        Self::split(text, true)
    }

    /// In Hit Dice, `1-1` is no range.
    pub fn parse_hd(text: &str) -> Result<Self> {
        Self::split(text, false)
    }

    pub fn each(texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(
            texts
                .into_iter()
                .map(|text| ValueItem::Text(text.into()))
                .collect(),
        )
    }

    fn split(text: &str, dash_is_range: bool) -> Result<Self> {
        split_list(text)
            .into_iter()
            .map(|item| ValueItem::parse(item.trim(), dash_is_range))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn len(&self) -> u128 {
        self.0.iter().map(|item| u128::from(item.len())).sum()
    }

    /// Only the ends of each range, which is enough to hold them against a limit.
    pub fn ends(&self) -> Self {
        let ends = self
            .0
            .iter()
            .flat_map(|item| [item.nth(0), item.nth(item.len() - 1)]);
        Self(ends.flatten().map(ValueItem::Text).collect())
    }

    /// Reads each value, and leaves out those that repeat.
    pub fn read<T: Hash + Eq, I: IntoIterator<Item = T>>(
        &self,
        read: impl Fn(&str) -> Result<I>,
    ) -> Result<Vec<T>> {
        let mut values = IndexSet::new();
        for item in &self.0 {
            for at in 0..item.len() {
                values.extend(read(&item.nth(at).ok_or_else(too_many_digits)?)?);
            }
        }
        Ok(values.into_iter().collect())
    }

    pub fn whole_numbers(&self, least: i64, most: i64) -> Result<Vec<i64>> {
        self.read(|text| whole_number(text, least, most).map(|whole| [whole]))
    }

    /// Unless hit points are kept, `3` and `3+1` are one value.
    pub fn hit_dice(&self, keep_hit_points: bool) -> Result<Vec<HitDice>> {
        self.read(|text| {
            let decimal = number::parse(text).filter(|_| !text.contains('/'));
            let mut all = match rounded_fraction(text).or(decimal) {
                // Typed here, a large number is past the limit, and no spreadsheet's date.
                Some(hd) => vec![HitDice::new(hd, 0)?],
                None => HitDice::parse(text)?,
            };
            if !keep_hit_points {
                all = all.into_iter().map(HitDice::without_hit_points).collect();
            }
            Ok(all)
        })
    }
}

/// Splits at the commas that are not in brackets.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_between = |sign: char| {
        match sign {
            '(' | '{' => depth += 1,
            ')' | '}' => depth -= 1,
            _ => {}
        }
        sign == ',' && depth <= 0
    };
    text.split(is_between).collect()
}

pub fn whole_number(text: &str, least: i64, most: i64) -> Result<i64> {
    let whole = number::parse(text).filter(Number::is_integer);
    match whole.map(|whole| whole.to_integer()) {
        Some(whole) if (least..=most).contains(&whole) => Ok(whole),
        None if !text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(Error::new(format!("`{text}` is not a whole number"))
                .help("write 3, 1..14, 0..20:5, or a comma list of these"))
        }
        _ => Err(Error::new(format!(
            "{text} is outside the limit of {} to {}",
            thousands(least),
            thousands(most)
        ))),
    }
}

/// The ends of `1-14`. A dash at the start is a minus sign.
fn dashed(range: &str) -> Option<(&str, &str)> {
    let mut signs = range.char_indices().skip(1);
    let (at, dash) = signs.find(|(_, sign)| matches!(sign, '-' | '–'))?;
    let first = &range[..at];
    let last = &range[at + dash.len_utf8()..];
    number::parse(first).and(number::parse(last))?;
    Some((first, last))
}

impl ValueItem {
    fn parse(text: &str, dash_is_range: bool) -> Result<Self> {
        if text.is_empty() {
            return Err(Error::new("a value is missing"));
        }
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let dashed = || dashed(range).filter(|_| dash_is_range);
        let Some((first, last)) = range.split_once("..").or_else(dashed) else {
            return Ok(Self::Text(text.into()));
        };
        let read = |part: &str| {
            // `1...5` would otherwise run to one half.
            let number = number::parse(part).filter(|_| !range.contains("..."));
            number.ok_or_else(|| {
                Error::new(format!("`{text}` is not a range"))
                    .help("write 1..14, or 0..20:5 for every fifth; a number has at most 18 digits")
            })
        };
        let first = read(first)?;
        let last = read(last)?;
        let step = read(step)?;
        if step <= Number::ZERO {
            return Err(Error::new(format!("the step of `{text}` must be above 0")));
        }
        if last < first {
            return Err(
                Error::new(format!("the range `{text}` is empty")).help("put the lower end first")
            );
        }
        let steps = last
            .checked_sub(&first)
            .and_then(|width| width.checked_div(&step))
            .ok_or_else(too_many_digits)?;
        Ok(Self::Range {
            first,
            step,
            length: steps.to_integer().unsigned_abs() + 1,
        })
    }

    fn len(&self) -> u64 {
        match self {
            Self::Text(_) => 1,
            Self::Range { length, .. } => *length,
        }
    }

    fn nth(&self, at: u64) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Range { first, step, .. } => {
                let number = step
                    .checked_mul(&i64::try_from(at).ok()?.into())?
                    .checked_add(first)?;
                Some(number::exactly(number))
            }
        }
    }
}

fn too_many_digits() -> Error {
    Error::new("the range passes the limit of 18 digits")
}
