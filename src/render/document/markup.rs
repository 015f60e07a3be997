//! The order of a document's parts, for formats that differ only in how they mark them.

use super::{Align, Block, Document, Sheet, Table};

/// Each method takes plain text.
pub trait Markup {
    /// Level 1 is the document's title.
    fn heading(level: usize, text: &str) -> String;
    fn paragraph(text: &str) -> String;
    fn bold(text: &str) -> String;
    fn italic(text: &str) -> String;
    /// Takes items that are already marked up.
    fn list(items: Vec<String>) -> String;
    fn table(table: &Table, figures: Align) -> String;
    fn picture(title: &str, file: &str) -> String;
}

pub fn text<M: Markup>(document: &Document) -> String {
    let mut parts = vec![marked(&document.title, |text| M::heading(1, text))];
    for block in &document.blocks {
        match block {
            Block::Heading(text) => parts.push(marked(text, |text| M::heading(2, text))),
            Block::Paragraph(text) => parts.push(M::paragraph(text)),
            Block::List(items) => {
                parts.extend(list::<M>(items.iter().map(|item| M::paragraph(item))))
            }
            Block::Table(content) => parts.extend(table::<M>(content, Align::Right)),
            Block::Chart { file, chart } => parts.push(M::picture(&chart.title, file)),
            Block::Sheet(content) => parts.extend(sheet::<M>(content)),
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.iter_mut().for_each(|part| part.push('\n'));
    parts.join("\n")
}

fn sheet<M: Markup>(sheet: &Sheet) -> Vec<String> {
    let mut parts = vec![
        marked(&sheet.title, |text| M::heading(2, text)),
        marked(&sheet.subtitle, M::italic),
    ];
    let tables = sheet.groups.iter().flatten();
    parts.extend(tables.flat_map(|content| table::<M>(content, Align::Centre)));
    parts.extend(list::<M>(sheet.legend.iter().map(|(term, meaning)| {
        marked(term, |term| M::bold(term) + ": ") + &M::paragraph(meaning)
    })));
    parts.extend(sheet.footer.iter().map(|line| M::paragraph(line)));
    parts
}

fn table<M: Markup>(table: &Table, figures: Align) -> Vec<String> {
    let mut parts = vec![marked(&table.caption, M::bold)];
    // Cells cannot span columns here.
    if table.has_spanner() {
        parts.push(M::paragraph(&format!("Columns: {}", table.spanner)));
    }
    if !table.header.is_empty() {
        parts.push(M::table(table, figures));
    }
    parts
}

fn list<M: Markup>(items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| M::list(items))
}

/// Empty text gets no marks.
fn marked(text: &str, mark: impl Fn(&str) -> String) -> String {
    match text.trim() {
        "" => String::new(),
        text => mark(text),
    }
}
