//! Users' text, shown safely, and small helps with English.

use std::borrow::Cow;

/// One line with no control characters, so that it cannot drive a terminal or break a page.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_char = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(unsafe_char) {
        return text.into();
    }
    let shown = |c: char| match c {
        c if !unsafe_char(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(shown).collect()
}

/// Whether two names are the same to a reader, whatever their case.
pub fn same_name(a: &str, b: &str) -> bool {
    let folded = |name| str::chars(name).flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
}

/// `1234567` as `1,234,567`.
pub fn thousands(number: impl ToString) -> String {
    let mut digits = number.to_string();
    let first = usize::from(digits.starts_with('-')) + 1;
    for at in (first..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<String> = items.into_iter().map(|s| s.as_ref().into()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The same, but past `most` items it ends in `and 7 more`.
pub fn listed_up_to<S: AsRef<str>>(most: usize, items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|s| s.as_ref().into()).collect();
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(format!("{} more", thousands(more)));
    }
    listed(items)
}

/// `a`, `a or b`, or `a, b or c`.
pub fn either(options: impl IntoIterator<Item = String>) -> String {
    let mut options: Vec<String> = options.into_iter().collect();
    match options.pop() {
        Some(last) if !options.is_empty() => format!("{} or {last}", options.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `a 10%`, `an 8%`, `an action point`.
pub fn with_article(text: &str) -> String {
    let digits = text.chars().take_while(char::is_ascii_digit).count();
    let is_teen = digits == 2 && (text.starts_with("11") || text.starts_with("18"));
    let sounds_open = text.starts_with(['8', 'a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']);
    format!("{} {text}", if is_teen || sounds_open { "an" } else { "a" })
}

/// With a capital letter.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", thousands(count))
}

/// Joins the parts that are not empty.
pub fn joined<const N: usize>(parts: [&str; N], joint: &str) -> String {
    let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(joint)
}

/// Words that belong in a sentence only at times.
pub fn only_if(holds: bool, words: &str) -> &str {
    if holds { words } else { "" }
}

/// This name, or else the first that is free with a number after it.
pub fn free_name(wanted: &str, joint: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{joint}{number}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names
        .find(|name| !is_taken(name))
        .expect("names without end")
}

/// `A` for a spreadsheet's first column, and `AA` after `Z`.
pub fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_letters);
    format!(
        "{}{}",
        before.unwrap_or_default(),
        char::from(b'A' + (column % 26) as u8)
    )
}
