//! Exact numbers as people type them: `3`, `-1`, `0.25`, `1/2`.

use num_rational::Ratio;
use num_traits::{CheckedDiv, ToPrimitive};

pub type Number = Ratio<i64>;

/// `None` if the text is no number, or has more digits than can be held exactly.
pub fn parse(text: &str) -> Option<Number> {
    let text = text.trim();
    let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let size = match text.split_once('/') {
        Some((top, bottom)) => unsigned(top.trim())?.checked_div(&unsigned(bottom.trim())?)?,
        None => unsigned(text)?,
    };
    Some(size * sign)
}

fn unsigned(text: &str) -> Option<Number> {
    let (whole, places) = text.split_once('.').unwrap_or((text, ""));
    let digits = [whole, places].concat();
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scale = 10_i64.checked_pow(places.len().try_into().ok()?)?;
    Some(Number::new(digits.parse().ok()?, scale))
}

pub fn to_f64(number: Number) -> f64 {
    number.to_f64().unwrap_or(f64::NAN)
}

/// As a decimal, which a spreadsheet does not take for a date.
pub fn decimal(number: Number) -> String {
    if number.is_integer() {
        number.to_string()
    } else {
        to_f64(number).to_string()
    }
}

/// As a decimal if that is exact, and else as a fraction.
pub fn exactly(number: Number) -> String {
    let decimal = decimal(number);
    if parse(&decimal) == Some(number) {
        decimal
    } else {
        number.to_string()
    }
}

/// The same for a page, which has a true minus sign.
pub fn printed(number: Number) -> String {
    exactly(number).replace('-', "−")
}
