//! Finds a table among the titles, prose and notes that come with it.

use std::collections::HashSet;

use super::band::{Heading, Unit};
use super::cut::{CutText, TableLine, close_up, drop_empty_columns};
use super::marks::{is_automatic, is_dash};
use super::spaced;

pub struct FoundTable {
    pub above: Vec<TableLine>,
    /// The headings, and then the rows.
    pub lines: Vec<TableLine>,
    pub below: Vec<TableLine>,
}

impl FoundTable {
    pub fn in_text(cut: CutText) -> Self {
        let mut above = cut.lines;
        let mut lines = above.split_off(header_at(&above));
        let below = lines.split_off(end_of(&lines));
        let spanner = above.last().filter(|line| line.cells.len() > 1);
        if let [header, rows @ ..] = &mut lines[..] {
            if cut.separator.is_none() {
                spaced::join_names(header, rows);
            }
            complete(header, rows, spanner);
        }
        drop_empty_columns(&mut lines);
        if cut.separator == Some(b'\t') {
            close_up(&mut lines);
        }
        Self {
            above,
            lines,
            below,
        }
    }
}

/// A table's text as an editor shows it, with each line of prose as one cell.
pub fn table_rows(text: &str) -> Vec<Vec<String>> {
    let found = FoundTable::in_text(CutText::of(text));
    let prose = |line: &TableLine| vec![line.text()];
    let rows = found.lines.into_iter().map(|line| line.cells);
    let rows = found.above.iter().map(prose).chain(rows);
    rows.chain(found.below.iter().map(prose)).collect()
}

/// Some cells, which need not be a whole table.
pub fn pasted_cells(text: &str) -> Vec<Vec<String>> {
    let mut cut = CutText::of(text);
    drop_empty_columns(&mut cut.lines);
    if cut.separator.is_none() {
        cut.lines.iter_mut().for_each(spaced::join_words);
    }
    cut.lines.into_iter().map(|line| line.cells).collect()
}

/// The first line of several cells, unless that is a title above a better one.
fn header_at(lines: &[TableLine]) -> usize {
    let Some(first) = lines.iter().position(|line| line.cells.len() > 1) else {
        return lines.len();
    };
    let heads_next = |&at: &usize| heads(&lines[at], &lines[at + 1]);
    let names_next = |&at: &usize| is_split_names(&lines[at], &lines[at + 1..]);
    let places = || first..lines.len() - 1;
    let better = places().find(heads_next).or(places().find(names_next));
    let better = better.filter(|&at| {
        let is_title = |line: &TableLine| {
            let is_other = line.cells.len() != lines[at].cells.len() || spans_columns(line);
            is_sentence(line) || (is_other || is_caption(line)) && line.figures() < 2
        };
        lines[first..at].iter().all(is_title)
    });
    better.unwrap_or(first)
}

/// Headings are numbers that rise, or else names over figures.
fn heads(line: &TableLine, next: &TableLine) -> bool {
    if is_sentence(line) || spans_columns(line) || next.figures() == 0 {
        return false;
    }
    if line.figures() == 0 {
        return line.cells.len() > 1 && line.cells.len() == next.cells.len();
    }
    let numbers: Vec<_> = line.filled().filter_map(Heading::least_of).collect();
    let is_mark = |cell: &str| is_dash(cell) || is_automatic(cell);
    let is_row = Heading::is_numeric(&line.cells[0]) && line.cells.len() >= next.cells.len();
    // A row's own heading and its Hit Dice are figures too.
    let has_enough = numbers.len() > 1 && numbers.len() + 2 >= next.figures();
    has_enough && numbers.is_sorted() && !is_row && !line.filled().skip(1).any(is_mark)
}

/// Names of several words, over rows that are levels, seem to be more columns than there are.
fn is_split_names(line: &TableLine, below: &[TableLine]) -> bool {
    let is_row = |row: &TableLine| {
        Heading::is_numeric(&row.cells[0]) && (2..line.cells.len()).contains(&row.cells.len())
    };
    line.figures() == 0 && below.iter().take(2).all(is_row)
}

/// As in `Table 3: Turning`.
fn is_caption(line: &TableLine) -> bool {
    let text = line.text().to_lowercase();
    let rest = text.strip_prefix("table ");
    rest.is_some_and(|rest| rest.starts_with(char::is_numeric))
}

/// A merged cell is copied as the same text several times.
fn spans_columns(line: &TableLine) -> bool {
    let distinct: HashSet<&str> = line.filled().skip(1).collect();
    line.figures() == 0 && distinct.len() + 1 < line.filled().count()
}

pub fn is_sentence(line: &TableLine) -> bool {
    const SMALL_WORDS: &str = "the a an of and or is are to on in if that for with by it you";
    let text = line.text();
    let is_small = |word: &&str| SMALL_WORDS.split(' ').any(|small| small == *word);
    let is_wordy = text.split(' ').filter(is_small).count() > 1;
    let is_marked = text.trim_start_matches('#').starts_with(' ');
    let is_tabular = 2 * line.figures() >= line.filled().count();
    (is_wordy || is_marked) && !is_tabular
}

/// Where the notes under the last row begin. A name alone is a row that is not finished.
fn end_of(lines: &[TableLine]) -> usize {
    let Some(first_row) = lines.get(1) else {
        return lines.len();
    };
    let is_whole_row = |line: &TableLine| {
        let is_alike = 2 * line.figures() >= first_row.figures();
        is_alike
            && [&lines[0], first_row]
                .iter()
                .any(|full| full.cells.len() == line.cells.len())
    };
    let is_note = |line: &TableLine| {
        let text = line.text();
        let is_footnote = text.starts_with(['*', '†', '‡', '(', '\\']);
        let is_key = text.contains(" = ") || text.contains(": ") || text.ends_with('.');
        (is_footnote || is_key || is_sentence(line)) && !is_whole_row(line)
    };
    // Prose goes on in lines that have no sign of being prose.
    let is_rowlike = |line: &TableLine| is_whole_row(line) || line.figures() > 1 && !is_note(line);
    let last_row = lines.iter().rposition(is_rowlike).unwrap_or(1).max(1);
    let note = (last_row + 1..lines.len()).find(|&at| is_note(&lines[at]));
    note.unwrap_or(lines.len())
}

/// Takes from the line above what the headings leave out.
fn complete(header: &mut TableLine, rows: &[TableLine], spanner: Option<&TableLine>) {
    let above = spanner.map_or(&[][..], |line| &line.cells);
    let width = rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
    let missing = width.saturating_sub(header.cells.len());
    let is_numeric = |cell: &String| Heading::is_numeric(cell);
    if header.cells.iter().all(is_numeric) && (missing == 1 || missing < above.len()) {
        header.cells.splice(..0, vec![String::new(); missing]);
    }
    let blanks = header
        .cells
        .iter()
        .take_while(|cell| cell.is_empty())
        .count();
    let (labels, title) = above.split_at(blanks.min(above.len().saturating_sub(1)));
    header.cells[..labels.len()].clone_from_slice(labels);
    // With numbers on both sides, nothing else shows that the levels run down.
    let corner = header.filled().next().and_then(Unit::named_in);
    if corner == Some(Unit::Level) && Unit::named_in(&title.join(" ")) == Some(Unit::HitDice) {
        for cell in &mut header.cells {
            if is_numeric(cell) && Unit::named_in(cell).is_none() {
                cell.push_str(" HD");
            }
        }
    }
}
