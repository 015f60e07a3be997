//! One row of a bestiary, and the creatures that it stands for.

use super::cell::Cell;
use super::header::{Column, Header};
use super::limits::{MOST_CHARACTERS, shortened};
use super::numeral::{may_be_thousands, plain, with_point};
use super::sheet::Row;
use super::spelling::extra_hit_points;
use super::{Creature, HitDice, date};
use crate::error::{Error, Result};
use crate::number;

/// The cells of a row that are used.
pub struct Entry<'a> {
    pub number: usize,
    /// Whether a stray separator has pushed cells into the wrong columns.
    pub slipped: bool,
    decimal_commas: bool,
    cells: Vec<(&'a Column, Cell)>,
}

impl<'a> Entry<'a> {
    pub fn new(row: &Row, header: &'a Header, separator: Option<u8>) -> Self {
        let cells = header.columns.iter();
        Self {
            number: row.number,
            slipped: separator.is_some_and(|separator| has_slipped(row, header, separator)),
            // Spreadsheets separate with semicolons where the comma is the decimal mark.
            decimal_commas: separator == Some(b';'),
            cells: cells
                .filter_map(|column| Some((column, row.cell(column.at)?.clone())))
                .collect(),
        }
    }

    /// One for each HD of a range or list.
    pub fn creatures(&self) -> Result<Vec<Creature>> {
        if self.slipped {
            return Err(Error::new(
                "it has more cells than the header; put quotation marks round a cell that holds the separator",
            ));
        }
        let (mut name, mut spelling, mut specials, mut traits) = (None, "", None, Vec::new());
        for (column, cell) in &self.cells {
            let unreadable =
                |cause: &str| Error::new(format!("cannot read its `{}`: {cause}", column.heading));
            let text = match cell {
                Cell::Spoiled(cause) => return Err(unreadable(cause)),
                Cell::Text(text) if text.chars().count() > MOST_CHARACTERS => {
                    return Err(unreadable(&format!(
                        "it is longer than the limit of {MOST_CHARACTERS} characters"
                    )));
                }
                Cell::Text(text) => text.as_str(),
            };
            match column.sets.as_str() {
                "name" => name = Some(text),
                "hd" => spelling = text,
                "specials" => specials = read_specials(text)?,
                _ => traits.push((column.sets.clone(), self.read_trait(column, text)?)),
            }
        }
        let name = name.ok_or_else(|| Error::new("it has no name"))?;
        let all = if self.decimal_commas {
            HitDice::parse(
                &self
                    .pointed(spelling)
                    .map_err(|cause| misread("HD", spelling, cause))?,
            )?
        } else {
            HitDice::parse(spelling)?
        };
        let creature = |hit_dice| {
            let hit_dice = with_specials(hit_dice, specials)?;
            Ok(Creature {
                name: name.into(),
                hit_dice,
                extra_hit_points: extra_hit_points(spelling),
                traits: traits.clone(),
            })
        };
        all.into_iter().map(creature).collect()
    }

    /// The row, as a warning names it.
    pub fn label(&self) -> String {
        let name = self.cells.iter().find(|(column, _)| column.sets == "name");
        match name.and_then(|(_, cell)| cell.text()) {
            Some(name) => format!("row {} ({})", self.number, shortened(name)),
            None => format!("row {}", self.number),
        }
    }

    fn read_trait(&self, column: &Column, text: &str) -> Result<String> {
        let misread = |cause| misread(&column.sets, text, cause);
        // Other traits, such as experience points, may truly be as large as a date's number.
        if date::is_written(text) || column.sets == "cr" && date::is_serial(text) {
            return Err(misread(date::CAUSE));
        }
        self.pointed(text).map_err(misread)
    }

    fn pointed(&self, text: &str) -> Result<String, &'static str> {
        if may_be_thousands(text, if self.decimal_commas { '.' } else { ',' }) {
            return Err("it could be a decimal or thousands; write it like `1.25` or `1250`");
        }
        Ok(plain(&with_point(text)))
    }
}

/// Empty cells beyond the header are harmless, unless `1,5` has been split to make room for them.
fn has_slipped(row: &Row, header: &Header, separator: u8) -> bool {
    let width = header.row.width;
    let is_split = |column: &Column| {
        row.text(column.at)
            .is_some_and(|whole| whole.parse::<i64>().is_ok())
            && matches!(row.text(column.at + 1), Some("5" | "25" | "75" | "125"))
    };
    row.cells.iter().any(|(at, _)| *at >= width)
        || separator == b',' && row.width > width && header.columns.iter().any(is_split)
}

/// A count, or the asterisks themselves. A dash says nothing.
fn read_specials(text: &str) -> Result<Option<i64>> {
    match number::parse(&plain(&with_point(text))) {
        Some(count) if count.is_integer() && !text.contains('/') => Ok(Some(count.to_integer())),
        _ if text.chars().all(|c| "* ".contains(c)) => Ok(Some(text.matches('*').count() as i64)),
        _ if matches!(text, "-" | "–" | "—") => Ok(None),
        _ => Err(misread(
            "specials",
            text,
            "it is neither a whole number nor asterisks",
        )),
    }
}

fn with_specials(hit_dice: HitDice, specials: Option<i64>) -> Result<HitDice> {
    match specials {
        Some(count) if hit_dice.specials == 0 => HitDice::new(hit_dice.hd, count),
        Some(count) if hit_dice.specials != count => Err(Error::new(format!(
            "the asterisks of `{hit_dice}` disagree with the {count} in its specials column"
        ))),
        _ => Ok(hit_dice),
    }
}

fn misread(what: &str, text: &str, cause: &str) -> Error {
    Error::new(format!(
        "cannot read the {what} `{}`: {cause}",
        shortened(text)
    ))
}
