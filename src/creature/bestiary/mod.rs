//! A file of creatures, read as it was asked for.
//!
//! The `header` says which cells matter, the `selection` which rows, and each `row` then becomes
//! creatures or is skipped.

mod column_query;
mod doubts;
mod header;
mod heading_words;
mod headings;
mod join;
mod mention;
mod query;
mod row;
mod selection;
mod traits;

use std::collections::HashMap;

use indexmap::IndexSet;

use super::stat_block::{Creature, CreatureList, UnreadCreature};
use crate::error::{Error, Result};
use crate::phrase::Phrase;
use crate::spreadsheet::file::TabularFile;
use crate::spreadsheet::limits::{self, MOST_ROWS, MOST_TITLE_ROWS, shortened, too_many};
use crate::spreadsheet::sheet::{SheetRow, Worksheet};
use crate::text::{capital, counted};
pub use header::StatColumn;
use header::{Header, Stat};
use headings::Headings;
use join::SheetOfCreatures;
use query::Lenient;
pub use query::{BestiaryQuery, CreatureNeeds, TraitScale, Wanted};
use row::{CreatureRow, Fault};
pub use selection::Called;
use selection::select;

#[derive(Debug)]
pub struct Bestiary {
    /// For messages: the file, and in a workbook the sheet.
    sheet: String,
    /// What a row's number counts: rows, lines or items.
    pub row_noun: &'static str,
    /// All that the header has.
    pub headings: Vec<String>,
    /// The unused ones that have few different values, each with those values.
    pub spare: Vec<(String, Vec<String>)>,
    /// Those that are used.
    pub columns: Vec<StatColumn>,
    /// Each with the number of its row.
    pub creatures: Vec<(usize, Creature)>,
    pub skipped: Vec<SkippedRow>,
    /// Which other tables of names the file has, and why each is not read.
    pub left_out: Vec<String>,
    /// Whether it is several sheets, so that each row begins with the name of its own.
    is_joined: bool,
    /// Set if rows were skipped because there is no column of HD.
    lacks_hit_dice: Option<Error>,
}

/// A row that could not be read.
#[derive(Debug)]
pub struct SkippedRow {
    /// The file, and in a workbook the sheet.
    sheet: String,
    pub number: usize,
    pub name: Option<String>,
    pub cause: String,
    help: Option<Phrase>,
    /// How many creatures come before it. `None` if it is no creature's row.
    after: Option<usize>,
}

impl Bestiary {
    /// The largest file, and the most that a workbook may unpack to.
    pub const MOST_BYTES: u64 = limits::MOST_BYTES;

    /// The undead of ACKS, each turning as itself.
    pub fn classic(reading: &BestiaryQuery, needs: &dyn CreatureNeeds) -> Result<Self> {
        let bytes = include_bytes!("classic.csv");
        Self::read("the classic bestiary", bytes, reading, &Lenient(needs))
    }

    /// Reads as much as can be read, which may be no creature at all: see [`Self::require`].
    pub fn read(
        file: &str,
        bytes: &[u8],
        reading: &BestiaryQuery,
        needs: &dyn CreatureNeeds,
    ) -> Result<Self> {
        let source = TabularFile::open(file, bytes)?;
        let headings = Headings::new(reading)?;
        let ((mut sheet, mut header), further) = headings.find(file, &source)?;
        let mut body = body(&mut sheet, &header, &headings)?;
        let other_tables = sheet.left_out.iter();
        let other_tables = other_tables.filter(|(_, other)| headings.has_names(other));
        let mut left_out = Vec::from_iter(other_tables.map(|(place, _)| {
            format!("{place} is not read, since it has none of the creatures' stats")
        }));
        let further = further_sheets(further, &headings, &mut left_out);
        let is_joined = !further.is_empty();
        if is_joined {
            let tab = std::mem::take(&mut sheet.tab);
            let first = SheetOfCreatures { tab, header, body };
            let (all_headings, all_rows) =
                join::joined([first].into_iter().chain(further).collect());
            sheet.name = file.into();
            (header, body) = (headings.header(&sheet, all_headings)?, all_rows);
        }
        doubts::mark_modifiers(&mut header, &body, &headings);
        let rows = select(&sheet, &body, &header, reading)?;
        let mut bestiary = Self {
            sheet: sheet.name.clone(),
            row_noun: sheet.origin.row_noun(),
            headings: texts(&header.row),
            spare: spare_columns(&header, &body),
            columns: header.columns.clone(),
            creatures: Vec::new(),
            skipped: Vec::new(),
            left_out,
            is_joined,
            lacks_hit_dice: None,
        };
        let has_hit_dice = header
            .setting(&Stat::HitDice)
            .is_some_and(|column| !column.is_within);
        let inputs = headings.unchosen_inputs();
        let mut read_rows = Vec::new();
        for (entry, called) in rows.chosen() {
            match entry.read(&inputs, needs) {
                Ok(creatures) => {
                    read_rows.push((entry.row, creatures[0].clone()));
                    let is_meant = |creature: &Creature| {
                        let has_size = |called: &&Called| called.has_size(creature.hit_dice);
                        called.is_empty() || called.iter().any(has_size)
                    };
                    let meant = creatures.into_iter().filter(is_meant);
                    let numbered = meant.map(|creature| (entry.row.number, creature));
                    bestiary.creatures.extend(numbered);
                }
                Err(Fault::NoHitDice) => {
                    if !has_hit_dice && bestiary.lacks_hit_dice.is_none() {
                        let error =
                            headings.lacks(&Stat::HitDice, &sheet.name, sheet.origin, &header.row);
                        bestiary.lacks_hit_dice = Some(error);
                    }
                    bestiary.skip(entry, "no HD is given", None);
                }
                Err(Fault::InTrait(sets, error)) => {
                    let help = doubts::other_choice(&sets, &header, &headings);
                    bestiary.skip(entry, error.cause(), help);
                }
                Err(Fault::Other(error)) => bestiary.skip(entry, error.cause(), None),
            }
            if bestiary.creatures.len() > MOST_ROWS {
                let things = "creatures, counting each HD of a range";
                return Err(too_many(&sheet.name, things));
            }
        }
        doubts::require_no_overlooked_column(&sheet, &header, &headings, &read_rows, needs)?;
        rows.require_each_size(&bestiary)?;
        let is_unsized = |(_, creature): &(usize, Creature)| creature.hit_dice.is_none();
        if !has_hit_dice && bestiary.creatures.iter().all(is_unsized) {
            bestiary
                .columns
                .retain(|column| column.sets != Stat::HitDice);
        }
        Ok(bestiary)
    }

    /// The likeliest headings of a file in which the header was not found.
    pub fn headings_of(file: &str, bytes: &[u8]) -> Result<Vec<String>> {
        let source = TabularFile::open(file, bytes)?;
        let mut widest = Vec::new();
        for sheet in source.sheets(file, |_, _| false)? {
            for row in sheet?.rows.take(MOST_TITLE_ROWS + 1).map_while(Result::ok) {
                if row.cells.len() > widest.len() {
                    widest = texts(&row);
                }
            }
        }
        Ok(widest)
    }

    /// Refuses a bestiary with no creature or, if `strict`, with a row that was skipped.
    pub fn require(&self, strict: bool) -> Result<()> {
        const MOST_SHOWN: usize = 5;
        if !self.creatures.is_empty() && (!strict || self.skipped.is_empty()) {
            return Ok(());
        }
        if let Some(error) = &self.lacks_hit_dice {
            return Err(error.clone());
        }
        if let Some(first) = self.warnings().next().filter(|_| strict) {
            return Err(first);
        }
        let rows = counted(self.skipped.len(), "row");
        let cause = format!("{} has no creature that can be read, in {rows}", self.sheet);
        let shown = self.warnings().take(MOST_SHOWN);
        let error = shown.fold(Error::new(cause), |error, row| error.note(row.cause()));
        let help = self.skipped.iter().find_map(|row| row.help.clone());
        Err(help.into_iter().fold(error, Error::help))
    }

    /// One for each row that was skipped.
    pub fn warnings(&self) -> impl Iterator<Item = Error> {
        self.skipped.iter().map(|skipped| {
            let place = format!("{}, {} {}", skipped.sheet, self.row_noun, skipped.number);
            let error = Error::new(match &skipped.name {
                Some(name) => format!("{place} ({name}): {}", skipped.cause),
                None => format!("{place}: {}", skipped.cause),
            });
            skipped.help.clone().into_iter().fold(error, Error::help)
        })
    }

    pub fn into_creatures(self) -> CreatureList {
        let place = |number| format!("{} {number}", capital(self.row_noun));
        let unread = |skipped: SkippedRow| {
            Some(UnreadCreature {
                after: skipped.after?,
                name: skipped.name.unwrap_or_else(|| place(skipped.number)),
                cause: skipped.cause,
            })
        };
        let numbered = self.creatures.into_iter();
        CreatureList {
            read: numbered.map(|(_, creature)| creature).collect(),
            unread: self.skipped.into_iter().filter_map(unread).collect(),
        }
    }

    fn skip(&mut self, entry: &CreatureRow, cause: impl Into<String>, help: Option<Phrase>) {
        let sheet = match entry.row.text(0).filter(|_| self.is_joined) {
            Some(tab) => format!("{}, sheet {tab}", self.sheet),
            None => self.sheet.clone(),
        };
        self.skipped.push(SkippedRow {
            sheet,
            number: entry.row.number,
            name: entry.name().map(shortened),
            cause: cause.into(),
            help,
            after: (!entry.is_aside()).then_some(self.creatures.len()),
        });
    }
}

fn texts(row: &SheetRow) -> Vec<String> {
    row.texts().map(|(_, text)| text.into()).collect()
}

fn spare_columns(header: &Header, body: &[SheetRow]) -> Vec<(String, Vec<String>)> {
    const MOST_VALUES: usize = 30;
    let unused = header.unused();
    let mut values: HashMap<usize, IndexSet<&str>> = HashMap::new();
    for (at, text) in body.iter().flat_map(SheetRow::texts) {
        let known = values.entry(at).or_default();
        if known.len() <= MOST_VALUES {
            known.insert(text);
        }
    }
    let spare = |(at, heading): (usize, &str)| {
        let values = values
            .get(&at)
            .filter(|values| values.len() <= MOST_VALUES)?;
        Some((
            heading.into(),
            values.iter().copied().map(shortened).collect(),
        ))
    };
    unused.texts().filter_map(spare).collect()
}

/// The rows under the header, but for any that repeat it.
fn body(sheet: &mut Worksheet, header: &Header, headings: &Headings) -> Result<Vec<SheetRow>> {
    let name = &sheet.name;
    if (sheet.count_below)(header.row.number)? > MOST_ROWS {
        return Err(too_many(name, "rows"));
    }
    let mut rows = Vec::new();
    for row in &mut sheet.rows {
        let row = row?;
        if header.is_repeated_in(&row) {
            continue;
        }
        if !header.has_number_of_hit_dice(&row) && headings.is_header(&row) {
            let cause = format!(
                "{name}, row {}: this header differs from the one in row {}",
                row.number, header.row.number
            );
            return Err(Error::new(cause)
                .help("give both tables the same columns, or save each in its own file"));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        let cause = format!("{name} has a header but no creatures under it");
        return Err(Error::new(cause));
    }
    Ok(rows)
}

/// One that cannot be read is left out, since it may be only a blank form.
fn further_sheets(
    sheets: Vec<(Worksheet, SheetRow)>,
    headings: &Headings,
    left_out: &mut Vec<String>,
) -> Vec<SheetOfCreatures> {
    let mut read = Vec::new();
    for (mut sheet, row) in sheets {
        let header = headings.header(&sheet, row);
        let parts = header.and_then(|header| Ok((body(&mut sheet, &header, headings)?, header)));
        let tab = sheet.tab;
        match parts {
            Ok((body, header)) => read.push(SheetOfCreatures { tab, header, body }),
            Err(error) => left_out.push(format!("a sheet is not read: {}", error.cause())),
        }
    }
    read
}
