//! One row of a bestiary, and the creatures that it stands for.

use super::cell::{Cell, heading_key, is_blank};
use super::date;
use super::header::{Column, Fit, Header, Stat};
use super::hit_dice::{HitDice, Spelled};
use super::limits::{MOST_CHARACTERS, shortened};
use super::numeral::{may_be_thousands, plain, with_point};
use super::reading::Needs;
use super::remark::Remark;
use super::sheet::{Origin, Row};
use super::spelling::Spelling;
use super::stat_block::Creature;
use crate::error::{Error, Result};
use crate::number;

/// The cells of a row that are used.
pub struct Entry<'a> {
    pub number: usize,
    /// Why its cells may be in the wrong columns.
    pub flaw: Option<&'static str>,
    decimal_commas: bool,
    cells: Vec<(&'a Column, Cell)>,
}

/// What a row was read as.
pub struct Read {
    /// One for each HD of a range or list.
    pub creatures: Vec<Creature>,
    pub remarks: Vec<Remark>,
}

pub enum Unread {
    /// The row gives none, and they are needed.
    NoHitDice,
    Other(Error),
}

impl From<Error> for Unread {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl<'a> Entry<'a> {
    pub fn new(row: &Row, header: &'a Header, origin: Origin) -> Self {
        const SLIPPED: &str = "it has more cells than the header; \
            put quotation marks round a cell that holds the separator";
        let used = |column: &'a Column| Some((column, row.cell(column.at)?.clone()));
        Self {
            number: row.number,
            flaw: row
                .flaw
                .or(has_slipped(row, header, origin).then_some(SLIPPED)),
            // Spreadsheets separate with semicolons where the comma is the decimal mark.
            decimal_commas: origin == Origin::Delimited { separator: b';' },
            cells: header.columns.iter().filter_map(used).collect(),
        }
    }

    /// As far as it can be read.
    pub fn name(&self) -> Option<&str> {
        self.cell(&Stat::Name)?.1.text()
    }

    pub fn read(&self, needs: &dyn Needs) -> Result<Read, Unread> {
        if let Some(flaw) = self.flaw {
            return Err(Error::new(flaw).into());
        }
        let name = self.text(&Stat::Name)?;
        let name = name.ok_or_else(|| Error::new("it has no name"))?;
        let mut remarks = Vec::new();
        let creature = Creature {
            name: name.into(),
            hit_dice: None,
            traits: self.traits(name, needs, &mut remarks)?,
            assumed: Vec::new(),
        };
        let creatures = match self.hit_dice(name, &mut remarks) {
            Ok(Some(all)) => {
                let sized = |hit_dice| Creature {
                    hit_dice: Some(hit_dice),
                    ..creature.clone()
                };
                all.into_iter().map(sized).collect()
            }
            Err(error) if self.has_damaged_hit_dice() => return Err(error.into()),
            _ if !needs.needs_hit_dice(&creature) => vec![creature],
            Ok(None) => return Err(Unread::NoHitDice),
            Err(error) => return Err(error.into()),
        };
        Ok(Read { creatures, remarks })
    }

    fn cell(&self, stat: &Stat) -> Option<&(&'a Column, Cell)> {
        self.cells.iter().find(|(column, _)| column.sets == *stat)
    }

    fn text(&self, stat: &Stat) -> Result<Option<&str>> {
        let cell = self.cell(stat);
        cell.map(|(column, cell)| usable(column, cell)).transpose()
    }

    fn hit_dice(&self, name: &str, remarks: &mut Vec<Remark>) -> Result<Option<Vec<HitDice>>> {
        let Some(text) = self.text(&Stat::HitDice)?.filter(|text| !is_blank(text)) else {
            return Ok(None);
        };
        let spelling = if self.decimal_commas {
            self.pointed(text)
                .map_err(|cause| misread("HD", text, cause))?;
            Spelling::read(&with_point(text))
        } else {
            Spelling::read(text)
        };
        let is_dice = |spelling: &Spelling| matches!(spelling.all[0].spelled, Spelled::Whole(_));
        if self.reads_hit_points() && !spelling.as_ref().is_ok_and(is_dice) {
            return Ok(None);
        }
        let spelling = spelling?;
        remarks.extend(spelling.assumption.map(|assumption| Remark::Assumed {
            creature: name.into(),
            spelling: text.into(),
            assumption,
        }));
        let specials = self.text(&Stat::Specials)?.filter(|text| !is_blank(text));
        let specials = specials.map(read_specials).transpose()?;
        let all = spelling.all.into_iter();
        all.map(|hit_dice| with_specials(hit_dice, specials))
            .collect::<Result<_>>()
            .map(Some)
    }

    /// A spreadsheet that has made a date or an error of the HD may have done more to the row.
    fn has_damaged_hit_dice(&self) -> bool {
        let cell = self.cell(&Stat::HitDice);
        let is_damaged = cell.is_some_and(|(_, cell)| cell.text().is_none_or(date::is_written));
        is_damaged && !self.reads_hit_points()
    }

    fn reads_hit_points(&self) -> bool {
        self.cell(&Stat::HitDice)
            .is_some_and(|(column, _)| column.fit == Fit::Within)
    }

    fn traits(
        &self,
        name: &str,
        needs: &dyn Needs,
        remarks: &mut Vec<Remark>,
    ) -> Result<Vec<(String, String)>> {
        let mut traits = Vec::new();
        for (column, cell) in &self.cells {
            let Stat::Trait(sets) = &column.sets else {
                continue;
            };
            match usable(column, cell).and_then(|text| self.read_trait(column, text, needs)) {
                Ok(text) => traits.extend(text.map(|text| (sets.clone(), text))),
                Err(error) if column.fit == Fit::Exact => return Err(error),
                Err(error) => remarks.push(Remark::UnreadCell {
                    creature: name.into(),
                    sets: sets.clone(),
                    heading: column.heading.clone(),
                    cause: error.cause(),
                }),
            }
        }
        Ok(traits)
    }

    /// `None` for a dash or the like, unless that is a value of the trait.
    fn read_trait(&self, column: &Column, text: &str, needs: &dyn Needs) -> Result<Option<String>> {
        let sets = column.sets.name();
        let read = |text: &str| {
            // Other traits, such as experience points, may truly be as large as a date's number.
            if date::is_written(text) || sets == "cr" && date::is_serial(text) {
                return Err(misread(sets, text, date::CAUSE));
            }
            let value = self
                .pointed(text)
                .map_err(|cause| misread(sets, text, cause))?;
            needs.vet(sets, &value)?;
            Ok(Some(value))
        };
        if let Some(pairs) = labelled(text).filter(|_| !column.labels.is_empty()) {
            let is_ours = |(label, _): &&(&str, &str)| column.labels.contains(&heading_key(label));
            match pairs.iter().find(is_ours) {
                Some((_, value)) => return read(value),
                None if column.fit == Fit::Within || pairs.len() > 1 => return Ok(None),
                None => {}
            }
        }
        if column.fit == Fit::Within && !is_blank(text) {
            return Err(misread(sets, text, "it is not a list of labelled numbers"));
        }
        read(text).or_else(|error| match text.split_once(" (") {
            _ if is_blank(text) => Ok(None),
            // As in `1/4 (50 XP)`.
            Some((value, _)) if text.ends_with(')') => read(value).or(Err(error)),
            _ => Err(error),
        })
    }

    fn pointed(&self, text: &str) -> Result<String, &'static str> {
        if may_be_thousands(text, if self.decimal_commas { '.' } else { ',' }) {
            return Err("it could be a decimal or thousands; write it like `1.25` or `1250`");
        }
        Ok(plain(&with_point(text)))
    }
}

/// The labels and numbers of `Con +10, Wis +9`.
fn labelled(text: &str) -> Option<Vec<(&str, &str)>> {
    let pairs = text.split([',', ';']).map(|pair| {
        let (label, value) = pair.trim().rsplit_once(' ')?;
        number::parse(value).and(Some((label, value)))
    });
    pairs.collect()
}

fn usable<'c>(column: &Column, cell: &'c Cell) -> Result<&'c str> {
    let cause = match cell {
        Cell::Text(text) if text.chars().count() <= MOST_CHARACTERS => return Ok(text),
        Cell::Text(_) => &format!("it is longer than the limit of {MOST_CHARACTERS} characters"),
        Cell::Spoiled(cause) => cause,
    };
    let heading = &column.heading;
    Err(Error::new(format!("cannot read its `{heading}`: {cause}")))
}

/// Whether a stray separator has pushed cells into the wrong columns. Empty cells beyond the
/// header are harmless, unless `1,5` has been split to make room for them.
fn has_slipped(row: &Row, header: &Header, origin: Origin) -> bool {
    let Origin::Delimited { separator } = origin else {
        return false;
    };
    let width = header.row.width;
    let is_split = |column: &Column| {
        row.text(column.at)
            .is_some_and(|whole| whole.parse::<i64>().is_ok())
            && matches!(row.text(column.at + 1), Some("5" | "25" | "75" | "125"))
    };
    row.cells.iter().any(|(at, _)| *at >= width)
        || separator == b',' && row.width > width && header.columns.iter().any(is_split)
}

/// A count, or the asterisks themselves.
fn read_specials(text: &str) -> Result<i64> {
    match number::parse(&plain(&with_point(text))) {
        Some(count) if count.is_integer() && !text.contains('/') => Ok(count.to_integer()),
        _ if text.chars().all(|c| "* ".contains(c)) => Ok(text.matches('*').count() as i64),
        _ => Err(misread(
            "specials",
            text,
            "it is neither a whole number nor asterisks",
        )),
    }
}

fn with_specials(hit_dice: HitDice, specials: Option<i64>) -> Result<HitDice> {
    match specials {
        Some(count) if hit_dice.specials == 0 => hit_dice.with_specials(count),
        Some(count) if hit_dice.specials != count => Err(Error::new(format!(
            "the asterisks of `{hit_dice}` disagree with the {count} in its specials column"
        ))),
        _ => Ok(hit_dice),
    }
}

fn misread(what: &str, text: &str, cause: &str) -> Error {
    let text = shortened(text);
    Error::new(format!("cannot read the {what} `{text}`: {cause}"))
}
