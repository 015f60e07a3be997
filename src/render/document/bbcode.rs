//! Documents as BBCode, in the tags that most forums know.

use super::markup::{self, Markup};
use super::{Align, Document, Table};
use crate::text::printable;

pub fn text(document: &Document) -> String {
    markup::text::<BbCode>(document)
}

struct BbCode;

impl Markup for BbCode {
    /// Forums disagree on what `[size]` counts, so a heading is only bold.
    fn heading(_level: usize, text: &str) -> String {
        tag("b", &tag("u", &escape(text)))
    }

    fn paragraph(text: &str) -> String {
        escape(text)
    }

    fn bold(text: &str) -> String {
        tag("b", &escape(text))
    }

    fn italic(text: &str) -> String {
        tag("i", &escape(text))
    }

    fn list(items: Vec<String>) -> String {
        let items: String = items.iter().map(|item| format!("[*]{item}\n")).collect();
        tag("list", &format!("\n{items}"))
    }

    fn table(table: &Table, figures: Align) -> String {
        let row = |name: &str, cells: &[String]| {
            let cells = table.cells(cells).enumerate().map(|(at, cell)| {
                let cell = escape(&cell);
                match table.align(at, figures) {
                    Align::Left => tag(name, &cell),
                    Align::Centre => tag(name, &tag("center", &cell)),
                    Align::Right => tag(name, &tag("right", &cell)),
                }
            });
            tag("tr", &cells.collect::<String>()) + "\n"
        };
        let header = table.has_header().then(|| row("th", &table.header));
        let rows = header
            .into_iter()
            .chain(table.rows.iter().map(|cells| row("td", cells)));
        tag("table", &format!("\n{}", rows.collect::<String>()))
    }

    /// A forum cannot show a file that is still on the writer's disk.
    fn picture(title: &str, file: &str) -> String {
        Self::italic(&format!("{title} (see {file})"))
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
