//! Numbers as spreadsheets and books write them, in plain digits.

use unicode_normalization::UnicodeNormalization;

use crate::number::Number;

/// `½` as `1/2`, `0.666666667` as `2/3`, and otherwise as [`in_ascii_digits`].
pub fn plain(text: &str) -> String {
    let is_fraction = |c| matches!(c, '¼'..='¾' | '⅐'..='⅞');
    // Only a lone fraction, since `1½` would become `11/2`.
    if text.parse().is_ok_and(is_fraction) {
        return text.nfkc().collect::<String>().replace('⁄', "/");
    }
    let text = in_ascii_digits(text);
    rounded_fraction(&text).map_or(text, |fraction| fraction.to_string())
}

/// `２` as `2`, `2.5E-01` as `0.25`. Anything else is left as it is.
pub fn in_ascii_digits(text: &str) -> String {
    let is_wide = |c| matches!(c, '＊'..='９');
    if text.chars().all(is_wide) {
        return text.nfkc().collect();
    }
    let has_exponent = ["E+", "E-", "e+", "e-"]
        .iter()
        .any(|exponent| text.contains(exponent));
    match text.parse::<f64>() {
        Ok(number) if has_exponent => number.to_string(),
        _ => text.into(),
    }
}

/// The simple fraction that a spreadsheet has saved as this long decimal. A hair over ⅔ HD
/// would make 2 HD pay for two creatures where it pays for three.
pub fn rounded_fraction(text: &str) -> Option<Number> {
    const FEWEST_PLACES: usize = 6;
    const MOST_PARTS: i64 = 100;
    let (_, places) = text.split_once('.')?;
    let decimal: f64 = text.parse().ok()?;
    if places.len() < FEWEST_PLACES || !(1e-3..1e6).contains(&decimal.abs()) {
        return None;
    }
    // Less than one in the last place, which is rounded by some programs and cut by others.
    let slack = 0.99 * 0.1_f64.powi(places.len().min(12) as i32);
    (2..=MOST_PARTS).find_map(|parts| {
        let above = (decimal * parts as f64).round();
        let is_near = (above / parts as f64 - decimal).abs() < slack;
        is_near.then(|| Number::new(above as i64, parts))
    })
}

/// `2,5*` as `2.5*`. Other commas stay, such as those of `7,8,9` and `2, 3`.
pub fn with_point(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    match text.split_once(',') {
        Some((whole, places))
            if whole
                .trim_start_matches(['+', '-', '−'])
                .chars()
                .all(is_digit)
                && places.starts_with(is_digit)
                && !places.contains([',', '.']) =>
        {
            format!("{whole}.{places}")
        }
        _ => text.into(),
    }
}

/// Whether this is a thousand and more in one country and a decimal in another: `1,250`.
pub fn may_be_thousands(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(whole, places)| {
        matches!(whole.parse::<i16>(), Ok(-999..=-1 | 1..=999))
            && places.len() == 3
            && places.bytes().all(|byte| byte.is_ascii_digit())
    })
}
