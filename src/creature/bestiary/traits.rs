//! What one row gives for each of the traits that are wanted.

use super::header::StatColumn;
use super::mention::mentions;
use super::query::{CreatureNeeds, Wanted};
use crate::creature::numeral::{may_be_thousands, plain, with_point};
use crate::error::{Error, Result};
use crate::number;
use crate::spreadsheet::cell::{heading_key, is_blank, misread};
use crate::spreadsheet::date;
use crate::spreadsheet::sheet::SheetRow;

pub struct TraitReader<'a> {
    pub needs: &'a dyn CreatureNeeds,
    pub decimal_commas: bool,
}

impl TraitReader<'_> {
    /// `None` for a dash or the like, unless that is a value of the trait.
    pub fn in_cell(&self, column: &StatColumn, text: &str) -> Result<Option<String>> {
        let sets = column.sets.name();
        if let Some(doubt) = column.doubt.as_ref().filter(|_| !is_blank(text)) {
            return Err(misread(sets, text, doubt));
        }
        let is_ours = |word: &str| column.labels.contains(&heading_key(word));
        if text.split(|sign: char| !sign.is_alphabetic()).any(is_ours) {
            return match labelled(text, is_ours) {
                Some(value) => self.value(sets, value).map(Some),
                None => Err(misread(sets, text, "it has a label with no number")),
            };
        }
        let lists_others = !column.labels.is_empty() && text.contains(", ");
        if column.is_within || lists_others && labelled(text, |_| true).is_some() {
            return Ok(None);
        }
        match (self.value(sets, text), text.split_once(" (")) {
            (Ok(value), _) => Ok(Some(value)),
            _ if is_blank(text) => Ok(None),
            // As in `1/4 (50 XP)`.
            (Err(error), Some((value, _))) if text.ends_with(')') => {
                self.value(sets, value).map(Some).or(Err(error))
            }
            (Err(error), _) => Err(error),
        }
    }

    /// For a trait that no cell gives by itself. Adds to what is `assumed`.
    pub fn in_words(
        &self,
        row: &SheetRow,
        wanted: &Wanted,
        assumed: &mut Vec<String>,
    ) -> Result<Option<String>> {
        let mut found = mentions(row, wanted);
        found.sort_by_key(|mention| (mention.value.is_none(), mention.is_prose));
        let Some(best) = found.first() else {
            return Ok(None);
        };
        let Some(value) = &best.value else {
            assumed.push(format!("{} not counted, having no number", best.words));
            return Ok(None);
        };
        let mut rivals = found.iter().filter(|other| other.is_prose == best.is_prose);
        let differs = |other: &String| number::parse(other) != number::parse(value);
        if let Some(rival) = rivals.find(|other| other.value.as_ref().is_some_and(differs)) {
            let cause = format!("it has both `{}` and `{}`", best.words, rival.words);
            return Err(Error::new(cause));
        }
        if best.is_prose {
            assumed.push(format!("{} taken from its description", best.words));
        }
        self.value(&wanted.name, value).map(Some)
    }

    fn value(&self, sets: &str, text: &str) -> Result<String> {
        // Other traits, such as experience points, may truly be as large as a date's number.
        if date::is_written(text) || sets == "cr" && date::is_serial(text) {
            return Err(misread(sets, text, date::CAUSE));
        }
        let value = pointed(sets, text, self.decimal_commas)?;
        let vetted = self.needs.vet(sets, &value);
        vetted.map_err(|error| misread(sets, text, reason(&error.cause())))?;
        Ok(value)
    }
}

/// Without the name and the value that a refusal begins with.
fn reason(cause: &str) -> &str {
    cause.split_once(": ").map_or(cause, |(_, reason)| reason)
}

/// With a point for its decimal comma.
pub fn pointed(what: &str, text: &str, decimal_commas: bool) -> Result<String> {
    if may_be_thousands(text, if decimal_commas { '.' } else { ',' }) {
        let cause = "it could be a decimal or thousands; write it like `1.25` or `1250`";
        return Err(misread(what, text, cause));
    }
    Ok(plain(&with_point(text)))
}

/// The `+9` of `Con +10, Wis +9`.
fn labelled(text: &str, is_label: impl Fn(&str) -> bool) -> Option<&str> {
    let items = text.split([',', ';']).map(str::trim);
    let mut items = items.filter(|item| item.starts_with(char::is_alphabetic));
    items.find_map(|item| {
        let mut words = item.split(' ').skip_while(|word| !is_label(word));
        words.nth(1)
    })
}
