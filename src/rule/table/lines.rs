//! Cuts a table's text into lines of cells.

use crate::error::{Excerpt, Span};
use crate::rule::unseen::without_unseen;

/// Semicolons and tabs outrank commas, which may then be decimal commas.
const DELIMITERS: [u8; 4] = *b"|;\t,";

pub struct Line {
    /// Without the empty ones at its end.
    pub cells: Vec<String>,
    pub place: Span,
}

/// A table's text cut into cells, whether or not they make a table.
#[allow(dead_code, reason = "only an editor asks for it")]
pub fn table_rows(text: &str) -> Vec<Vec<String>> {
    let lines = lines(text, &Span::whole("a table", text));
    lines.into_iter().map(|line| line.cells).collect()
}

/// The lines that hold any cell. `text` was written at `place`.
pub fn lines(text: &str, place: &Span) -> Vec<Line> {
    let delimiter = delimiter(text);
    let excerpt = Excerpt::new(text, place);
    let mut offset = 0;
    let mut lines = Vec::new();
    for line in text.split_inclusive('\n') {
        let start = offset + line.len() - line.trim_start().len();
        let end = offset + line.trim_end().len();
        offset += line.len();
        let cells = cells(&without_unseen(line), delimiter);
        if !cells.iter().all(|cell| is_ruling(cell)) && !line.trim_start().starts_with("```") {
            let place = excerpt.locate(start..end);
            lines.push(Line { cells, place });
        }
    }
    drop_empty_columns(&mut lines);
    if delimiter == Some(b'\t') {
        close_up(&mut lines);
    }
    lines
}

/// The one that most lines have. With none, spaces part the cells.
fn delimiter(text: &str) -> Option<u8> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.collect();
    DELIMITERS.into_iter().find(|&mark| {
        let marked = lines.iter().filter(|line| line.contains(char::from(mark)));
        2 * marked.count() > lines.len()
    })
}

fn cells(line: &str, delimiter: Option<u8>) -> Vec<String> {
    let Some(delimiter) = delimiter else {
        return line.split_whitespace().map(String::from).collect();
    };
    let mut line = line.trim_matches([' ', '\n', '\r']);
    if line.ends_with('|') {
        line = line.strip_prefix('|').unwrap_or(line);
    }
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let record = reader.into_records().flatten().next().unwrap_or_default();
    let tidy = |cell: &str| cell.trim().replace('\u{a0}', " ");
    let mut cells: Vec<String> = record.iter().map(tidy).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Markdown rules off its headings with a line of `---`.
fn is_ruling(cell: &str) -> bool {
    cell.len() > 1 && cell.trim_matches([':', '-']).is_empty()
}

/// A sheet may have a margin, or a column left empty to set others apart.
fn drop_empty_columns(lines: &mut [Line]) {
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
fn close_up(lines: &mut [Line]) {
    let titles = lines.iter().take_while(|line| line.cells.len() < 2).count();
    let Some((header, rows @ [_, ..])) = lines[titles..].split_first_mut() else {
        return;
    };
    let filled = |line: &Line| line.cells.iter().filter(|cell| !cell.is_empty()).count();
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
