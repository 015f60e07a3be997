//! One stat, and the headings that its column may have.

use super::header::{Stat, StatColumn, matching, no_column, only};
use super::heading_words::HeadingWords;
use super::query::Wanted;
use crate::error::Result;
use crate::spreadsheet::cell::{heading_key, same_heading};
use crate::spreadsheet::sheet::{Origin, SheetRow, Worksheet};

pub struct ColumnQuery<'a> {
    pub stat: Stat,
    pub own: Vec<&'a str>,
    /// In order of preference.
    others: Vec<&'a str>,
    /// Those of columns that may have it within their cells.
    within: &'a [&'a str],
    /// Whether the user has chosen the heading.
    pub is_chosen: bool,
    /// If it is a trait.
    pub wanted: Option<&'a Wanted>,
}

/// Fifth-edition lists give Hit Dice only as in `22 (5d8)`.
const HIT_POINTS: [&str; 4] = ["hit points roll", "hp formula", "hit points", "hp"];

impl<'a> ColumnQuery<'a> {
    fn new(stat: Stat, own: &[&'a str]) -> Self {
        Self {
            stat,
            own: own.into(),
            others: Vec::new(),
            within: &[],
            is_chosen: false,
            wanted: None,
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
            within: &HIT_POINTS,
            ..Self::new(Stat::HitDice, &["hd", "hit dice"])
        }
    }

    pub fn specials() -> Self {
        Self {
            others: vec![
                "asterisks",
                "hd stars",
                "hit dice stars",
                "hd special abilities",
                "hit dice special abilities",
            ],
            ..Self::new(Stat::Specials, &["specials"])
        }
    }

    pub fn of(wanted: &'a Wanted) -> Self {
        Self {
            others: wanted.other_headings.iter().map(String::as_str).collect(),
            wanted: Some(wanted),
            ..Self::new(Stat::Trait(wanted.name.clone()), &[&wanted.name])
        }
    }

    pub fn has_own_in(&self, row: &SheetRow) -> bool {
        matching(row, &self.own).next().is_some()
    }

    pub fn is_in(&self, row: &SheetRow, origin: Origin) -> bool {
        self.has_own_in(row) || self.other_column(row, origin).is_some()
    }

    /// The column with its own heading, or the one that the user chose.
    pub fn own_column(&self, sheet: &Worksheet, header: &SheetRow) -> Result<Option<StatColumn>> {
        let own = only(&sheet.name, header, self.stat.name(), &self.own)?;
        // An empty heading asks for no column at all.
        if own.is_none() && self.is_chosen && !self.own[0].is_empty() {
            return Err(no_column(&sheet.name, header, self.own[0]));
        }
        Ok(own.map(|found| self.column(found)))
    }

    /// The column with just one of its other headings.
    pub fn listed_column(&self, header: &SheetRow) -> Option<StatColumn> {
        let mut others = self.others.iter().filter(|_| !self.is_chosen);
        let found = others.find_map(|other| matching(header, &[other]).next())?;
        Some(self.column(found))
    }

    pub fn column(&self, (at, heading): (usize, &str)) -> StatColumn {
        StatColumn {
            sets: self.stat.clone(),
            heading: heading.into(),
            at,
            is_within: false,
            labels: self.labels_under(heading),
            doubt: None,
        }
    }

    /// The column with a heading that is only like its own, or that has it within its cells.
    pub fn other_column(&self, row: &SheetRow, origin: Origin) -> Option<StatColumn> {
        if self.is_chosen {
            return None;
        }
        let mut headings = self.own.iter().chain(&self.others);
        let found = headings.find_map(|heading| self.find(heading, row, origin));
        if let Some(found) = found.or_else(|| self.reworded(row)) {
            return Some(self.column(found));
        }
        let has_labels = |(_, heading): &(usize, &str)| !self.labels_under(heading).is_empty();
        let within = self.within_column(row, origin);
        let within = within.or_else(|| row.texts().find(has_labels))?;
        Some(StatColumn {
            is_within: true,
            ..self.column(within)
        })
    }

    pub fn within_column<'r>(&self, row: &'r SheetRow, origin: Origin) -> Option<(usize, &'r str)> {
        let mut headings = self.within.iter();
        headings.find_map(|heading| self.find(heading, row, origin))
    }

    /// The column with this heading. Failing that, the only one that has it as a part.
    fn find<'r>(
        &self,
        heading: &str,
        row: &'r SheetRow,
        origin: Origin,
    ) -> Option<(usize, &'r str)> {
        let near = row.texts();
        let near = near.filter(|(_, text)| self.is_part_of(heading, text, origin));
        matching(row, &[heading]).next().or_else(|| sole(near))
    }

    /// Before brackets, as in `HD (hp)`, or nested, as in `stats.hd`.
    fn is_part_of(&self, heading: &str, text: &str, origin: Origin) -> bool {
        // Attacks and sources have names too.
        let may_nest = origin == Origin::Tree && self.stat != Stat::Name;
        let mut ends = text.match_indices('.').map(|(at, _)| &text[at..]);
        let before = text.split_once('(').map(|(before, _)| before);
        before.is_some_and(|before| same_heading(before, heading))
            || may_nest && ends.any(|end| same_heading(end, heading))
    }

    /// The only column with the words of one of a trait's other headings, in any order and with
    /// any that add nothing: `WIS save bonus`.
    fn reworded<'r>(&self, row: &'r SheetRow) -> Option<(usize, &'r str)> {
        let is_score = self.wanted?.is_score();
        let ours: Vec<_> = self.others.iter().copied().map(HeadingWords::of).collect();
        let found = |modifiers: bool| {
            sole(row.texts().filter(|(_, text)| {
                let theirs = HeadingWords::of(text);
                (modifiers || !theirs.says_modifier) && ours.iter().any(|our| our.is_same(&theirs))
            }))
        };
        found(!is_score).or_else(|| found(true))
    }

    /// Whether a heading is too like one of its own to be passed over, though it may mean more.
    pub fn resembles(&self, text: &str, origin: Origin) -> bool {
        /// A shorter word is a slip away from too many others.
        const LONG: usize = 5;
        let theirs = HeadingWords::of(text);
        let key = heading_key(text);
        let is_like = |heading: &&str| {
            let ours = HeadingWords::of(heading);
            let our_key = heading_key(heading);
            let is_slip = our_key.len() >= LONG
                && (key.starts_with(&our_key) || strsim::osa_distance(&key, &our_key) == 1);
            is_slip
                || ours.is_same(&theirs)
                || ours.is_phrase() && theirs.includes(&ours)
                || self.is_part_of(heading, text, origin)
        };
        // Where the others say which `save` is meant, that word alone says too little.
        let name = HeadingWords::of(self.stat.name());
        let is_vague = self.others.iter().any(|other| {
            let other = HeadingWords::of(other);
            other.is_phrase() && other.includes(&name)
        });
        let own = self.own.iter().filter(|_| !is_vague);
        own.chain(&self.others).any(is_like)
    }

    /// Whether one of its headings has all the words of this one, as `wis save` has of `wis`.
    pub fn is_narrower_than(&self, text: &str) -> bool {
        let theirs = HeadingWords::of(text);
        let mut ours = self.others.iter().copied().map(HeadingWords::of);
        ours.any(|our| our.is_phrase() && our.includes(&theirs))
    }

    /// What completes a heading such as `Saving Throws` to one of the others.
    fn labels_under(&self, heading: &str) -> Vec<String> {
        if !HeadingWords::of(heading).is_same(&HeadingWords::of(self.stat.name())) {
            return Vec::new();
        }
        let start = heading_key(heading);
        let label = |other: &&str| Some(heading_key(other).strip_prefix(&start)?.to_string());
        let labels = self.others.iter().filter_map(label);
        labels.filter(|label| !label.is_empty()).collect()
    }
}

fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
