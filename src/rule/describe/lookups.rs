//! A table's entry in English.

use super::numbers::Voice;
use super::phrase::Phrase;
use super::said::{Said, figure};
use crate::number::{self, Number};
use crate::rule::Role;
use crate::rule::table::{Heading, LookupTable};
use crate::text::{capital, listed};

/// A table of no more rows than this is said in full where it is used.
const MOST_ROWS_SAID: usize = 5;

impl Voice<'_> {
    pub(super) fn entry(&mut self, name: &str, keys: &[Phrase]) -> Said {
        let role = self.rule.definitions.get(name).map(|named| &named.role);
        if let (Some(Role::Table(table)), [key]) = (role, keys)
            && table.rows.len() <= MOST_ROWS_SAID
            && key.name().is_some()
        {
            return self.in_full(table, key);
        }
        self.mentioned.insert(name.into());
        if self.rule.book_table() == Some(name) && keys.iter().all(|key| key.length() == 1) {
            return Said::simple("the table's entry");
        }
        let title = capital(&self.rule.noun(name));
        let mut key = |key| self.number(key).within();
        Said::simple(match keys {
            [row, Phrase::Word(column)] => {
                format!("the {} for {}", super::nouns::plain(column), key(row))
            }
            _ => format!(
                "the {title} table's entry for {}",
                listed(keys.iter().map(key))
            ),
        })
    }

    /// `1 at levels 2–5, and 2 at level 6 or more`.
    fn in_full(&mut self, table: &LookupTable, key: &Phrase) -> Said {
        let span = key.span();
        let unit = key.name().and_then(|name| self.rule.unit(name));
        let is_met = |row: &&(&Heading, &String)| {
            row.0.band.is_none_or(|band| {
                let low = band.low.map_or(f64::NEG_INFINITY, number::to_f64);
                let high = band.high.map_or(f64::INFINITY, number::to_f64);
                low <= span.most && span.least <= high
            })
        };
        let rows: Vec<_> = table.rows.iter().zip(&table.cells).collect();
        let cases = rows.iter().filter(is_met).map(|(row, entry)| {
            let entry = number::parse(entry).map_or(entry.to_string(), figure);
            let is_run = row.band.is_some_and(|band| band.low != band.high);
            let heading = row_heading(row);
            match &unit {
                Some([_, several]) if is_run => format!("{entry} at {several} {heading}"),
                Some([one, _]) => format!("{entry} at {one} {heading}"),
                None => format!("{entry} for {heading}"),
            }
        });
        let cases = Said::compound(listed(cases));
        match unit {
            Some(_) => cases,
            None => cases.noting(format!("going by {}", self.number(key).within())),
        }
    }
}

/// A table's heading as a book prints it: `9–13`, `14+`, `up to 5`.
pub fn row_heading(heading: &Heading) -> String {
    let band = heading.band.filter(|band| !band.is_strict);
    match band.map(|band| (band.low, band.high)) {
        Some((Some(low), Some(high))) if low == high => figure(low),
        Some((Some(low), Some(high))) if low >= Number::ZERO => {
            format!("{}–{}", figure(low), figure(high))
        }
        Some((Some(low), Some(high))) => format!("{} to {}", figure(low), figure(high)),
        Some((Some(low), None)) => format!("{}+", figure(low)),
        Some((None, Some(high))) => format!("up to {}", figure(high)),
        _ => heading.text.clone(),
    }
}
