//! Numbers as spreadsheets and books write them, in plain digits.

use unicode_normalization::UnicodeNormalization;

/// `½` as `1/2`, `２` as `2`, `2.5E-01` as `0.25`. Anything else is left as it is.
pub fn plain(text: &str) -> String {
    let is_wide = |c| matches!(c, '＊'..='９');
    let is_fraction = |c| matches!(c, '¼'..='¾' | '⅐'..='⅞');
    // Only a lone fraction, since `1½` would become `11/2`.
    if text.chars().all(is_wide) || text.parse().is_ok_and(is_fraction) {
        return text.nfkc().collect::<String>().replace('⁄', "/");
    }
    match text.parse::<f64>() {
        Ok(number) if ["E+", "E-", "e+", "e-"].iter().any(|e| text.contains(e)) => {
            number.to_string()
        }
        _ => text.into(),
    }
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
