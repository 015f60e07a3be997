//! The headings that are looked for, and the search for the row that has them.

use super::cell::same_heading;
use super::column_query::ColumnQuery;
use super::header::{Header, Stat, no_column};
use super::limits::{MOST_TITLE_ROWS, shortened};
use super::reading::Reading;
use super::sheet::{Origin, Row, Sheet};
use super::source::{FORMATS, Source};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::text::listed;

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
    pub fn new(reading: &'a Reading) -> Result<Self> {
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

    /// The first sheet that has a header, read up to the row after it.
    pub fn find<'s>(&self, file: &'s str, source: &'s Source) -> Result<(Sheet<'s>, Header)> {
        let mut nearest = (Nearness::default(), source.nothing_in(file));
        for besides in [Besides::HitDice, Besides::AnyStat, Besides::Nothing] {
            let is_header = |row: &Row, origin| self.is_header_with(besides, row, origin);
            for sheet in source.sheets(file, is_header)? {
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
                        return Ok((sheet, header));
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
        let (nearness, error) = nearest;
        Err(match nearness.cells {
            1 => error.note(FORMATS),
            _ => error,
        })
    }

    /// Whether a row has the headings for both names and HD.
    pub fn is_header(&self, row: &Row) -> bool {
        self.hit_dice().has_own_in(row) && self.has_names(row)
    }

    pub fn has_names(&self, row: &Row) -> bool {
        self.name().has_own_in(row)
    }

    fn is_header_with(&self, besides: Besides, row: &Row, origin: Origin) -> bool {
        let is_there = |stat: &ColumnQuery| stat.is_in(row, origin);
        match besides {
            Besides::HitDice => self.is_header(row),
            Besides::AnyStat => is_there(self.name()) && self.sought[1..].iter().any(is_there),
            Besides::Nothing => is_there(self.name()),
        }
    }

    fn header(&self, sheet: &Sheet, row: Row) -> Result<Header> {
        let mut columns = Vec::new();
        for sought in &self.sought {
            columns.extend(sought.column(sheet, &row)?);
        }
        Ok(Header { row, columns })
    }

    /// The error for a header without a column that is needed.
    pub fn lacks(&self, stat: &Stat, sheet: &str, origin: Origin, row: &Row) -> Error {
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
            Origin::Json | Origin::Markdown => format!("its headings are {found}"),
            _ => format!("row {} has {found}", row.number),
        };
        Error::new(format!("{sheet} has no column headed `{headings}`"))
            .note(found)
            .help(phrase![
                "rename a column, or choose one with ",
                control("column").set_to(format!("{}=HEADING", stat.name()))
            ])
    }

    /// Each trait that has no column, with the unused heading that is most like its own.
    pub fn likely_columns<'h>(&self, header: &'h Header) -> Vec<(&str, &'h str)> {
        let is_used = |at: usize| header.columns.iter().any(|column| column.at == at);
        let likeliest = |sought: &ColumnQuery| {
            let unused = header.row.texts().filter(|(at, _)| !is_used(*at));
            let scored = unused.map(|(_, heading)| (sought.likeness(heading), heading));
            let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
            best.filter(|(score, _)| *score > 0)
        };
        self.sought
            .iter()
            .filter(|sought| matches!(sought.stat, Stat::Trait(_)) && !sought.is_chosen)
            .filter(|sought| header.setting(&sought.stat).is_none())
            .filter_map(|sought| Some((sought.stat.name(), likeliest(sought)?.1)))
            .collect()
    }
}
