//! Documents for The Homebrewery, whose pages have two columns and cut off what does not fit.

use textwrap::core::display_width;

use super::markdown::Markdown;
use super::markup::{self, Markup, MarkupPart};
use super::{Align, Document, Tabular};
use crate::render::fit;

// Estimates for its usual theme on letter paper, on the safe side.
const COLUMN_LETTERS: usize = 52;
const PAGE_LETTERS: f32 = 120.0;
/// In both columns together.
const PAGE_LINES: usize = 100;
const TABLE_ROWS: usize = 36;

const WIDE: &str = "{{wide\n";
const MARKDOWN: Markdown = Markdown::Homebrewery;

pub fn text(document: &Document) -> String {
    let parts = markup::parts(&MARKDOWN, document);
    let mut pieces = Vec::new();
    let mut used = 0;
    for run in parts.split_inclusive(|part| !part.leads) {
        let lines: usize = run.iter().map(|part| lines(&part.text)).sum();
        let is_titled = run[0].text.starts_with("## ");
        if used > 0 && (used + lines > PAGE_LINES || is_titled && used > PAGE_LINES / 2) {
            pieces.push("\\page\n".into());
            used = 0;
        }
        used += lines;
        pieces.extend(run.iter().map(|part| format!("{}\n", part.text)));
    }
    pieces.join("\n")
}

/// About how many lines of one column a part takes, with the space after it.
fn lines(part: &str) -> usize {
    let height = |line: &str| match line.chars().next() {
        Some('#') => 2,
        Some('|') => 1,
        _ => display_width(line).div_ceil(COLUMN_LETTERS),
    };
    let columns = if part.starts_with(WIDE) { 2 } else { 1 };
    columns * (1 + part.lines().map(height).sum::<usize>())
}

/// Each part of a large table has the caption, inside whatever makes it wide.
pub fn table(table: &Tabular, figures: Align) -> Vec<MarkupPart> {
    let caption = match table.caption.trim() {
        "" => String::new(),
        caption => MARKDOWN.heading(5, caption) + "\n",
    };
    let part = |table: Tabular| {
        let text = caption.clone() + &spanner(&table) + &MARKDOWN.grid(&table, figures);
        let letters: f32 = widths(&table, display_width).iter().sum();
        let is_wide = table.header.len() > 1 && letters > COLUMN_LETTERS as f32;
        MarkupPart::plain(match is_wide {
            true => format!("{WIDE}{text}\n}}}}"),
            false => text,
        })
    };
    pieces(table).into_iter().map(part).collect()
}

/// A heading spans as many columns as there are bars after it.
fn spanner(table: &Tabular) -> String {
    if !table.has_spanner() {
        return String::new();
    }
    let labels = "|   ".repeat(table.label_columns());
    let text = MARKDOWN.paragraph(&table.spanner.as_str().into());
    format!("{labels}| {text} {}\n", "|".repeat(table.figure_columns()))
}

pub fn boxed(parts: Vec<MarkupPart>) -> MarkupPart {
    let texts = Vec::from_iter(parts.into_iter().map(|part| part.text));
    MarkupPart::plain(format!("{{{{descriptive\n{}\n}}}}", texts.join("\n\n")))
}

/// A table in pieces that each fit a page.
fn pieces(table: &Tabular) -> Vec<Tabular> {
    let longest_word = |text: &str| text.split(' ').map(display_width).max().unwrap_or(0);
    let mut pieces = Vec::new();
    for columns in fit::split(&widths(table, longest_word), table.labels, PAGE_LETTERS) {
        let mut piece = table.with_columns(&columns);
        for rows in std::mem::take(&mut piece.rows).chunks(TABLE_ROWS) {
            pieces.push(Tabular {
                rows: rows.to_vec(),
                ..piece.clone()
            });
        }
    }
    pieces
}

/// In letters, with room between the columns.
fn widths(table: &Tabular, width: fn(&str) -> usize) -> Vec<f32> {
    let widest = |(column, heading): (usize, &String)| {
        let widths = table.column(column).map(|entry| width(&entry.text));
        widths.fold(width(heading), usize::max) as f32 + 2.0
    };
    table.header.iter().enumerate().map(widest).collect()
}

#[cfg(test)]
mod tests {
    use super::super::Block;
    use super::*;

    fn of_table(table: Tabular) -> String {
        text(&Document::sample([Block::Table(table)]))
    }

    #[test]
    fn only_a_table_that_needs_both_columns_is_wide() {
        let narrow = Tabular {
            caption: "Rolls".into(),
            spanner: "Level".into(),
            ..Tabular::sample(1, &["Name;1;2", "Ghoul;5+;4+"])
        };
        let expected = "##### Rolls\n|   | Level ||\n| Name  |   1 |   2 |\n\
                        | ----- | --: | --: |\n| Ghoul |  5+ |  4+ |\n";
        assert_eq!(of_table(narrow), expected);
        let row = "Ghoul".to_string() + &";3+ (6+)".repeat(14);
        let wide = of_table(Tabular {
            caption: "Rolls".into(),
            ..Tabular::sample(1, &[&row, &row])
        });
        assert!(wide.starts_with("{{wide\n##### Rolls\n| Ghoul"), "{wide}");
        assert!(wide.ends_with("|\n}}\n"), "{wide}");
    }

    #[test]
    fn a_long_table_runs_on_to_more_pages_under_its_header() {
        let rows = (0..200).map(|row| format!("Ghoul {row};6"));
        let lines = Vec::from_iter(["Name;Turn".into()].into_iter().chain(rows));
        let written = of_table(Tabular::sample(1, &lines));
        assert_eq!(written.matches("| Ghoul").count(), 200);
        for page in written.split("\\page\n") {
            assert!(page.trim_start().starts_with("| Name"));
            assert!(page.lines().count() < PAGE_LINES);
        }
    }

    #[test]
    fn its_own_marks_stay_text() {
        for (typed, written) in [
            ("{{note x}}", "&#123;&#123;note x&#125;&#125;"),
            ("\\page", "&#92;page"),
            ("a :: b", "a &#58;&#58; b"),
            (":fas_skull:", "&#58;fas_skull&#58;"),
            ("x^2^|", "x&#94;2&#94;&#124;"),
            ("$[a]", "&#36;&#91;a&#93;"),
            ("Source: a book", "Source: a book"),
        ] {
            assert_eq!(MARKDOWN.paragraph(&typed.into()), written);
        }
    }
}
