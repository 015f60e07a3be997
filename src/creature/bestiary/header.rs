//! A sheet's header row, and the columns of it that are used.

use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::spreadsheet::cell::{heading_key, same_heading};
use crate::spreadsheet::limits::shortened;
use crate::spreadsheet::sheet::SheetRow;

/// What a column sets.
#[derive(Clone, Debug, PartialEq)]
pub enum Stat {
    Name,
    HitDice,
    Specials,
    Trait(String),
}

#[derive(Clone, Debug)]
pub struct StatColumn {
    pub sets: Stat,
    pub heading: String,
    pub at: usize,
    /// Whether the stat is one part of a cell, if it is there at all: the dice of `22 (5d8)`, or a
    /// labelled number.
    pub is_within: bool,
    /// What the stat is labelled, in a cell that lists several: the `wis` of `Con +10, Wis +9`.
    pub labels: Vec<String>,
    /// Why none of its cells can be trusted.
    pub doubt: Option<String>,
}

pub struct Header {
    pub row: SheetRow,
    /// The name, and then whichever others the sheet has.
    pub columns: Vec<StatColumn>,
    /// The column of hit points, which may show what the HD mean.
    pub hit_points: Option<usize>,
}

impl Stat {
    pub fn name(&self) -> &str {
        match self {
            Self::Name => "name",
            Self::HitDice => "hd",
            Self::Specials => "specials",
            Self::Trait(name) => name,
        }
    }
}

impl Header {
    /// The headings that set nothing.
    pub fn unused(&self) -> SheetRow {
        let mut row = self.row.clone();
        // The hit points may give both the HD and a trait.
        let is_used = |at| self.columns.iter().any(|column| column.at == at);
        row.cells
            .retain(|(at, _)| !is_used(*at) || self.hit_points == Some(*at));
        row
    }

    pub fn setting(&self, stat: &Stat) -> Option<&StatColumn> {
        self.columns.iter().find(|column| column.sets == *stat)
    }

    /// The place and heading of a column, by its heading or else by what it sets.
    pub fn column(&self, sheet: &str, name: &str) -> Result<(usize, &str)> {
        let sets_it = |column: &&StatColumn| same_heading(column.sets.name(), name);
        let used = self.columns.iter().find(sets_it);
        only(sheet, &self.row, name, &[name])?
            .or(used.map(|column| (column.at, &*column.heading)))
            .ok_or_else(|| no_column(sheet, &self.row, name))
    }

    /// Most rows show at a glance, by this, that they are no header.
    pub fn has_number_of_hit_dice(&self, row: &SheetRow) -> bool {
        self.setting(&Stat::HitDice)
            .and_then(|column| row.text(column.at))
            .is_some_and(|hd| hd.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Whether a row repeats the header, as long lists do.
    pub fn is_repeated_in(&self, row: &SheetRow) -> bool {
        let mut pairs = self.row.texts().zip(row.texts());
        self.row.cells.len() == row.cells.len()
            && self.row.texts().count() == row.texts().count()
            && pairs.all(|(ours, theirs)| ours.0 == theirs.0 && same_heading(ours.1, theirs.1))
    }
}

/// The one column with any of these headings.
pub fn only<'r>(
    sheet: &str,
    row: &'r SheetRow,
    sets: &str,
    headings: &[&str],
) -> Result<Option<(usize, &'r str)>> {
    let mut found = matching(row, headings);
    match (found.next(), found.next()) {
        (Some((_, first)), Some((_, second))) => {
            let help = if same_heading(first, second) {
                "rename one of them".into()
            } else {
                let choice = control("column").set_to(format!("{sets}={first}"));
                phrase!["choose one, as in ", choice]
            };
            let cause =
                format!("{sheet} has two columns that could be `{sets}`: `{first}` and `{second}`");
            Err(Error::new(cause).help(help))
        }
        (found, _) => Ok(found),
    }
}

pub fn matching<'r>(
    row: &'r SheetRow,
    headings: &[&str],
) -> impl Iterator<Item = (usize, &'r str)> + use<'r> {
    let mut keys: Vec<String> = headings.iter().copied().map(heading_key).collect();
    keys.retain(|key| !key.is_empty());
    row.texts()
        .filter(move |(_, text)| keys.contains(&heading_key(text)))
}

pub fn no_column(sheet: &str, row: &SheetRow, heading: &str) -> Error {
    Error::new(format!("{sheet} has no column headed `{heading}`"))
        .suggest(heading, row.texts().map(|(_, text)| shortened(text)))
}
