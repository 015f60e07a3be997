//! One row of a bestiary, and the creatures that it stands for.

use super::header::{Header, Stat, StatColumn};
use super::query::{CreatureNeeds, Wanted};
use super::traits::{TraitReader, pointed};
use crate::creature::hit_dice::{Assumption, HitDiceSpelling};
use crate::creature::hit_dice::{HitDice, Spelled};
use crate::creature::numeral::{plain, with_point};
use crate::creature::stat_block::Creature;
use crate::error::{Error, Result};
use crate::number;
use crate::spreadsheet::cell::{Cell, is_blank, misread};
use crate::spreadsheet::date;
use crate::spreadsheet::limits::MOST_CHARACTERS;
use crate::spreadsheet::sheet::{Origin, SheetRow};

pub struct CreatureRow<'a> {
    pub row: &'a SheetRow,
    header: &'a Header,
    /// Why its cells may be in the wrong columns.
    pub flaw: Option<&'static str>,
    decimal_commas: bool,
}

pub enum Fault {
    /// The row gives none, and they are needed.
    NoHitDice,
    /// In the cell of this trait.
    InTrait(String, Error),
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl<'a> CreatureRow<'a> {
    pub fn new(row: &'a SheetRow, header: &'a Header, origin: Origin) -> Self {
        const SLIPPED: &str = "it has more cells than the header; \
            put quotation marks round a cell that holds the separator";
        Self {
            row,
            header,
            flaw: row
                .flaw
                .or(has_slipped(row, header, origin).then_some(SLIPPED)),
            decimal_commas: origin.has_decimal_commas(),
        }
    }

    /// As far as it can be read.
    pub fn name(&self) -> Option<&'a str> {
        self.cell(&Stat::Name)?.1.text()
    }

    /// Whether it has nothing in any column that is used, as a footnote has not.
    pub fn is_aside(&self) -> bool {
        let is_empty = |column: &StatColumn| self.row.cell(column.at).is_none();
        self.flaw.is_none() && self.header.columns.iter().all(is_empty)
    }

    /// One creature for each HD of a range or list. `in_words` may be anywhere in the row.
    pub fn read(
        &self,
        in_words: &[&Wanted],
        needs: &dyn CreatureNeeds,
    ) -> Result<Vec<Creature>, Fault> {
        if let Some(flaw) = self.flaw {
            return Err(Error::new(flaw).into());
        }
        let name = self.text(&Stat::Name)?;
        let name = name.ok_or_else(|| Error::new("it has no name"))?;
        let creature = self.with_traits(name, in_words, needs)?;
        let is_needed = needs.needs_hit_dice(&creature);
        match self.hit_dice() {
            Ok(Some(spelling)) => Ok(sized(creature, spelling, is_needed)),
            Err(error) if self.has_damaged_hit_dice() => Err(error.into()),
            _ if !is_needed => Ok(vec![creature]),
            Ok(None) => Err(Fault::NoHitDice),
            Err(error) => Err(error.into()),
        }
    }

    fn cell(&self, stat: &Stat) -> Option<(&'a StatColumn, &'a Cell)> {
        let column = self.header.setting(stat)?;
        Some((column, self.row.cell(column.at)?))
    }

    fn text(&self, stat: &Stat) -> Result<Option<&str>> {
        let cell = self.cell(stat);
        cell.map(|(column, cell)| usable(column, cell)).transpose()
    }

    fn hit_dice(&self) -> Result<Option<HitDiceSpelling>> {
        let Some(text) = self.text(&Stat::HitDice)?.filter(|text| !is_blank(text)) else {
            return Ok(None);
        };
        let spelling = if self.decimal_commas {
            pointed("HD", text, true)?;
            HitDiceSpelling::read(&with_point(text))
        } else {
            HitDiceSpelling::read(text)
        };
        if self.reads_hit_points() && !spelling.as_ref().is_ok_and(is_dice) {
            return Ok(None);
        }
        let mut spelling = self.as_hit_points_show(text, spelling?);
        let specials = self.text(&Stat::Specials)?.filter(|text| !is_blank(text));
        let specials = specials.map(read_specials).transpose()?;
        for hit_dice in &mut spelling.all {
            *hit_dice = with_specials(*hit_dice, specials)?;
        }
        Ok(Some(spelling))
    }

    /// `1 - 4` is no range where the hit points are `1d4 - 3`: it is one die, and a penalty.
    fn as_hit_points_show(&self, text: &str, spelling: HitDiceSpelling) -> HitDiceSpelling {
        let may_subtract = spelling.all.len() > 1 && text.contains(['-', '–', '−']);
        let points = self.header.hit_points.and_then(|at| self.row.text(at));
        let points = points.filter(|_| may_subtract);
        let subtracts = |dice: &HitDiceSpelling| {
            let size = dice.all[0];
            is_dice(dice) && size.hd == spelling.all[0].hd && size.hit_points().plus < 0
        };
        let dice = points.and_then(|points| HitDiceSpelling::read(points).ok());
        dice.filter(subtracts).unwrap_or(spelling)
    }

    /// A spreadsheet that has made a date or an error of the HD may have done more to the row.
    fn has_damaged_hit_dice(&self) -> bool {
        let cell = self.cell(&Stat::HitDice);
        let is_damaged = cell.is_some_and(|(_, cell)| cell.text().is_none_or(date::is_written));
        is_damaged && !self.reads_hit_points()
    }

    fn reads_hit_points(&self) -> bool {
        self.cell(&Stat::HitDice)
            .is_some_and(|(column, _)| column.is_within)
    }

    /// A trait that cannot be read is passed over only if no figure could depend on it.
    fn with_traits(
        &self,
        name: &str,
        in_words: &[&Wanted],
        needs: &dyn CreatureNeeds,
    ) -> Result<Creature, Fault> {
        let reader = TraitReader {
            needs,
            decimal_commas: self.decimal_commas,
        };
        let mut found = Vec::new();
        for column in &self.header.columns {
            if let (Stat::Trait(sets), Some(cell)) = (&column.sets, self.row.cell(column.at)) {
                let read = usable(column, cell).and_then(|text| reader.in_cell(column, text));
                found.extend(read.transpose().map(|read| (sets, read)));
            }
        }
        let mut assumed = Vec::new();
        for wanted in in_words {
            if !found.iter().any(|(sets, _)| **sets == wanted.name) {
                let read = reader.in_words(self.row, wanted, &mut assumed);
                found.extend(read.transpose().map(|read| (&wanted.name, read)));
            }
        }
        let mut creature = Creature {
            name: name.into(),
            hit_dice: None,
            traits: Vec::new(),
            assumed,
        };
        let mut faults = Vec::new();
        for (sets, read) in found {
            match read {
                Ok(text) => creature.traits.push((sets.clone(), text)),
                Err(error) => faults.push((sets, error)),
            }
        }
        let mut faults = faults.into_iter();
        match faults.find(|(sets, _)| needs.needs_trait(sets, &creature)) {
            Some((sets, error)) => Err(Fault::InTrait(sets.clone(), error)),
            None => Ok(creature),
        }
    }
}

fn is_dice(spelling: &HitDiceSpelling) -> bool {
    matches!(spelling.all[0].spelled, Spelled::Whole(_))
}

/// The creature at each of its sizes.
fn sized(mut creature: Creature, mut spelling: HitDiceSpelling, is_needed: bool) -> Vec<Creature> {
    let last = spelling.all.last_mut().expect("a spelling has a size");
    last.or_more = spelling.assumption == Some(Assumption::LeastOfMore);
    let assumption = spelling.assumption.filter(|_| is_needed);
    creature
        .assumed
        .extend(assumption.map(|assumption| match assumption {
            Assumption::LeastOfMore => format!("HD {} taken as {last}", last.stat_line()),
            Assumption::ZeroIsHalf => "HD 0 taken as ½".into(),
        }));
    let at_size = |hit_dice| Creature {
        hit_dice: Some(hit_dice),
        ..creature.clone()
    };
    spelling.all.into_iter().map(at_size).collect()
}

fn usable<'c>(column: &StatColumn, cell: &'c Cell) -> Result<&'c str> {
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
fn has_slipped(row: &SheetRow, header: &Header, origin: Origin) -> bool {
    let Origin::Delimited { separator } = origin else {
        return false;
    };
    let width = header.row.width;
    let is_split = |column: &StatColumn| {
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
