//! A file of creatures, read as it was asked for.

use super::entry::Entry;
use super::header::{Header, Headings};
use super::limits::{self, MOST_ROWS, too_large, too_many};
use super::selection::Selection;
use super::sheet::Sheet;
use super::{HitDice, delimited, workbook};
use crate::error::{Error, Result};
use crate::text::{counted, decode};

#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub name: String,
    pub hit_dice: HitDice,
    /// The 1 of `5+1`. It changes no odds, and is kept only to be printed.
    pub extra_hit_points: i64,
    /// Each wanted name whose cell is not empty, with the cell's text. Decimal commas are points.
    pub traits: Vec<(String, String)>,
}

impl Creature {
    /// Its Hit Dice as a book prints them.
    pub fn stat_line(&self) -> String {
        let mut line = self.hit_dice.to_string();
        if self.extra_hit_points != 0 {
            // A true minus sign keeps a spreadsheet from taking `1-1` for a date.
            let extra = format!("{:+}", self.extra_hit_points).replace('-', "−");
            line.insert_str(line.trim_end_matches('*').len(), &extra);
        }
        line
    }
}

/// What to take from a bestiary.
#[derive(Default)]
pub struct Reading<'a> {
    /// The traits that columns may set.
    pub wanted: &'a [String],
    /// What is set (a trait, `name`, `hd` or `specials`), and the heading to read it from.
    pub columns: &'a [(String, String)],
    /// The names to keep; all, if there are none.
    pub creatures: &'a [String],
    /// Headings and values. A row must have one of the values given for each heading.
    pub filters: &'a [(String, String)],
    /// Whether an unreadable row is an error.
    pub strict: bool,
}

#[derive(Debug)]
pub struct Bestiary {
    pub creatures: Vec<Creature>,
    /// For each column used: what it set, and its heading as written.
    pub columns: Vec<(String, String)>,
    /// Why each unreadable row was left out.
    pub skipped: Vec<Error>,
}

/// The caller's own check of a creature. If it fails, the row is unreadable.
type Vet<'a> = &'a dyn Fn(&Creature) -> Result<()>;

impl Bestiary {
    /// The largest file, and the most that a workbook may unpack to.
    pub const MOST_BYTES: u64 = limits::MOST_BYTES;

    /// Reads CSV, TSV, xlsx or ods. The content says which, and the name is only for messages.
    pub fn read(file_name: &str, bytes: &[u8], reading: &Reading, vet: Vet) -> Result<Self> {
        if bytes.len() as u64 > Self::MOST_BYTES {
            return Err(too_large(file_name));
        }
        let headings = Headings::new(reading)?;
        let text;
        let (mut sheet, header) = match bytes {
            [b'P', b'K', 3, 4, ..] => {
                headings.find(file_name, workbook::sheets(file_name, bytes)?)?
            }
            [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                return Err(Error::new(format!(
                    "{file_name} is an old xls workbook, or has a password"
                ))
                .help("save it again as xlsx, ods or CSV, with no password"));
            }
            _ => {
                text = decode(file_name, bytes)?
                    .replace("\r\n", "\n")
                    .replace('\r', "\n");
                headings.find(file_name, delimited::sheets(file_name, &text))?
            }
        };
        let entries = select(&mut sheet, &header, &headings, reading)?;
        let (creatures, skipped) = judge(&sheet.name, &entries, reading.strict, vet)?;
        let columns = header
            .columns
            .into_iter()
            .map(|column| (column.sets, column.heading))
            .collect();
        Ok(Self {
            creatures,
            columns,
            skipped,
        })
    }

    /// The undead of ACKS, each turning as itself.
    pub fn classic(reading: &Reading, vet: Vet) -> Result<Self> {
        Self::read(
            "the classic bestiary",
            include_bytes!("classic.csv"),
            reading,
            vet,
        )
    }
}

/// The rows that were asked for: at least one.
fn select<'a>(
    sheet: &mut Sheet,
    header: &'a Header,
    headings: &Headings,
    reading: &Reading,
) -> Result<Vec<Entry<'a>>> {
    let name = &sheet.name;
    if (sheet.count_below)(header.row.number)? > MOST_ROWS {
        return Err(too_many(name, "rows"));
    }
    let mut selection = Selection::new(name, header, reading)?;
    let (mut entries, mut any_row) = (Vec::new(), false);
    for row in &mut sheet.rows {
        let row = row?;
        // Most rows show at a glance that they are no header.
        let is_number = |hd: &str| hd.starts_with(|c: char| c.is_ascii_digit());
        if !row.text(header.columns[1].at).is_some_and(is_number) && headings.is_header(&row) {
            header.check_repeat(name, &row)?;
            continue;
        }
        any_row = true;
        let entry = Entry::new(&row, header, sheet.separator);
        if selection.takes(&row, entry.slipped) {
            entries.push(entry);
        }
    }
    if !any_row {
        return Err(Error::new(format!(
            "{name} has a header but no creatures under it"
        )));
    }
    selection.check_names(name)?;
    if entries.is_empty() {
        return Err(selection.why_none(name));
    }
    Ok(entries)
}

/// The creatures, at least one, and the reasons for skipping the other rows.
fn judge(
    sheet: &str,
    entries: &[Entry],
    strict: bool,
    vet: Vet,
) -> Result<(Vec<Creature>, Vec<Error>)> {
    // Counted before any is vetted, so that too many are refused at once.
    let mut count = 0;
    let mut rows = Vec::new();
    for entry in entries {
        let creatures = entry.creatures();
        count += creatures.as_ref().map_or(0, Vec::len);
        if count > MOST_ROWS {
            return Err(too_many(sheet, "creatures, counting each HD of a range"));
        }
        rows.push(creatures);
    }
    let (mut creatures, mut skipped) = (Vec::new(), Vec::new());
    for (entry, row) in entries.iter().zip(rows) {
        match row.and_then(|row| row.iter().try_for_each(vet).map(|()| row)) {
            Ok(row) => creatures.extend(row),
            Err(error) => {
                let error = Error::new(format!("{sheet}, {}: {}", entry.label(), error.cause()));
                if strict {
                    return Err(error);
                }
                skipped.push(error);
            }
        }
    }
    if creatures.is_empty() {
        let rows = counted(skipped.len(), "row");
        let error = Error::new(format!(
            "{sheet} has no creature that can be read, in {rows}"
        ));
        return Err(skipped
            .iter()
            .take(5)
            .fold(error, |error, row| error.note(row.cause())));
    }
    Ok((creatures, skipped))
}
