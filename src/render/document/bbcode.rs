//! Documents as BBCode, in the tags that each kind of forum knows.

use std::borrow::Cow;

use super::markup::{self, Markup, MarkupPart};
use super::{Align, Document, List, Rich, StyledText, Tabular, typed};
use crate::text::printable;

/// Wider code scrolls out of sight in phpBB's usual style.
const CODE_WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Forum {
    /// Has every tag.
    Xenforo,
    /// Has no tables, so they are typed as code.
    Phpbb,
    /// Has no `[th]`, and lists of its own.
    Smf,
}

impl Forum {
    pub fn text(self, document: &Document) -> String {
        markup::text(&self, document)
    }

    fn tagged_table(self, table: &Tabular, figures: Align) -> String {
        let row = |is_header: bool, texts: Vec<Cow<str>>| {
            let entries = texts.iter().enumerate().map(|(column, text)| {
                let text = match table.align(column, figures) {
                    Align::Left => escape(text),
                    Align::Centre => tag("center", &escape(text)),
                    Align::Right => tag("right", &escape(text)),
                };
                match self {
                    Self::Smf if is_header => tag("td", &tag("b", &text)),
                    _ if is_header => tag("th", &text),
                    _ => tag("td", &text),
                }
            });
            tag("tr", &entries.collect::<String>()) + "\n"
        };
        let mut rows = String::from("\n");
        if table.has_header() {
            rows += &row(true, table.headings());
        }
        for entries in &table.rows {
            rows += &row(false, table.texts(entries));
        }
        tag("table", &rows)
    }
}

impl Markup for Forum {
    /// Forums disagree on what `[size]` counts, so a heading is only bold.
    fn heading(&self, level: usize, text: &str) -> String {
        match level {
            ..=2 => tag("b", &tag("u", &escape(text))),
            _ => tag("b", &escape(text)),
        }
    }

    fn paragraph(&self, text: &Rich) -> String {
        text.0.iter().map(span).collect()
    }

    fn list(&self, list: &List) -> String {
        let mut text = String::from(match (list.start, self) {
            (None, _) => "[list]\n",
            (Some(_), Self::Smf) => "[list type=decimal]\n",
            (Some(_), Self::Xenforo | Self::Phpbb) => "[list=1]\n",
        });
        for item in &list.items {
            let mut lines = vec![self.paragraph(&item.text)];
            lines.extend(item.under.iter().map(|inner| self.list(inner)));
            text += &match self {
                Self::Smf => tag("li", &lines.join("\n")) + "\n",
                Self::Xenforo | Self::Phpbb => format!("[*]{}\n", lines.join("\n")),
            };
        }
        text + "[/list]"
    }

    fn table(&self, table: &Tabular, figures: Align) -> Vec<MarkupPart> {
        let pieces = match self {
            Self::Phpbb => typed::parts(table, figures, CODE_WIDTH)
                .iter()
                .map(code)
                .collect(),
            _ => markup::under_spanner(self, table, self.tagged_table(table, figures)),
        };
        markup::captioned(self, table, pieces)
    }
}

fn code(part: &typed::Part) -> String {
    let lines = part.head.iter().chain(&part.body);
    let lines = lines.map(|line| escape(line.trim_end()) + "\n");
    format!("[code]\n{}[/code]", lines.collect::<String>())
}

fn span(span: &StyledText) -> String {
    let mut text = escape(&span.text);
    if span.italic {
        text = tag("i", &text);
    }
    if span.bold {
        text = tag("b", &text);
    }
    match span.web_address() {
        Some(address) => format!("[url={}]{text}[/url]", markup::address(address)),
        None => text,
    }
}

fn tag(name: &str, content: &str) -> String {
    format!("[{name}]{content}[/{name}]")
}

/// Forums share no escape, but none reads a tag that starts with a zero-width space.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        if escaped.ends_with('[') && (character.is_ascii_alphabetic() || "/*".contains(character)) {
            escaped.push('\u{200b}');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::super::Block;
    use super::*;

    #[test]
    fn each_forum_gets_a_table_that_it_can_show() {
        let table = Tabular::sample(1, &["Name;1", "[/code];4+"]);
        let document = Document::sample([Block::Table(table)]);
        let expected = "[code]\nName      1\n───────────\n[\u{200b}/code]  4+\n[/code]\n";
        assert_eq!(Forum::Phpbb.text(&document), expected);
        assert!(Forum::Xenforo.text(&document).contains("[tr][th]Name[/th]"));
        assert!(
            Forum::Smf
                .text(&document)
                .contains("[tr][td][b]Name[/b][/td]")
        );
    }

    #[test]
    fn only_what_could_be_a_tag_is_broken() {
        assert_eq!(
            escape("[url][/td] [1, 2]"),
            "[\u{200b}url][\u{200b}/td] [1, 2]"
        );
    }
}
