//! Cuts a table's text into lines of cells, at whichever separator shows the most figures.

use super::band::Heading;
use super::marks::is_figure;
use super::spaced;
use crate::error::Result;
use crate::rule::unseen::without_unseen;
use crate::spreadsheet::delimited::{self, SEPARATORS};

pub struct CutText {
    /// With none, spaces part the cells.
    pub separator: Option<u8>,
    /// Those that hold any cell.
    pub lines: Vec<TableLine>,
    /// Why the lines end before the text does.
    pub rest: Result<()>,
}

#[derive(Clone)]
pub struct TableLine {
    /// Without the empty ones at its end.
    pub cells: Vec<String>,
    /// Its place among the text's lines.
    pub index: usize,
}

impl CutText {
    pub fn of(text: &str) -> Self {
        let text = Vec::from_iter(text.split('\n').map(bare)).join("\n");
        // Semicolons and tabs outrank commas, which may then be decimal commas.
        let separators = SEPARATORS.into_iter().rev();
        let separators = separators.filter(|&mark| text.contains(char::from(mark)));
        let mut cuts = Vec::from_iter(separators.map(|mark| Self::at(mark, &text)));
        cuts.push(Self::at_spaces(&text));
        let scores = |counts: fn(&TableLine) -> bool| {
            let score = |cut: &Self| cut.lines.iter().filter(|line| counts(line)).count();
            Vec::from_iter(cuts.iter().map(score))
        };
        let mut scores_of_cuts = scores(TableLine::is_of_figures);
        if scores_of_cuts.iter().all(|&score| score < 2) {
            scores_of_cuts = scores(|line| line.cells.len() > 1);
        }
        let best = scores_of_cuts.iter().max().copied().unwrap_or_default();
        let first_good = scores_of_cuts.iter().position(|score| 2 * score > best);
        cuts.swap_remove(first_good.unwrap_or(cuts.len() - 1))
    }

    fn at(separator: u8, text: &str) -> Self {
        let mut lines = Vec::new();
        let rest = delimited::lines("the table", text, separator).try_for_each(|line| {
            let (index, cells) = line?;
            let cells = cells.iter().map(|cell| tidy(cell, separator));
            lines.extend(TableLine::new(index, cells.collect()));
            Ok(())
        });
        // Markdown may rule off its headings with one dash for each.
        let first = lines.iter().position(|line| line.cells.len() > 1);
        let second = first.map(|first| first + 1).filter(|_| separator == b'|');
        let is_dashes = |line: &TableLine| line.cells.iter().all(|cell| is_drawn(cell));
        if let Some(second) = second.filter(|&at| lines.get(at).is_some_and(is_dashes)) {
            lines.remove(second);
        }
        Self {
            separator: Some(separator),
            lines,
            rest,
        }
    }

    fn at_spaces(text: &str) -> Self {
        let cut = |cells: fn(&str) -> Vec<String>| {
            let line = |(index, line)| TableLine::new(index, cells(line));
            Vec::from_iter(text.split('\n').enumerate().filter_map(line))
        };
        let words = cut(|line| line.split_whitespace().map(String::from).collect());
        let bands = cut(spaced::cells);
        let is_even = |lines: &[TableLine]| {
            let mut widths = lines
                .iter()
                .map(|line| line.cells.len())
                .skip_while(|&width| width < 2);
            widths
                .next()
                .is_some_and(|first| widths.all(|width| width == first))
        };
        // In `over 7 9`, the first word may be a whole name.
        let is_worded = is_even(&bands) || !is_even(&words);
        Self {
            separator: None,
            lines: if is_worded { bands } else { words },
            rest: Ok(()),
        }
    }
}

impl TableLine {
    /// `None` for an empty line, or one that only rules others off.
    fn new(index: usize, mut cells: Vec<String>) -> Option<Self> {
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_ruling = cells.iter().all(|cell| cell.len() > 1 && is_drawn(cell));
        (!is_ruling).then_some(Self { cells, index })
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().map(String::as_str);
        cells.filter(|cell| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.filled()).join(" ")
    }

    pub fn figures(&self) -> usize {
        let figures = self.filled();
        let figures = figures.filter(|cell| is_figure(cell) || Heading::is_numeric(cell));
        figures.count()
    }

    fn is_of_figures(&self) -> bool {
        match &self.cells[..] {
            [first, .., last] => {
                is_figure(last) || Heading::is_numeric(last) || Heading::is_numeric(first)
            }
            _ => false,
        }
    }
}

/// A line without its indent, the bar at its edge, or a code fence.
fn bare(line: &str) -> String {
    let line = without_unseen(line);
    match line.trim_matches([' ', '\r']) {
        line if line.starts_with("```") => String::new(),
        line if line.ends_with('|') => line.strip_prefix('|').unwrap_or(line).into(),
        line => line.into(),
    }
}

fn tidy(cell: &str, separator: u8) -> String {
    let cell = Vec::from_iter(cell.split_whitespace()).join(" ");
    if separator != b'|' {
        return cell;
    }
    let unmarked = ["**", "__", "*", "_", "`"].iter().find_map(|mark| {
        let inner = cell.strip_prefix(mark)?.strip_suffix(mark)?;
        (!inner.is_empty() && !inner.starts_with('*')).then_some(inner)
    });
    unmarked.unwrap_or(&cell).replace("\\*", "*")
}

fn is_drawn(cell: &str) -> bool {
    cell.trim_matches([':', '-', '=', '+']).is_empty()
}

/// A sheet may have a margin, or a column left empty to set others apart.
pub fn drop_empty_columns(lines: &mut [TableLine]) {
    let mut is_filled = Vec::new();
    for line in lines.iter() {
        is_filled.resize(is_filled.len().max(line.cells.len()), false);
        for (is_filled, cell) in is_filled.iter_mut().zip(&line.cells) {
            *is_filled |= !cell.is_empty();
        }
    }
    for line in lines {
        let mut is_filled = is_filled.iter();
        line.cells.retain(|_| is_filled.next() == Some(&true));
    }
}

/// Takes out the empty cells between tabs, if that leaves a full table: such tabs only line the
/// columns up. Otherwise they are gaps.
pub fn close_up(lines: &mut [TableLine]) {
    let Some((header, rows @ [_, ..])) = lines.split_first_mut() else {
        return;
    };
    let filled = |line: &TableLine| line.filled().count();
    let width = filled(&rows[0]);
    let lacks_corner = header.cells[0].is_empty() && filled(header) + 1 == width;
    if rows.iter().any(|row| filled(row) != width) || (filled(header) != width && !lacks_corner) {
        return;
    }
    for line in rows.iter_mut().chain([&mut *header]) {
        line.cells.retain(|cell| !cell.is_empty());
    }
    if lacks_corner {
        header.cells.insert(0, String::new());
    }
}
