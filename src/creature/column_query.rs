//! One stat, and the headings that its column may have.

use super::cell::{heading_key, same_heading};
use super::header::{Column, Fit, Stat, matching, no_column, only};
use super::reading::Wanted;
use super::sheet::{Origin, Row, Sheet};
use crate::error::Result;

/// So many letters are the start of a word, which `save` and `saving` share.
const STEM: usize = 3;

pub struct ColumnQuery<'a> {
    pub stat: Stat,
    pub own: Vec<&'a str>,
    /// In order of preference.
    others: Vec<&'a str>,
    /// Those of columns that may have it within their cells.
    within: &'a [&'a str],
    /// Whether the user has chosen the heading.
    pub is_chosen: bool,
}

impl<'a> ColumnQuery<'a> {
    fn new(stat: Stat, own: &[&'a str]) -> Self {
        Self {
            stat,
            own: own.into(),
            others: Vec::new(),
            within: &[],
            is_chosen: false,
        }
    }

    pub fn name() -> Self {
        Self {
            others: vec!["monster name", "creature name"],
            ..Self::new(Stat::Name, &["name", "monster", "creature"])
        }
    }

    pub fn hit_dice() -> Self {
        Self {
            // Fifth-edition lists give them only as in `22 (5d8)`.
            within: &["hit points roll", "hp formula", "hit points", "hp"],
            ..Self::new(Stat::HitDice, &["hd", "hit dice"])
        }
    }

    pub fn specials() -> Self {
        Self::new(Stat::Specials, &["specials"])
    }

    pub fn of(wanted: &'a Wanted) -> Self {
        Self {
            others: wanted.other_headings.iter().map(String::as_str).collect(),
            ..Self::new(Stat::Trait(wanted.name.clone()), &[&wanted.name])
        }
    }

    pub fn has_own_in(&self, row: &Row) -> bool {
        matching(row, &self.own).next().is_some()
    }

    pub fn is_in(&self, row: &Row, origin: Origin) -> bool {
        self.has_own_in(row) || self.other_in(row, origin).is_some()
    }

    pub fn column(&self, sheet: &Sheet, header: &Row) -> Result<Option<Column>> {
        let own = only(&sheet.name, header, self.stat.name(), &self.own)?;
        // An empty heading asks for no column at all.
        if own.is_none() && self.is_chosen && !self.own[0].is_empty() {
            return Err(no_column(&sheet.name, header, self.own[0]));
        }
        let own = own.map(|found| (found, Fit::Exact));
        let found = own.or_else(|| self.other_in(header, sheet.origin));
        Ok(found.map(|((at, heading), fit)| Column {
            sets: self.stat.clone(),
            heading: heading.into(),
            at,
            fit,
            labels: self.labels_under(heading),
        }))
    }

    fn other_in<'r>(&self, row: &'r Row, origin: Origin) -> Option<((usize, &'r str), Fit)> {
        if self.is_chosen {
            return None;
        }
        let find = |heading: &&str| self.find(heading, row, origin);
        if let Some(found) = self.own.iter().chain(&self.others).find_map(find) {
            return Some((found, Fit::Other));
        }
        let has_labels = |(_, heading): &(usize, &str)| !self.labels_under(heading).is_empty();
        let within = self.within.iter().find_map(find);
        let within = within.or_else(|| row.texts().find(has_labels));
        within.map(|found| (found, Fit::Within))
    }

    /// The column with this heading. Failing that, the only one that has it before brackets, as
    /// in `HD (hp)`, or in JSON nested, as in `stats.hd`.
    fn find<'r>(&self, heading: &str, row: &'r Row, origin: Origin) -> Option<(usize, &'r str)> {
        // Attacks and sources have names too.
        let may_nest = origin == Origin::Json && self.stat != Stat::Name;
        let has_it = |(_, text): &(usize, &str)| {
            let mut ends = text.match_indices('.').map(|(at, _)| &text[at..]);
            let before = text.split_once('(').map(|(before, _)| before);
            before.is_some_and(|before| same_heading(before, heading))
                || may_nest && ends.any(|end| same_heading(end, heading))
        };
        let mut near = row.texts().filter(has_it);
        let near = near.next().filter(|_| near.next().is_none());
        matching(row, &[heading]).next().or(near)
    }

    /// What completes a heading such as `Saving Throws` to one of the others.
    fn labels_under(&self, heading: &str) -> Vec<String> {
        if stems(heading).first() != stems(self.stat.name()).first() {
            return Vec::new();
        }
        let start = heading_key(heading);
        let label = |other: &&str| Some(heading_key(other).strip_prefix(&start)?.to_string());
        let labels = self.others.iter().filter_map(label);
        labels.filter(|label| !label.is_empty()).collect()
    }

    /// Counts the words of a heading that begin as this stat's headings do, and its name's twice.
    pub fn likeness(&self, heading: &str) -> usize {
        let name = self.stat.name();
        let own = stems(name);
        let others = stems(&self.others.join(" "));
        let score = |stem: &String| {
            if own.contains(stem) {
                2
            } else {
                usize::from(others.contains(stem))
            }
        };
        let mut theirs = stems(heading);
        theirs.dedup();
        let shared: usize = theirs.iter().map(score).sum();
        let ours = heading_key(name);
        let key = heading_key(heading);
        let is_close = key.contains(&ours) || strsim::osa_distance(&key, &ours) <= 1;
        shared.max(if is_close && name.len() > STEM { 2 } else { 0 })
    }
}

fn stems(text: &str) -> Vec<String> {
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    let stem = |word: &str| word.to_lowercase().chars().take(STEM).collect();
    words.filter(|word| word.len() > 1).map(stem).collect()
}
