//! A workbook's sheets of creatures as one list, whatever the order of their columns.

use super::header::Header;
use crate::spreadsheet::cell::{Cell, same_heading};
use crate::spreadsheet::sheet::SheetRow;

/// The heading of the added column, which has each row's sheet.
const SHEET: &str = "Sheet";

pub struct SheetOfCreatures {
    pub tab: String,
    pub header: Header,
    pub body: Vec<SheetRow>,
}

/// A header with every heading, of which the first is the added one, and all the rows under it.
pub fn joined(sheets: Vec<SheetOfCreatures>) -> (SheetRow, Vec<SheetRow>) {
    let mut headings = vec![SHEET.to_string()];
    // Where each stat went: one sheet's `HD` is another's `Hit Dice`.
    let mut stats = Vec::new();
    let mut rows = Vec::new();
    for SheetOfCreatures { tab, header, body } in sheets {
        let mut places = vec![None; header.row.width];
        let earlier = headings.len();
        for (at, heading) in header.row.texts() {
            let mut columns = header.columns.iter();
            let column = columns.find(|column| column.at == at && !column.is_within);
            let sets = column.map(|column| column.sets.clone());
            let of_stat = stats.iter().find(|(stat, _)| Some(stat) == sets.as_ref());
            let of_heading = || (1..earlier).find(|&at| same_heading(&headings[at], heading));
            let known = of_stat.map(|(_, place)| *place).or_else(of_heading);
            let place = known.unwrap_or(headings.len());
            headings.extend(known.is_none().then(|| heading.to_string()));
            stats.extend(sets.map(|sets| (sets, place)));
            places[at] = Some(place);
        }
        let moved = |(at, cell): (usize, Cell)| Some(((*places.get(at)?)?, cell));
        for row in body {
            let cells = row.cells.into_iter().filter_map(moved);
            let cells = std::iter::once((0, Cell::Text(tab.clone()))).chain(cells);
            rows.push(SheetRow {
                cells: cells.collect(),
                ..row
            });
        }
    }
    let header = SheetRow {
        width: headings.len(),
        cells: headings.into_iter().map(Cell::Text).enumerate().collect(),
        ..SheetRow::default()
    };
    (header, rows)
}
