//! A trait that a row gives in words, such as `+2 turn resistance` among its special qualities.

use super::query::{TraitScale, Wanted};
use crate::number;
use crate::spreadsheet::sheet::SheetRow;

pub struct Mention {
    /// The words that were found.
    pub words: String,
    /// `None` if they have no number.
    pub value: Option<String>,
    /// Whether they end a sentence, which could be about some other creature.
    pub is_prose: bool,
}

/// Each place where a row has a number beside one of a trait's headings of several words.
pub fn mentions(row: &SheetRow, wanted: &Wanted) -> Vec<Mention> {
    let phrases = wanted.other_headings.iter();
    let phrases = phrases.map(|heading| heading.to_lowercase().replace('_', " "));
    let phrases: Vec<String> = phrases.filter(|phrase| phrase.contains(' ')).collect();
    let mut found = Vec::new();
    for (_, text) in row.texts().filter(|_| !phrases.is_empty()) {
        let text = text.to_lowercase();
        for phrase in phrases.iter().filter(|phrase| text.contains(*phrase)) {
            let clauses = text.split([',', ';']).flat_map(|part| part.split(". "));
            found.extend(clauses.filter_map(|clause| mention(clause, phrase, wanted)));
        }
    }
    found
}

fn mention(clause: &str, phrase: &str, wanted: &Wanted) -> Option<Mention> {
    let (before, after) = clause.rsplit_once(phrase)?;
    if before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic) {
        return None;
    }
    // `DC 13 Wisdom save` and `-2 to its next Wisdom save` are what a creature does to others.
    let is_amount = wanted.scale == TraitScale::Amount;
    let is_signed = |word: &str| word.starts_with(['+', '-', '−']);
    let is_value = |word: &str| is_signed(word) || is_amount && number::parse(word).is_some();
    let (value, is_prose) = match (&words(before)[..], &words(after)[..]) {
        ([], []) if is_amount => (None, false),
        ([value], []) | ([], [value]) if is_value(value) => (Some(*value), false),
        ([.., value], _) | (_, [value, ..] | ["of", value, ..])
            if is_amount && is_signed(value) =>
        {
            (Some(*value), true)
        }
        _ => return None,
    };
    Some(Mention {
        words: match value {
            Some(value) => format!("{value} {phrase}"),
            None => phrase.into(),
        },
        value: value.map(String::from),
        is_prose,
    })
}

/// Without brackets, bullets, or the `(Ex)` and `(Su)` that class an ability.
fn words(text: &str) -> Vec<&str> {
    let words = text.split([' ', '(', ')', ':', '*', '_']);
    let words = words.map(|word| word.trim_end_matches('.'));
    let is_telling = |word: &&str| !["", "ex", "su", "and", "-", "•"].contains(word);
    words.filter(is_telling).collect()
}
