//! Documents as GitHub's Markdown, kept readable as plain text.

use std::iter::once;

use super::grid::{self, pad};
use super::markup::{self, Markup};
use super::{Align, Document, Table};
use crate::text::printable;

/// One long cell should not pad out every other row.
const MOST_PADDING: usize = 60;

pub fn text(document: &Document) -> String {
    markup::text::<Markdown>(document)
}

struct Markdown;

impl Markup for Markdown {
    fn heading(level: usize, text: &str) -> String {
        format!("{} {}", "#".repeat(level), escape(text, "#"))
    }

    fn paragraph(text: &str) -> String {
        let mut line = escape(text, "");
        if let Some(at) = block_marker(&line) {
            line.insert(at, '\\');
        }
        line
    }

    fn bold(text: &str) -> String {
        format!("**{}**", escape(text, ""))
    }

    fn italic(text: &str) -> String {
        format!("*{}*", escape(text, ""))
    }

    fn list(items: Vec<String>) -> String {
        let lines: Vec<_> = items.iter().map(|item| format!("- {item}")).collect();
        lines.join("\n")
    }

    fn table(table: &Table, figures: Align) -> String {
        let escaped = |row: &Vec<String>| table.cells(row).map(|cell| escape(&cell, "|")).collect();
        let mut rows: Vec<Vec<String>> = once(&table.header)
            .chain(&table.rows)
            .map(escaped)
            .collect();
        let columns: Vec<(usize, Align)> = (grid::widths(table, &rows).into_iter().enumerate())
            .map(|(at, width)| (width.clamp(3, MOST_PADDING), table.align(at, figures)))
            .collect();
        let rule = |&(width, align): &(usize, Align)| match align {
            Align::Left => "-".repeat(width),
            Align::Centre => format!(":{}:", "-".repeat(width - 2)),
            Align::Right => format!("{}:", "-".repeat(width - 1)),
        };
        rows.insert(1, columns.iter().map(rule).collect());
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&columns);
            let cells: Vec<_> = cells
                .map(|(cell, &(width, align))| pad(cell, width, align))
                .collect();
            format!("| {} |", cells.join(" | "))
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn picture(title: &str, file: &str) -> String {
        let address = file.bytes().map(|byte| match byte {
            b'-' | b'.' | b'/' | b'_' => char::from(byte).to_string(),
            _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        });
        format!(
            "![{}]({})",
            escape(title, "[]"),
            address.collect::<String>()
        )
    }
}

/// Escapes whatever could be read as markup within a line, and the characters in `also`.
fn escape(text: &str, also: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    let link = text.contains("](") || text.contains("]:");
    let (entity, email) = (text.contains(';'), text.contains('@'));
    let [struck, maths] = ['~', '$'].map(|mark| text.matches(mark).count() > 1);

    let chars: Vec<char> = text.chars().collect();
    let mut escaped = String::with_capacity(text.len());
    for (at, &c) in chars.iter().enumerate() {
        // Our own asterisks may stand at either end.
        let before = at.checked_sub(1).map_or('*', |at| chars[at]);
        let after = chars.get(at + 1).copied().unwrap_or('*');
        let spaced = before == ' ' && after == ' ';
        let special = match c {
            '`' => true,
            '\\' => after.is_ascii_punctuation(),
            '*' => !spaced,
            '_' => !(spaced || before.is_alphanumeric() && after.is_alphanumeric()),
            '[' | ']' => link,
            '<' => email || after.is_ascii_alphabetic() || "/!?".contains(after),
            '&' => entity && (after.is_ascii_alphanumeric() || after == '#'),
            '~' => struck,
            '$' => maths,
            _ => false,
        };
        if special || also.contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Where a line has the mark that would make it a heading, quotation, rule, list or task.
fn block_marker(line: &str) -> Option<usize> {
    let word = line.split(' ').next().filter(|word| !word.is_empty())?;
    let only = |text: &str, marks: &str| text.chars().all(|c| marks.contains(c));
    if word.starts_with('>')
        || only(word, "#")
        || only(word, "-")
        || ["+", "[", "[x]", "[X]"].contains(&word)
    {
        return Some(0);
    }
    let number = word.strip_suffix(['.', ')'])?;
    (!number.is_empty() && only(number, "0123456789")).then_some(number.len())
}

#[cfg(test)]
mod tests {
    use super::super::Block;
    use super::*;

    #[test]
    fn ordinary_prose_is_untouched() {
        for prose in [
            "destroy_margin",
            "3+ (6+)",
            "5.4 points.",
            "<1 or >99",
            "2 * hd",
            "D&D [1]",
            "-3",
        ] {
            assert_eq!(Markdown::paragraph(prose), prose);
        }
    }

    #[test]
    fn markup_stays_text() {
        for (typed, written) in [
            ("<b>_a_", r"\<b>\_a\_"),
            ("[a](b) &lt;", r"\[a\](b) \&lt;"),
            ("1. One", r"1\. One"),
            (">99", r"\>99"),
            ("    # a\nb", r"\# a b"),
        ] {
            assert_eq!(Markdown::paragraph(typed), written);
        }
    }

    #[test]
    fn tables_line_up() {
        let table = Table::sample(1, &["Name;HD", "a|b;8**"]);
        let expected = "| Name |    HD |\n| ---- | ----: |\n| a\\|b | 8\\*\\* |\n";
        assert_eq!(text(&Document::sample([Block::Table(table)])), expected);
    }
}
