//! The tables of a JSON or Markdown file. Each cell knows its heading, so tables with their
//! columns in different orders can be read as one.

use std::collections::{HashMap, HashSet};

use super::cell::{Cell, heading_key};
use super::limits::MOST_COLUMNS;
use super::sheet::{Origin, SheetRow, Worksheet, Worksheets};
use crate::error::{Error, Result};
use crate::text::thousands;

pub struct Listing {
    /// Such as `the table at line 3`.
    pub place: String,
    pub records: Vec<HeadedRow>,
}

#[derive(Default)]
pub struct HeadedRow {
    pub number: usize,
    /// Each with its heading.
    pub cells: Vec<(String, Option<Cell>)>,
    pub flaw: Option<&'static str>,
}

impl HeadedRow {
    /// Fills the cell with this heading, or adds one.
    pub fn set(&mut self, heading: &str, text: &str) {
        self.cells
            .retain(|(known, _)| heading_key(known) != heading);
        self.cells.insert(0, (heading.into(), Cell::new(text)));
    }
}

/// All the listings that have a header, and those that `join` the first of them, as one sheet.
/// Failing any, each is a sheet, so that the nearest miss can be named.
pub fn sheets<'a>(
    file: &'a str,
    origin: Origin,
    listings: &'a [Listing],
    is_header: impl Fn(&SheetRow, Origin) -> bool,
    joins: impl Fn(&SheetRow, &SheetRow, Origin) -> bool,
) -> Result<Worksheets<'a>> {
    let header_of = |listing| Ok(rows(file, &[listing])?.0);
    let headers: Vec<SheetRow> = listings.iter().map(header_of).collect::<Result<_>>()?;
    let Some(first) = headers.iter().find(|header| is_header(header, origin)) else {
        let each = move |listing| sheet(file, origin, &[listing]);
        return Ok(Box::new(listings.iter().map(each)));
    };
    let mut chosen = Vec::new();
    let mut left_out = Vec::new();
    for (listing, header) in listings.iter().zip(&headers) {
        if is_header(header, origin) || joins(first, header, origin) {
            chosen.push(listing);
        } else {
            left_out.push((listing.place.clone(), header.clone()));
        }
    }
    let sheet = Worksheet {
        left_out,
        ..sheet(file, origin, &chosen)?
    };
    Ok(Box::new(std::iter::once(Ok(sheet))))
}

fn sheet<'a>(file: &str, origin: Origin, listings: &[&Listing]) -> Result<Worksheet<'a>> {
    let (header, rows) = rows(file, listings)?;
    let count = rows.len();
    Ok(Worksheet {
        name: file.into(),
        tab: String::new(),
        origin,
        rows: Box::new([header].into_iter().chain(rows).map(Ok)),
        count_below: Box::new(move |_| Ok(count)),
        left_out: Vec::new(),
    })
}

/// A header with every heading, and the records under it.
fn rows(file: &str, listings: &[&Listing]) -> Result<(SheetRow, Vec<SheetRow>)> {
    let mut header = SheetRow::default();
    // A heading that stands twice in one record has two columns.
    let mut columns: HashMap<String, Vec<usize>> = HashMap::new();
    let mut rows = Vec::new();
    for record in listings.iter().flat_map(|listing| &listing.records) {
        let mut cells = Vec::new();
        let mut taken = HashSet::new();
        for (heading, cell) in &record.cells {
            let known = columns.entry(heading_key(heading)).or_default();
            let free = known.iter().copied().find(|at| !taken.contains(at));
            let at = free.unwrap_or(header.width);
            if free.is_none() {
                known.push(at);
                header
                    .cells
                    .extend(Cell::new(heading).map(|cell| (at, cell)));
                header.width += 1;
            }
            if header.width > MOST_COLUMNS {
                let most = thousands(MOST_COLUMNS);
                return Err(Error::new(format!(
                    "{file} has more than the limit of {most} headings"
                )));
            }
            taken.insert(at);
            cells.extend(cell.clone().map(|cell| (at, cell)));
        }
        if !cells.is_empty() || record.flaw.is_some() {
            rows.push(SheetRow {
                number: record.number,
                width: header.width,
                cells,
                flaw: record.flaw,
            });
        }
    }
    Ok((header, rows))
}
