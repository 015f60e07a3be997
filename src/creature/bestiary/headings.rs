//! The headings that are looked for, and the search for the row that has them.

use super::column_query::ColumnQuery;
use super::header::{Header, Stat, StatColumn, no_column};
use super::query::{BestiaryQuery, Wanted};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::spreadsheet::cell::same_heading;
use crate::spreadsheet::file::{FORMATS, TabularFile};
use crate::spreadsheet::limits::{MOST_TITLE_ROWS, shortened};
use crate::spreadsheet::sheet::{Origin, SheetRow, Worksheet};
use crate::text::listed;

type HeadedSheet<'s, H> = (Worksheet<'s>, H);

pub struct Headings<'a> {
    /// The name, the HD, and then the rest.
    sought: Vec<ColumnQuery<'a>>,
}

/// What a row must have, besides a heading for names, to be the header.
#[derive(Clone, Copy)]
enum Besides {
    HitDice,
    AnyStat,
    Nothing,
}

/// How near a row came to being the header, for the message when none is.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Nearness {
    has_a_heading: bool,
    cells: usize,
}

impl<'a> Headings<'a> {
    pub fn new(reading: &'a BestiaryQuery) -> Result<Self> {
        let mut sought = vec![
            ColumnQuery::name(),
            ColumnQuery::hit_dice(),
            ColumnQuery::specials(),
        ];
        for wanted in reading.wanted {
            if !sought.iter().any(|known| known.stat.name() == wanted.name) {
                sought.push(ColumnQuery::of(wanted));
            }
        }
        for (sets, heading) in reading.columns {
            let is_meant = |known: &&mut ColumnQuery| same_heading(known.stat.name(), sets);
            let Some(meant) = sought.iter_mut().find(is_meant) else {
                return Err(Error::new(phrase![
                    control("column"),
                    format!(" cannot set `{sets}`")
                ])
                .note(phrase![
                    "write what is set first, then the heading: ",
                    control("column").set_to("save=save_wis")
                ])
                .suggest(sets, sought.iter().map(|known| known.stat.name())));
            };
            if meant.is_chosen && !same_heading(meant.own[0], heading) {
                let cause = phrase![
                    control("column"),
                    format!(" names two columns for `{sets}`")
                ];
                return Err(Error::new(cause));
            }
            meant.own = vec![heading];
            meant.is_chosen = true;
        }
        Ok(Self { sought })
    }

    fn name(&self) -> &ColumnQuery<'a> {
        &self.sought[0]
    }

    fn hit_dice(&self) -> &ColumnQuery<'a> {
        &self.sought[1]
    }

    /// The first sheet that has a header, read up to the row after it, and any more of a workbook's.
    pub fn find<'s>(
        &self,
        file: &'s str,
        source: &'s TabularFile,
    ) -> Result<(HeadedSheet<'s, Header>, Vec<HeadedSheet<'s, SheetRow>>)> {
        let mut nearest = (Nearness::default(), source.nothing_in(file));
        let joins =
            |first: &SheetRow, other: &SheetRow, origin| self.share_a_stat(first, other, origin);
        for besides in [Besides::HitDice, Besides::AnyStat, Besides::Nothing] {
            let is_header = |row: &SheetRow, origin| self.is_header_with(besides, row, origin);
            let mut sheets = source.joined_sheets(file, is_header, joins)?;
            while let Some(sheet) = sheets.next() {
                let mut sheet = sheet?;
                for row in sheet.rows.by_ref().take(MOST_TITLE_ROWS + 1) {
                    let row = match row {
                        Ok(row) => row,
                        // The text may yet make sense when it is split at another separator.
                        Err(error) => {
                            let nearness = Nearness {
                                has_a_heading: false,
                                cells: 2,
                            };
                            if nearness > nearest.0 {
                                nearest = (nearness, error);
                            }
                            break;
                        }
                    };
                    if is_header(&row, sheet.origin) {
                        let header = self.header(&sheet, row)?;
                        // Names alone may as well be the players'.
                        let has_more = sheet.origin == Origin::Workbook
                            && !matches!(besides, Besides::Nothing);
                        let headed = |sheet: Result<Worksheet<'s>>| {
                            let mut sheet = sheet.ok()?;
                            let row = sheet.find_header(|row| is_header(row, Origin::Workbook))?;
                            Some((sheet, row))
                        };
                        let further = has_more.then(|| sheets.filter_map(headed).collect());
                        return Ok(((sheet, header), further.unwrap_or_default()));
                    }
                    let nearness = Nearness {
                        has_a_heading: self.hit_dice().has_own_in(&row),
                        cells: row.cells.len(),
                    };
                    if nearness > nearest.0 {
                        let error = self.lacks(&Stat::Name, &sheet.name, sheet.origin, &row);
                        nearest = (nearness, error);
                    }
                }
            }
        }
        if source.has_stat_blocks(file) {
            let cause =
                format!("{file} has no table of creatures; a page of stat blocks cannot be read");
            return Err(Error::new(cause).help(
                "put them in one table, with a row for each and columns for the name and HD",
            ));
        }
        let (nearness, error) = nearest;
        Err(match nearness.cells {
            1 => error.note(FORMATS),
            _ => error,
        })
    }

    /// Whether a row has the headings for both names and HD.
    pub fn is_header(&self, row: &SheetRow) -> bool {
        self.hit_dice().has_own_in(row) && self.has_names(row)
    }

    pub fn has_names(&self, row: &SheetRow) -> bool {
        self.name().has_own_in(row)
    }

    /// Whether a table with other columns than the first lists creatures too.
    fn share_a_stat(&self, first: &SheetRow, other: &SheetRow, origin: Origin) -> bool {
        let is_shared = |stat: &ColumnQuery| stat.is_in(first, origin) && stat.is_in(other, origin);
        self.name().is_in(other, origin) && self.sought[1..].iter().any(is_shared)
    }

    fn is_header_with(&self, besides: Besides, row: &SheetRow, origin: Origin) -> bool {
        let is_there = |stat: &ColumnQuery| stat.is_in(row, origin);
        match besides {
            Besides::HitDice => self.is_header(row),
            Besides::AnyStat => is_there(self.name()) && self.sought[1..].iter().any(is_there),
            Besides::Nothing => is_there(self.name()),
        }
    }

    /// No column is taken on a loose likeness if it has another stat's very heading.
    pub fn header(&self, sheet: &Worksheet, row: SheetRow) -> Result<Header> {
        let hit_points = self.hit_dice().within_column(&row, sheet.origin);
        let mut header = Header {
            hit_points: hit_points.map(|(at, _)| at),
            columns: Vec::new(),
            row,
        };
        for sought in &self.sought {
            header
                .columns
                .extend(sought.own_column(sheet, &header.row)?);
        }
        // A column that a sheet prints may set an input as well.
        let is_shared = |column: &StatColumn| self.is_no_input(&column.sets);
        let (shared, own): (Vec<_>, _) = header.columns.into_iter().partition(is_shared);
        header.columns = own;
        for sought in self.lacking(&header) {
            header
                .columns
                .extend(sought.listed_column(&header.unused()));
        }
        for sought in self.lacking(&header) {
            let column = sought.other_column(&header.unused(), sheet.origin);
            header.columns.extend(column);
        }
        header.columns.extend(shared);
        let place = |column: &StatColumn| {
            self.sought
                .iter()
                .position(|sought| sought.stat == column.sets)
        };
        header.columns.sort_by_key(place);
        Ok(header)
    }

    fn is_no_input(&self, stat: &Stat) -> bool {
        let mut wanted = self.sought.iter().filter_map(|sought| sought.wanted);
        wanted.any(|wanted| wanted.name == stat.name() && !wanted.has_default)
    }

    /// Those that have no column yet, and were not chosen to have none.
    pub fn lacking(&self, header: &Header) -> Vec<&ColumnQuery<'a>> {
        let lacks =
            |sought: &&ColumnQuery| !sought.is_chosen && header.setting(&sought.stat).is_none();
        self.sought.iter().filter(lacks).collect()
    }

    /// The rules' inputs whose columns the user has left to us.
    pub fn unchosen_inputs(&self) -> Vec<&'a Wanted> {
        let unchosen = self.sought.iter().filter(|sought| !sought.is_chosen);
        let wanted = unchosen.filter_map(|sought| sought.wanted);
        wanted.filter(|wanted| wanted.has_default).collect()
    }

    /// The error for a header without a column that is needed.
    pub fn lacks(&self, stat: &Stat, sheet: &str, origin: Origin, row: &SheetRow) -> Error {
        const MOST_LISTED: usize = 24;
        let sought = match stat {
            Stat::Name => self.name(),
            _ => self.hit_dice(),
        };
        if sought.is_chosen {
            return no_column(sheet, row, sought.own[0]);
        }
        let quoted = |(_, text): (usize, &str)| format!("`{}`", shortened(text));
        let found = listed(row.texts().take(MOST_LISTED).map(quoted));
        let headings = sought.own.join("` or `");
        let found = match origin {
            Origin::Tree | Origin::Markdown => format!("its headings are {found}"),
            _ => format!("row {} has {found}", row.number),
        };
        Error::new(format!("{sheet} has no column headed `{headings}`"))
            .note(found)
            .help(phrase![
                "rename a column, or choose one with ",
                control("column").set_to(format!("{}=HEADING", stat.name()))
            ])
    }
}
