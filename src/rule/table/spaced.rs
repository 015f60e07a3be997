//! Cells that only spaces part, as in a table copied from a PDF, where a cell may have spaces too.

use std::collections::HashSet;
use std::ops::Range;

use super::band::{Heading, HeadingBand, Unit};
use super::cut::TableLine;
use super::marks::{is_dash, is_figure};

/// As in `Level 2 or lower`.
const MOST_WORDS_IN_A_BAND: usize = 4;

/// A line's words, but with each band in one cell.
pub fn cells(line: &str) -> Vec<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    // In `Level 1 2 3`, the word heads the first column.
    let units = words.iter().filter(|word| Unit::named_in(word).is_some());
    let repeats_unit = units.count() > 1;
    let is_one_cell = |run: &[&str]| {
        let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
        if !run.iter().any(is_word) || run.iter().any(|word| is_dash(word)) {
            return false;
        }
        let text = run.join(" ");
        let is_band = HeadingBand::parse(&Unit::split_off(&text).0).is_some();
        let opens_with_unit = is_word(&run[0]) && Unit::named_in(&run[..2].join(" ")).is_some();
        is_band && (repeats_unit || !opens_with_unit)
            || text.eq_ignore_ascii_case("hit dice")
            || matches!(run, [size, "HD"] if Heading::is_numeric(size))
    };
    let mut cells = Vec::new();
    let mut rest = &words[..];
    while !rest.is_empty() {
        let mut lengths = (2..=MOST_WORDS_IN_A_BAND.min(rest.len())).rev();
        let length = lengths.find(|&length| is_one_cell(&rest[..length]));
        let (cell, after) = rest.split_at(length.unwrap_or(1));
        cells.push(cell.join(" "));
        rest = after;
    }
    cells
}

/// Counts each row's figures from its end, and makes one name of the words before them. A row
/// that may as well have a figure too many is left as it is.
pub fn join_names(header: &mut TableLine, rows: &mut [TableLine]) {
    let is_numeric = |cell: &&String| Heading::is_numeric(cell);
    let figures = match header.cells.iter().rev().take_while(is_numeric).count() {
        0 => header.cells.len() - 1,
        numeric => numeric,
    };
    let labels = header.cells.len() - figures;
    // The names may come after a column of sizes.
    let opens_with_size = |row: &TableLine| is_figure(&row.cells[0]);
    let has_more = |row: &TableLine| row.cells.len() > figures + 1;
    let sizes_come_first =
        labels > 1 && rows.iter().all(opens_with_size) && rows.iter().any(has_more);
    let start = usize::from(sizes_come_first);
    let first_words: HashSet<&String> = rows.iter().map(|row| &row.cells[0]).collect();
    // As in `Type 1` and `Type 2`.
    let are_numbered = rows.len() > 1 && first_words.len() == 1;
    if !are_numbered && rows.iter().all(|row| row.cells.len() == header.cells.len()) {
        return;
    }
    let has_sizes = labels > 1 && Unit::named_in(&header.cells[labels - 1]) == Some(Unit::HitDice);
    let is_size = |row: &TableLine| {
        let at = row.cells.len().checked_sub(figures + 1);
        at.is_some_and(|at| at > 0 && is_figure(&row.cells[at]))
    };
    // `Undead HD` may also be the one heading of rows that are sizes.
    let sizes = usize::from(has_sizes && !are_numbered && rows.iter().any(is_size));
    let ends =
        |row: &TableLine| row.cells[row.cells.len().saturating_sub(figures).max(1)..].to_vec();
    let marks: HashSet<String> = rows.iter().flat_map(ends).collect();
    let is_of_name = |word: &String| are_numbered || !is_figure(word) && !marks.contains(word);
    for row in rows {
        let words = row.cells.len().saturating_sub(figures + sizes);
        if words > start + 1
            && row.figures() > 0
            && row.cells[start + 1..words].iter().all(is_of_name)
        {
            join(row, start..words);
        }
    }
    if labels > start + 1 + sizes {
        join(header, start..labels - sizes);
    }
}

/// Makes one heading for each column out of more words than that, over rows that are levels.
/// Returns whether it had to guess where they end.
pub fn share_out_words(header: &mut TableLine, rows: &[TableLine]) -> bool {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let are_levels = rows.iter().all(|row| Heading::is_numeric(&row.cells[0]));
    if !are_levels || header.figures() > 0 || !(2..header.cells.len()).contains(&width) {
        return false;
    }
    if header.cells[1].eq_ignore_ascii_case("level") {
        join(header, 0..2);
    }
    // In `Husk Bog wight`, only a name's first word has a capital.
    let names = header.cells[1..].chunk_by(|_, next| next.starts_with(char::is_lowercase));
    let names = Vec::from_iter(names.map(|words| words.join(" ")));
    if names.len() >= width - 1 {
        header.cells.splice(1.., names);
    }
    let is_guess = header.cells.len() > width;
    for column in 1..width {
        let words = (header.cells.len() - column) / (width - column);
        join(header, column..column + words);
    }
    is_guess
}

/// For a row that was pasted with no headings to count by.
pub fn join_words(row: &mut TableLine) {
    if let Some(words @ 2..) = row.cells.iter().position(|cell| is_figure(cell)) {
        join(row, 0..words);
    }
}

fn join(line: &mut TableLine, words: Range<usize>) {
    let joined = line.cells[words.clone()].join(" ");
    line.cells.splice(words, [joined]);
}
