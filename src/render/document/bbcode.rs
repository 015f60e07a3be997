//! Documents as BBCode, in the tags that most forums know.

use std::borrow::Cow;

use super::markup::{self, Markup};
use super::{Align, Document, List, Rich, Span, Tabular};
use crate::text::printable;

pub fn text(document: &Document) -> String {
    markup::text(&BbCode, document)
}

struct BbCode;

impl Markup for BbCode {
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
        let mut lines = vec![match list.start {
            Some(_) => "[list=1]".to_string(),
            None => "[list]".to_string(),
        }];
        for item in &list.items {
            lines.push(format!("[*]{}", self.paragraph(&item.text)));
            lines.extend(item.under.iter().map(|inner| self.list(inner)));
        }
        lines.join("\n") + "\n[/list]"
    }

    fn table(&self, table: &Tabular, figures: Align) -> String {
        let row = |name: &str, texts: Vec<Cow<str>>| {
            let entries = texts.iter().enumerate().map(|(column, text)| {
                let text = escape(text);
                match table.align(column, figures) {
                    Align::Left => tag(name, &text),
                    Align::Centre => tag(name, &tag("center", &text)),
                    Align::Right => tag(name, &tag("right", &text)),
                }
            });
            tag("tr", &entries.collect::<String>()) + "\n"
        };
        let mut rows = String::from("\n");
        if table.has_header() {
            rows += &row("th", table.headings());
        }
        for entries in &table.rows {
            rows += &row("td", table.texts(entries));
        }
        tag("table", &rows)
    }

    /// A forum cannot show a file that is still on the writer's disk.
    fn picture(&self, title: &str, file: &str) -> String {
        span(&Span::italic(format!("{title} (see {file})")))
    }
}

fn span(span: &Span) -> String {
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
    for c in printable(text).chars() {
        if escaped.ends_with('[') && (c.is_ascii_alphabetic() || "/*".contains(c)) {
            escaped.push('\u{200b}');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_be_a_tag_is_broken() {
        assert_eq!(
            escape("[url][/td] [1, 2]"),
            "[\u{200b}url][\u{200b}/td] [1, 2]"
        );
    }
}
