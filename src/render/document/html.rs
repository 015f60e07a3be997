//! Documents as HTML that needs no script and no network.

use super::{Align, Block, Document, Entry, List, Rich, Sheet, StyledText, Tabular, Tone};
use crate::error::Result;
use crate::render::colour::{Palette, hex};
use crate::render::xml::escape;

const STYLE: &str = include_str!("style.css");

/// A whole page.
pub fn page(document: &Document) -> Result<String> {
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {}<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n{}{}</main>\n</body>\n</html>\n",
        element("title", "", document.name()),
        element("h1", "", &document.title),
        blocks(&document.blocks)?,
    ))
}

/// The blocks alone, to go inside another page.
pub fn blocks(blocks: &[Block]) -> Result<String> {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> Result<String> {
    Ok(match block {
        Block::Heading(text) => element("h2", "", text),
        Block::Subheading(text) => element("h3", "", text),
        Block::Paragraph(text) if text.is_blank() => String::new(),
        Block::Paragraph(text) => format!("<p>{}</p>\n", rich(text)),
        Block::List(content) => list(content),
        Block::Table(content) => table(content),
        Block::Chart { chart, .. } => {
            let name = escape(&chart.title);
            let attributes = format!(r#" class="scroll" tabindex="0" aria-label="{name}""#);
            parent("figure", &attributes, [chart.svg()?])
        }
        Block::Sheet(content) => sheet(content)?,
    })
}

fn rich(text: &Rich) -> String {
    text.0.iter().map(span).collect()
}

fn span(span: &StyledText) -> String {
    let mut text = escape(&span.text);
    if span.italic {
        text = format!("<em>{text}</em>");
    }
    if span.bold {
        text = format!("<strong>{text}</strong>");
    }
    match &span.link {
        Some(link) => format!("<a href=\"{}\">{text}</a>", escape(link)),
        None => text,
    }
}

fn list(content: &List) -> String {
    let items = content.items.iter().map(|item| {
        let under: String = item.under.iter().map(list).collect();
        format!("<li>{}{under}</li>\n", rich(&item.text))
    });
    match content.start {
        Some(start) => parent("ol", &format!(r#" start="{start}""#), items),
        None => parent("ul", "", items),
    }
}

fn sheet(sheet: &Sheet) -> Result<String> {
    let group =
        |tables: &Vec<Tabular>| parent("div", r#" class="group""#, tables.iter().map(table));
    let definition = |(term, meaning): &(String, String)| {
        format!("<dt>{}</dt><dd>{}</dd>\n", escape(term), escape(meaning))
    };
    let footer = sheet.footer.iter().map(|line| element("p", "", line));
    let parts = [
        element("h2", "", &sheet.title),
        element("p", r#" class="subtitle""#, &sheet.subtitle),
        blocks(&sheet.text)?,
        sheet.groups.iter().map(group).collect(),
        parent("dl", "", sheet.legend.iter().map(definition)),
        group(&sheet.side_tables),
        parent("div", r#" class="example""#, [blocks(&sheet.example)?]),
        parent("footer", "", footer),
    ];
    Ok(parent("section", r#" class="sheet""#, parts))
}

fn table(table: &Tabular) -> String {
    let mut head = String::new();
    if table.has_spanner() {
        head += &format!(
            "<tr>{}<th class=\"spanner\" colspan=\"{}\">{}</th></tr>\n",
            "<td></td>".repeat(table.label_columns()),
            table.figure_columns(),
            escape(&table.spanner),
        );
    }
    if table.has_header() {
        let headings = table.headings().into_iter().enumerate();
        head += &row(headings.map(|(column, text)| {
            let class = class(table, column, Tone::Plain);
            format!(r#"<th scope="col"{class}>{}</th>"#, escape(&text))
        }));
    }
    let body = table.rows.iter().map(|entries| {
        let blank = Entry::default();
        let present = |column| entries.get(column).unwrap_or(&blank);
        row((0..table.header.len()).map(|column| entry(table, column, present(column))))
    });
    let parts = [
        element("caption", "", &table.caption),
        parent("thead", "", [head]),
        parent("tbody", "", body),
    ];
    let class = match table.figure_columns() {
        0 => r#" class="prose""#,
        _ => "",
    };
    // The box takes focus so that a keyboard can scroll it.
    let scroll = r#" class="scroll" tabindex="0""#;
    parent("div", scroll, [parent("table", class, parts)])
}

fn row(entries: impl Iterator<Item = String>) -> String {
    format!("<tr>{}</tr>\n", entries.collect::<String>())
}

fn entry(table: &Tabular, column: usize, entry: &Entry) -> String {
    let text = escape(&entry.text);
    let class = class(table, column, entry.tone);
    if column < table.labels && table.figure_columns() > 0 {
        return format!(r#"<th scope="row"{class}>{text}</th>"#);
    }
    let shade = entry.share.map_or(String::new(), |share| {
        let colour = hex(Palette::Colour.wash(share));
        format!(r#" style="color:#000;background:{colour}""#)
    });
    format!("<td{class}{shade}>{text}</td>")
}

fn class(table: &Tabular, column: usize, tone: Tone) -> &'static str {
    match tone {
        _ if table.align(column, Align::Right) == Align::Left => r#" class="left""#,
        Tone::Plain => "",
        Tone::Turns => r#" class="turns""#,
        Tone::Destroys => r#" class="destroys""#,
        Tone::Cannot => r#" class="cannot""#,
        Tone::Marked => r#" class="marked""#,
    }
}

/// An element around some text, or nothing if there is none.
fn element(tag: &str, attributes: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("<{tag}{attributes}>{}</{tag}>\n", escape(text)),
    }
}

/// An element around others, or nothing if there are none.
fn parent(tag: &str, attributes: &str, children: impl IntoIterator<Item = String>) -> String {
    let children: String = children.into_iter().collect();
    match children.as_str() {
        "" => children,
        _ => format!("<{tag}{attributes}>\n{children}</{tag}>\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_empty_parts_are_left_out() {
        let sheet = Sheet {
            groups: vec![vec![Tabular::sample(1, &["Name;1", "<b>&\u{1b};<1"])]],
            ..Sheet::default()
        };
        let html = block(&Block::Sheet(sheet)).unwrap();
        assert!(html.contains(">&lt;b&gt;&amp;\u{fffd}</th><td>&lt;1</td>"));
        for absent in ["<h2", "<p", "<caption", "colspan", "<dl", "<footer"] {
            assert!(!html.contains(absent), "{absent}");
        }
    }
}
