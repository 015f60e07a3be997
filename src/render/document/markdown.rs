//! Documents as Markdown with tables, kept readable as plain text.

use std::borrow::Cow;

use super::markup::{self, Markup, MarkupPart};
use super::monospace::{self, pad};
use super::{Align, Document, List, Rich, StyledText, Tabular, discord, homebrewery};
use crate::text::printable;

/// One long entry should not pad out every other row.
const MOST_PADDING: usize = 60;

/// One site's dialect.
#[derive(Clone, Copy, PartialEq)]
pub enum Markdown {
    Github,
    Discourse,
    Reddit,
    Discord,
    Homebrewery,
}

impl Markdown {
    pub fn text(self, document: &Document) -> String {
        match self {
            Self::Discord => discord::text(document),
            Self::Homebrewery => homebrewery::text(document),
            _ => markup::text(&self, document),
        }
    }

    /// There an `@` calls on a member, and a file on the writer's disk cannot be shown.
    fn is_forum(self) -> bool {
        matches!(self, Self::Discourse | Self::Reddit | Self::Discord)
    }

    fn escape(self, text: &str, also: &str) -> String {
        // What it reads as marks beyond the usual ones, and what it does even after a backslash.
        let (marks, stubborn) = match self {
            Self::Github => ("", ""),
            // It reads some BBCode too.
            Self::Discourse => ("[", ""),
            Self::Reddit => ("^", ""),
            Self::Discord => ("|", ""),
            // It finds its boxes, pages, icons and variables before it reads the Markdown.
            Self::Homebrewery => ("", "{}[]\\|^$:"),
        };
        let escaped = escape(text, &[marks, also].concat(), stubborn);
        match self.is_forum() {
            true => escaped.replace('@', "@\u{200b}"),
            false => escaped,
        }
    }

    /// A table's header and rows.
    pub(super) fn grid(&self, table: &Tabular, figures: Align) -> String {
        let escaped = |texts: Vec<Cow<str>>| -> Vec<String> {
            texts.iter().map(|text| self.escape(text, "|")).collect()
        };
        let mut rows = vec![escaped(table.headings())];
        rows.extend(table.rows.iter().map(|row| escaped(table.texts(row))));

        let widths = monospace::widths(table.header.len(), &rows);
        let width = |column: usize| widths[column].clamp(3, MOST_PADDING);
        let rule = |column| match table.align(column, figures) {
            Align::Left => "-".repeat(width(column)),
            Align::Centre => format!(":{}:", "-".repeat(width(column) - 2)),
            Align::Right => format!("{}:", "-".repeat(width(column) - 1)),
        };
        rows.insert(1, (0..widths.len()).map(rule).collect());

        let line = |row: &Vec<String>| {
            let padded =
                |column: usize| pad(&row[column], width(column), table.align(column, figures));
            let entries: Vec<String> = (0..row.len()).map(padded).collect();
            format!("| {} |", entries.join(" | "))
        };
        let lines: Vec<String> = rows.iter().map(line).collect();
        lines.join("\n")
    }

    /// The marks go inside any spaces at its ends, where Markdown reads them.
    fn span(&self, span: &StyledText, also: &str) -> String {
        let text = printable(&span.text);
        let words = text.trim();
        if words.is_empty() {
            return text.into();
        }
        let stars = "*".repeat(2 * usize::from(span.bold) + usize::from(span.italic));
        let link = match self.is_forum() {
            true => span.web_address(),
            false => span.link.as_deref(),
        };
        let marked = match link {
            Some(link) => format!("[{}]({})", self.escape(words, "[]"), markup::address(link)),
            None => self.escape(words, also),
        };
        text.replacen(words, &format!("{stars}{marked}{stars}"), 1)
    }
}

pub fn text(document: &Document) -> String {
    Markdown::Github.text(document)
}

impl Markup for Markdown {
    fn heading(&self, level: usize, text: &str) -> String {
        format!("{} {}", "#".repeat(level), self.escape(text, "#"))
    }

    fn paragraph(&self, text: &Rich) -> String {
        // A bracket in one span could close a link that another opens.
        let also = if text.0.len() > 1 { "[]" } else { "" };
        let line: String = text.0.iter().map(|span| self.span(span, also)).collect();
        let mut line = line.trim().to_string();
        if let Some(at) = block_marker(&line) {
            line.insert(at, '\\');
        }
        line
    }

    fn list(&self, list: &List) -> String {
        let mut lines = Vec::new();
        for (marker, item) in list.marked("-") {
            lines.push(format!("{marker} {}", self.paragraph(&item.text)));
            let indent = " ".repeat(marker.len() + 1);
            for inner in &item.under {
                lines.push(textwrap::indent(&self.list(inner), &indent));
            }
        }
        lines.join("\n")
    }

    fn table(&self, table: &Tabular, figures: Align) -> Vec<MarkupPart> {
        let pieces = match self {
            Self::Homebrewery => return homebrewery::table(table, figures),
            Self::Discord => discord::code_blocks(table, figures),
            _ => markup::under_spanner(self, table, self.grid(table, figures)),
        };
        markup::captioned(self, table, pieces)
    }

    fn picture(&self, title: &str, file: &str) -> Option<String> {
        let picture = format!("![{}]({})", self.escape(title, "[]"), markup::address(file));
        (!self.is_forum()).then_some(picture)
    }

    fn set_off(&self, parts: Vec<MarkupPart>) -> Vec<MarkupPart> {
        match self {
            Self::Homebrewery if !parts.is_empty() => vec![homebrewery::boxed(parts)],
            _ => parts,
        }
    }
}

/// Escapes whatever could be read as markup within a line, and the characters in `also`. The
/// `stubborn` ones are written by their numbers.
fn escape(text: &str, also: &str, stubborn: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    let link = text.contains("](") || text.contains("]:");
    let entity = text.contains(';');
    let email = text.contains('@');
    let is_paired = |mark| text.matches(mark).count() > 1;
    let struck = is_paired('~');
    let maths = is_paired('$');

    let chars: Vec<char> = text.chars().collect();
    let mut escaped = String::with_capacity(text.len());
    for (at, &character) in chars.iter().enumerate() {
        // Our own asterisks may stand at either end.
        let before = at.checked_sub(1).map_or('*', |at| chars[at]);
        let after = chars.get(at + 1).copied().unwrap_or('*');
        let spaced = before == ' ' && after == ' ';
        let is_plain_colon = character == ':' && !":-".contains(before) && " /".contains(after);
        if stubborn.contains(character) && !is_plain_colon {
            escaped += &format!("&#{};", u32::from(character));
            continue;
        }
        let special = match character {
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
        if special || also.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Where a line has the mark that would make it a heading, quotation, rule, list or task.
fn block_marker(line: &str) -> Option<usize> {
    let word = line.split(' ').next().filter(|word| !word.is_empty())?;
    let only = |text: &str, marks: &str| text.chars().all(|mark| marks.contains(mark));
    if word.starts_with('>')
        || only(word, "#")
        || only(word, "-")
        || ["+", "-#", "[", "[x]", "[X]"].contains(&word)
    {
        return Some(0);
    }
    let number = word.strip_suffix(['.', ')'])?;
    (!number.is_empty() && only(number, "0123456789")).then_some(number.len())
}

#[cfg(test)]
mod tests {
    use super::super::{Block, from_markdown};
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
            assert_eq!(Markdown::Github.paragraph(&prose.into()), prose);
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
            assert_eq!(Markdown::Github.paragraph(&typed.into()), written);
        }
    }

    #[test]
    fn a_designers_markdown_comes_back_as_it_was_written() {
        let typed = "### Steps\n\n1. Roll **1d6** *once*.\n   - See [why](https://example.org).\n";
        assert_eq!(text(&Document::sample(from_markdown(typed))), typed);
    }

    #[test]
    fn tables_line_up() {
        let table = Tabular::sample(1, &["Name;HD", "a|b;8**"]);
        let expected = "| Name |    HD |\n| ---- | ----: |\n| a\\|b | 8\\*\\* |\n";
        assert_eq!(text(&Document::sample([Block::Table(table)])), expected);
    }
}
