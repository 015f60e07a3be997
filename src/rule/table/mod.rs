//! Lookup tables, typed or pasted as a book prints them.
//!
//! The text is `cut` into cells, and the table is found (`find`) among its titles and notes. Once
//! the whole rule is read, the table's `usage` shows which way round it is, and which of its
//! columns are only `labels`.

mod band;
mod cut;
mod find;
mod labels;
mod marks;
mod spaced;
#[cfg(test)]
mod tests;
mod usage;

pub use band::{Heading, MOST_HEADINGS, bands, require_seamless};
pub use find::{pasted_cells, table_rows};
pub use marks::{Marks, dice_in, is_automatic, is_dash, number_and_mark};

use super::rows::{NamedValue, RowSize};
use crate::error::{Excerpt, Result, Span};
use crate::text::counted;
use band::require_distinct;
use cut::{CutText, TableLine};
use find::{FoundTable, is_sentence};

#[derive(Clone, Debug, Default)]
pub struct LookupTable {
    /// The heading of its first column.
    pub corner: String,
    pub rows: Vec<Heading>,
    pub columns: Vec<Heading>,
    /// Row by row.
    pub cells: Vec<String>,
    /// Where each cell was typed.
    spans: Vec<Span>,
    pub marks: Marks,
    /// Whether its file says that capitals matter, or that they do not.
    pub speaks_of_capitals: bool,
    /// Whether any cell is dice, which are rolled for each lookup.
    pub has_dice: bool,
    /// Whether the columns are the kinds of creature, which a `row_of` chooses among.
    has_kinds_across: bool,
    /// 0 if the rows are levels, and 1 if the columns are.
    level_side: Option<usize>,
    /// The Hit Dice that its labels give each kind.
    pub sizes: Vec<RowSize>,
    /// The creatures that its labels name for each kind.
    examples: Vec<NamedValue>,
}

/// A pasted table, without the text around it.
#[cfg_attr(feature = "web", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "web"), derive(ts_rs::TS))]
pub struct PastedTable {
    pub rows: Vec<Vec<String>>,
    pub left_out: Vec<String>,
    /// Whether nothing showed where each heading ends.
    pub has_guessed_headings: bool,
}

impl PastedTable {
    pub fn read(text: &str) -> Self {
        let cut = CutText::of(text);
        let is_spaced = cut.separator.is_none();
        let mut found = FoundTable::in_text(cut);
        // Only a paste is guessed at, since its grid shows the guess.
        let has_guessed_headings = match &mut found.lines[..] {
            [header, rows @ ..] if is_spaced => spaced::share_out_words(header, rows),
            _ => false,
        };
        let around = found.above.iter().chain(&found.below);
        Self {
            left_out: around.map(TableLine::text).collect(),
            rows: found.lines.into_iter().map(|line| line.cells).collect(),
            has_guessed_headings,
        }
    }
}

impl LookupTable {
    /// `text` was written at `span`. Its cells are checked once its labels are known.
    pub fn parse(text: &str, span: &Span) -> Result<Self> {
        let cut = CutText::of(text);
        cut.rest.clone().map_err(|error| error.at(span))?;
        let found = FoundTable::in_text(cut);
        let Some((header, lines @ [_, ..])) = found.lines.split_first() else {
            return Err(span.error("a table needs a line of headings, and rows under it"));
        };
        let line_spans = line_spans(text, span);
        let heading = |text: &String, line: &TableLine| Heading::new(text, &line_spans[line.index]);
        let columns = header.cells[1..].iter().map(|text| heading(text, header));
        let columns: Vec<Heading> = columns.collect::<Result<_>>()?;
        let row = |line: &TableLine| {
            require_row(line, header, &line_spans[line.index])?;
            heading(&line.cells[0], line)
        };
        let rows: Vec<Heading> = lines.iter().map(row).collect::<Result<_>>()?;
        if columns.is_empty() {
            return Err(span.error("a table needs a line of headings, and rows under it"));
        }
        for (headings, noun) in [(&rows, "row"), (&columns, "column")] {
            require_distinct(headings, noun)?;
            // `1 HD` and `3 HD` may be looked up as names.
            let is_plain_band =
                |heading: &Heading| heading.band.is_some() && heading.unit.is_none();
            if headings.iter().all(is_plain_band) {
                require_seamless(headings, noun)?;
            }
        }
        let placed = |line: &TableLine| placed(line, columns.len(), &line_spans[line.index]);
        let (cells, spans) = lines.iter().flat_map(placed).unzip();
        Ok(Self {
            corner: header.cells[0].clone(),
            rows,
            columns,
            cells,
            spans,
            ..Self::default()
        })
    }

    /// The headings that an input's `row_of` chooses among.
    pub fn kinds(&self) -> &[Heading] {
        match self.has_kinds_across {
            true => &self.columns,
            false => &self.rows,
        }
    }

    pub fn levels(&self) -> Option<&[Heading]> {
        Some([&self.rows, &self.columns][self.level_side?])
    }

    /// Whether the first kind can be turned at the first level, and not at the last.
    pub fn runs_backwards(&self) -> bool {
        let width = self.columns.len();
        let last = match self.level_side {
            Some(0) => self.cells.len() - width,
            _ => width - 1,
        };
        !is_dash(&self.cells[0]) && is_dash(&self.cells[last])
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
        let cells = self.cells.iter().map(String::as_str);
        cells.zip(self.spans.iter().cloned())
    }

    fn transpose(&mut self) {
        let (height, width) = (self.rows.len(), self.columns.len());
        let order = (0..width * height).map(|at| at % height * width + at / height);
        let moved = order.map(|at| (self.cells[at].clone(), self.spans[at].clone()));
        (self.cells, self.spans) = moved.unzip();
        std::mem::swap(&mut self.rows, &mut self.columns);
    }

    /// Says where an empty cell is, the way round that the table was typed.
    fn gap_at(&self, at: usize) -> String {
        let width = self.columns.len();
        let headings = [&self.rows[at / width], &self.columns[at % width]];
        let side = usize::from(headings[0].line.range != self.spans[at].range);
        let (row, column) = (headings[side], headings[1 - side]);
        let is_level = self.level_side == Some(side) && row.unit.is_none();
        let noun = if is_level { "level" } else { "the row" };
        format!("{noun} `{}` has nothing under `{}`", row.text, column.text)
    }

    fn check_cells(&self) -> Result<()> {
        for (at, (cell, span)) in self.cells.iter().zip(&self.spans).enumerate() {
            if cell.is_empty() {
                let cause = format!("the table has a gap: {}", self.gap_at(at));
                let help = "write `-` where the attempt cannot succeed";
                return Err(span.error(cause).help(help));
            }
            let (number, mark) = number_and_mark(cell);
            if number.is_some() && mark.contains(|sign: char| sign.is_ascii_digit()) {
                let cause = format!(
                    "the cell `{cell}` is not a number, a mark, a number and then a mark, or dice"
                );
                let help = "write decimals with a point, and dice as in `2d4+1`";
                return Err(span.error(cause).help(help));
            }
        }
        Ok(())
    }
}

/// Each line of a text, without the spaces at its ends.
fn line_spans(text: &str, span: &Span) -> Vec<Span> {
    let excerpt = Excerpt::new(text, span);
    let mut offset = 0;
    let locate = |line: &str| {
        let start = offset + line.len() - line.trim_start().len();
        offset += line.len() + 1;
        excerpt.locate(start..start + line.trim().len())
    };
    text.split('\n').map(locate).collect()
}

fn require_row(line: &TableLine, header: &TableLine, span: &Span) -> Result<()> {
    if line.cells.len() != header.cells.len() && is_sentence(line) {
        let error = span.error("this text stands among the table's rows");
        return Err(error.help("keep one table, with any text above it or below it"));
    }
    if line.cells.len() > header.cells.len() {
        let cause = format!(
            "this row has {}, but the headings have {}",
            counted(line.cells.len(), "cell"),
            header.cells.len()
        );
        let help = "give every column a heading; if a cell has spaces, put `|` between all cells";
        return Err(span.error(cause).help(help));
    }
    Ok(())
}

/// The cells after a row's heading, each with its span. One that cannot be found has the line's.
fn placed(line: &TableLine, width: usize, span: &Span) -> Vec<(String, Span)> {
    let mut rest = span.text();
    let place = |at: usize| {
        let cell = line.cells.get(at).map_or("", String::as_str);
        let start = rest.rfind(cell).filter(|_| !cell.is_empty());
        rest = &rest[..start.unwrap_or(rest.len())];
        let start = start.map(|start| span.range.start + start);
        let own = start.map_or(span.clone(), |start| span.with(start..start + cell.len()));
        (if is_dash(cell) { "-" } else { cell }.to_string(), own)
    };
    let mut cells: Vec<_> = (1..=width).rev().map(place).collect();
    cells.reverse();
    cells
}
