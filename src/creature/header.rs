//! Finding the header row, and the columns that it names.

use super::Reading;
use super::cell::tidy;
use super::limits::shortened;
use super::sheet::{Row, Sheet};
use crate::error::{Error, Result};
use crate::text::listed;

pub const MOST_TITLE_ROWS: usize = 100;

/// Where a value is read from.
#[derive(Clone)]
pub struct Column {
    /// `name`, `hd`, `specials`, or a wanted trait.
    pub sets: String,
    pub heading: String,
    pub at: usize,
}

pub struct Header {
    pub row: Row,
    /// The name, then the HD, then whichever others the sheet has.
    pub columns: Vec<Column>,
}

/// The headings that are looked for, by what they set.
pub struct Headings<'a> {
    reading: &'a Reading<'a>,
    sought: Vec<(&'a str, Vec<&'a str>)>,
}

impl<'a> Headings<'a> {
    pub fn new(reading: &'a Reading) -> Result<Self> {
        let mut sought = vec![
            ("name", vec!["name", "monster", "creature"]),
            ("hd", vec!["hd", "hit dice"]),
            ("specials", vec!["specials"]),
        ];
        for wanted in reading.wanted {
            if !sought.iter().any(|(sets, _)| sets == wanted) {
                sought.push((wanted, vec![wanted]));
            }
        }
        for (index, (target, source)) in reading.columns.iter().enumerate() {
            let earlier = &reading.columns[..index];
            if earlier
                .iter()
                .any(|(t, s)| same_heading(t, target) && !same_heading(s, source))
            {
                return Err(Error::new(format!(
                    "--column names two columns for `{target}`"
                )));
            }
            match sought
                .iter_mut()
                .find(|(sets, _)| same_heading(sets, target))
            {
                Some((_, headings)) => *headings = vec![source],
                None => {
                    return Err(Error::new(format!("--column cannot set `{target}`"))
                        .note("write what is set first, then the heading: --column save=save_wis")
                        .suggest(target, sought.iter().map(|(sets, _)| sets)));
                }
            }
        }
        Ok(Self { reading, sought })
    }

    /// The first sheet that has a header, read up to the row after it.
    pub fn find<'s>(
        &self,
        file: &str,
        sheets: impl Iterator<Item = Result<Sheet<'s>>>,
    ) -> Result<(Sheet<'s>, Header)> {
        // What to say if there is none: the higher its rank, the nearer the miss.
        let mut nearest = ((0, 0), Error::new(format!("{file} is empty")));
        for sheet in sheets {
            let mut sheet = sheet?;
            for _ in 0..=MOST_TITLE_ROWS {
                match sheet.rows.next() {
                    Some(Ok(row)) if self.is_header(&row) => {
                        let header = self.header(&sheet.name, row)?;
                        return Ok((sheet, header));
                    }
                    Some(Ok(row)) => {
                        let rank = (
                            usize::from(self.has(&row, 0) || self.has(&row, 1)),
                            row.cells.len(),
                        );
                        if rank > nearest.0 {
                            nearest = (rank, self.no_header(&sheet.name, &row));
                        }
                    }
                    Some(Err(error)) => {
                        if nearest.0 < (0, 2) {
                            nearest = ((0, 2), error);
                        }
                        break;
                    }
                    None => break,
                }
            }
        }
        Err(nearest.1)
    }

    pub fn is_header(&self, row: &Row) -> bool {
        self.has(row, 1) && self.has(row, 0)
    }

    fn has(&self, row: &Row, index: usize) -> bool {
        matching(row, &self.sought[index].1).next().is_some()
    }

    fn header(&self, sheet: &str, row: Row) -> Result<Header> {
        let mut columns = Vec::new();
        for (sets, headings) in &self.sought {
            match only(sheet, &row, sets, headings)? {
                Some(column) => columns.push(column),
                // `--column save=` asks for no column at all.
                None if self.is_mapped(sets) && !headings[0].is_empty() => {
                    return Err(no_column(sheet, &row, headings[0]));
                }
                None => {}
            }
        }
        Ok(Header { row, columns })
    }

    fn is_mapped(&self, sets: &str) -> bool {
        self.reading
            .columns
            .iter()
            .any(|(target, _)| same_heading(target, sets))
    }

    fn no_header(&self, sheet: &str, row: &Row) -> Error {
        let (sets, headings) = &self.sought[usize::from(self.has(row, 0))];
        if self.is_mapped(sets) {
            return no_column(sheet, row, headings[0]);
        }
        let found = listed(
            row.texts()
                .take(24)
                .map(|(_, text)| format!("`{}`", shortened(text))),
        );
        let headings = headings.join("` or `");
        Error::new(format!("{sheet} has no column headed `{headings}`"))
            .note(format!("row {} has {found}", row.number))
            .help(format!(
                "rename a column, or choose one with --column {sets}=HEADING"
            ))
    }
}

impl Header {
    /// A column by its heading, or else by what it sets.
    pub fn column(&self, sheet: &str, name: &str) -> Result<Column> {
        let used = self
            .columns
            .iter()
            .find(|column| same_heading(&column.sets, name));
        only(sheet, &self.row, name, &[name])?
            .or(used.cloned())
            .ok_or_else(|| no_column(sheet, &self.row, name))
    }

    /// Long lists repeat their header. One that differs would have its columns misread.
    pub fn check_repeat(&self, sheet: &str, row: &Row) -> Result<()> {
        let same = |(a, b): ((usize, &str), (usize, &str))| a.0 == b.0 && same_heading(a.1, b.1);
        if self.row.cells.len() == row.cells.len() && self.row.texts().zip(row.texts()).all(same) {
            return Ok(());
        }
        let (first, second) = (self.row.number, row.number);
        Err(Error::new(format!(
            "{sheet}, row {second}: this header differs from the one in row {first}"
        ))
        .help("give both tables the same columns, or save each in its own file"))
    }
}

/// The one column with any of these headings.
fn only(sheet: &str, row: &Row, sets: &str, headings: &[&str]) -> Result<Option<Column>> {
    let mut found = matching(row, headings);
    match (found.next(), found.next()) {
        (Some((_, first)), Some((_, second))) => {
            let help = if same_heading(first, second) {
                "rename one of them".into()
            } else {
                format!("choose one, as in --column \"{sets}={first}\"")
            };
            let cause =
                format!("{sheet} has two columns that could be `{sets}`: `{first}` and `{second}`");
            Err(Error::new(cause).help(help))
        }
        (found, _) => Ok(found.map(|(at, heading)| Column {
            sets: sets.into(),
            heading: heading.into(),
            at,
        })),
    }
}

fn matching<'r>(row: &'r Row, headings: &[&str]) -> impl Iterator<Item = (usize, &'r str)> {
    let headings: Vec<String> = headings.iter().map(|heading| tidy(heading)).collect();
    row.texts().filter(move |(_, text)| {
        headings
            .iter()
            .any(|heading| !heading.is_empty() && same_heading(heading, text))
    })
}

fn no_column(sheet: &str, row: &Row, heading: &str) -> Error {
    Error::new(format!("{sheet} has no column headed `{heading}`"))
        .suggest(heading, row.texts().map(|(_, text)| shortened(text)))
}

/// `Hit Dice`, `hit_dice` and `HitDice:` are the same.
fn same_heading(a: &str, b: &str) -> bool {
    let letters = |text| {
        str::chars(text)
            .filter(|c| !" _-.:\"".contains(*c))
            .flat_map(char::to_lowercase)
    };
    letters(a).eq(letters(b))
}
