//! Lookup tables, typed as in a book.

mod band;
mod lines;
mod marks;

use std::collections::HashSet;

pub use band::Band;
pub use lines::table_rows;
pub use marks::{Marks, is_automatic, is_dash, number_and_mark};

use crate::error::{Result, Span};
use crate::number::Number;
use crate::text::counted;
use lines::{Line, lines};

pub const MOST_HEADINGS: usize = 1000;

#[derive(Clone, Debug)]
pub struct LookupTable {
    pub rows: Vec<Heading>,
    pub columns: Vec<Heading>,
    /// Row by row.
    pub cells: Vec<String>,
    pub marks: Marks,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub text: String,
    /// A heading that is no band is a name.
    pub band: Option<Band>,
    pub line: Span,
}

impl LookupTable {
    pub fn parse(text: &str, place: &Span) -> Result<Self> {
        let is_title = |line: &Line| line.cells.len() < 2;
        let mut lines = lines(text, place).into_iter().skip_while(is_title);
        let too_small = || place.error("a table needs a line of headings, and rows under it");
        let header = lines.next().ok_or_else(too_small)?;
        let columns = header.cells[1..]
            .iter()
            .map(|text| Heading::new(text, &header.place))
            .collect::<Result<Vec<_>>>()?;
        let mut rows = Vec::new();
        let mut cells = Vec::new();
        for line in lines {
            if line.cells.len() > header.cells.len() {
                let cause = format!(
                    "this row has {}, but the headings have {}",
                    counted(line.cells.len(), "cell"),
                    header.cells.len()
                );
                let help = "the first column needs a heading too; if a name has spaces, put `|` between all cells";
                return Err(line.place.error(cause).help(help));
            }
            rows.push(Heading::new(&line.cells[0], &line.place)?);
            for (at, column) in columns.iter().enumerate() {
                cells.push(cell(line.cells.get(at + 1), column, &line.place)?);
            }
        }
        if rows.is_empty() {
            return Err(too_small());
        }
        for (headings, noun) in [(&rows, "row"), (&columns, "column")] {
            require_distinct(headings, noun)?;
            if headings.iter().all(|heading| heading.band.is_some()) {
                require_seamless(headings, noun)?;
            }
        }
        Ok(Self {
            rows,
            columns,
            cells,
            marks: Marks::default(),
        })
    }

    /// From now on, `d` is not `D`.
    pub fn match_capitals(&mut self) {
        for cell in &self.cells {
            let (_, mark) = number_and_mark(cell);
            self.marks.cased.extend([cell.clone(), mark.into()]);
        }
    }

    /// Each cell, and where it was typed.
    pub fn placed_cells(&self) -> impl Iterator<Item = (&str, Span)> {
        let rows = self.rows.iter().zip(self.cells.chunks(self.columns.len()));
        rows.flat_map(|(heading, cells)| {
            let line = &heading.line;
            let mut rest = line.text();
            let mut find = move |text: &str| {
                let (_, after) = rest.split_once(text)?;
                rest = after;
                let end = line.range.end - after.len();
                Some(line.with(end - text.len()..end))
            };
            find(&heading.text);
            cells.iter().map(move |cell| {
                let place = if is_dash(cell) { None } else { find(cell) };
                (cell.as_str(), place.unwrap_or_else(|| line.clone()))
            })
        })
    }
}

impl Heading {
    fn new(text: &str, line: &Span) -> Result<Self> {
        if text.is_empty() {
            return Err(line.error("the table has a gap: a row or a column here has no heading"));
        }
        Ok(Self {
            text: text.into(),
            band: Band::parse(text),
            line: line.clone(),
        })
    }
}

fn cell(text: Option<&String>, column: &Heading, line: &Span) -> Result<String> {
    let Some(text) = text.filter(|text| !text.is_empty()) else {
        let cause = format!(
            "the table has a gap: this row has nothing under `{}`",
            column.text
        );
        let help = "write `-` where the attempt cannot succeed";
        return Err(line.error(cause).help(help));
    };
    if is_dash(text) {
        return Ok("-".into());
    }
    let (number, mark) = number_and_mark(text);
    if number.is_some() && mark.contains(|sign: char| sign.is_ascii_digit()) {
        let cause =
            format!("the cell `{text}` is not a number, a mark, or a number and then a mark");
        let help =
            "write decimals with a point; for dice, keep their number here and write `(cell)d6`";
        return Err(line.error(cause).help(help));
    }
    Ok(text.clone())
}

fn require_distinct(headings: &[Heading], noun: &str) -> Result<()> {
    if let Some(extra) = headings.get(MOST_HEADINGS) {
        let cause = format!("the table passes the limit of 1,000 {noun}s");
        return Err(extra.line.error(cause));
    }
    let mut seen = HashSet::new();
    for heading in headings {
        if !seen.insert(heading.text.to_lowercase()) {
            let cause = format!("the table has two {noun}s `{}`", heading.text);
            return Err(heading.line.error(cause));
        }
    }
    Ok(())
}

/// Refuses bands that overlap, or that leave a whole number out.
pub fn require_seamless(headings: &[Heading], noun: &str) -> Result<()> {
    let bands = bands(headings);
    for (&(lower, below), &(upper, above)) in bands.iter().zip(bands.iter().skip(1)) {
        let both = format!(
            "{noun}s `{}` and `{}`",
            headings[below].text, headings[above].text
        );
        let cause = match (lower.high, upper.low) {
            (Some(high), Some(low)) if high < low && !has_whole_between(high, low) => continue,
            (Some(high), Some(low)) if high < low => format!("the table has a gap between {both}"),
            _ => format!("the table's {both} overlap"),
        };
        return Err(headings[above].line.error(cause));
    }
    Ok(())
}

fn has_whole_between(below: Number, above: Number) -> bool {
    let floor = |number: Number| i128::from(number.numer().div_euclid(*number.denom()));
    floor(below) + 1 < -floor(-above)
}

/// The bands from the lowest up, each with the position of its heading.
pub fn bands(headings: &[Heading]) -> Vec<(Band, usize)> {
    let placed = headings.iter().enumerate();
    let mut bands: Vec<_> = placed
        .filter_map(|(at, heading)| Some((heading.band?, at)))
        .collect();
    bands.sort_by_key(|(band, _)| band.low);
    bands
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> LookupTable {
        LookupTable::parse(text, &Span::whole("table", text)).unwrap()
    }

    #[test]
    fn a_table_reads_the_same_however_it_is_typed() {
        for text in [
            "undead 1 2-3 4+\nGhoul – 7* D+\n",
            "Turning\r\n\r\nundead;1;2–3;4+;\r\nGhoul ; - ;7*;D+;\r\n;;;;\r\n",
            "| undead | 1st | 2 to 3 | 4 or more |\n|---|:-:|---|---|\n| Ghoul | — | 7* | D+ |",
            "\t1\t2..3\t≥4\n\"Ghoul\"\t-\t7*\tD+",
            "undead\t\t1\t2-3\t\t4+\nGhoul\t-\t\t7*\tD+",
            "\t\t\t1\t2-3\t4+\n\tGhoul\t\t-\t7*\tD+",
            "```\n,Turning\n,undead,1,,2-3,4+\n,Ghoul,-,,7*,D+\n```",
            "undead 1 2-3 4\u{200e}+\nGh\u{ad}oul - 7* D\u{200b}+",
        ] {
            let table = read(text);
            assert_eq!(table.cells, ["-", "7*", "D+"], "{text}");
            assert_eq!(table.rows[0].text, "Ghoul");
            let column = |level: i64| {
                table
                    .columns
                    .iter()
                    .position(|column| column.band.unwrap().holds(level.into()))
            };
            assert_eq!(
                [0, 1, 2, 3, 4, 99].map(column),
                [None, Some(0), Some(1), Some(1), Some(2), Some(2)]
            );
        }
    }

    #[test]
    fn a_gap_between_tabs_is_still_a_gap() {
        let text = "undead\t1\t2\t3\nGhoul\t\t9\t7\nZombie\t9\t7\tT";
        let error = LookupTable::parse(text, &Span::whole("table", text)).unwrap_err();
        assert!(error.cause().ends_with("nothing under `1`"), "{error}");
    }

    #[test]
    fn a_cell_is_a_number_and_a_mark() {
        assert_eq!(number_and_mark("7*"), (Some(7.into()), "*"));
        assert_eq!(number_and_mark("4+"), (Some(4.into()), "+"));
        assert_eq!(number_and_mark("-20"), (Some((-20).into()), ""));
        assert_eq!(number_and_mark("D+"), (None, "D+"));
        assert_eq!(number_and_mark("-"), (None, "-"));
    }
}
