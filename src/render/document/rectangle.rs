//! A document's main tables as the one rectangle that a spreadsheet holds.

use super::{Block, Document, Entry, Tabular};

pub struct RectangleRow {
    pub is_header: bool,
    /// How many of the entries are labels.
    pub labels: usize,
    pub entries: Vec<Entry>,
    pub assumed: String,
}

/// Lines of one length. Several tables are told apart by a first column that holds their captions.
pub fn lines(document: &Document) -> Vec<RectangleRow> {
    let tables = tables(document);
    let is_named = tables.len() > 1;
    let widths = tables.iter().map(|(_, table)| table.header.len());
    let width = widths.max().unwrap_or(0);
    let mut lines = Vec::new();
    let mut last_header = None;
    for (name, table) in tables {
        let mut add = |is_header, name: &str, mut entries: Vec<Entry>, assumed: &str| {
            entries.truncate(table.header.len());
            entries.resize(width, Entry::default());
            if is_named {
                entries.insert(0, name.into());
            }
            lines.push(RectangleRow {
                is_header,
                labels: table.labels + usize::from(is_named),
                entries,
                assumed: assumed.into(),
            });
        };
        if last_header.replace(&table.header) != Some(&table.header) {
            add(
                true,
                "table",
                table.header.iter().map(Entry::from).collect(),
                "",
            );
        }
        for (at, row) in table.rows.iter().enumerate() {
            let assumed = table.assumed.get(at).map_or("", String::as_str);
            add(false, name, row.clone(), assumed);
        }
    }
    lines
}

/// Every table with its caption, or failing that its sheet's title.
fn tables(document: &Document) -> Vec<(&str, &Tabular)> {
    let mut tables = Vec::new();
    for block in &document.blocks {
        match block {
            Block::Table(table) => tables.push((table.caption.as_str(), table)),
            Block::Sheet(sheet) => {
                for table in sheet.groups.iter().flatten() {
                    tables.push(match table.caption.as_str() {
                        "" => (&sheet.title, table),
                        caption => (caption, table),
                    });
                }
            }
            _ => {}
        }
    }
    tables.retain(|(_, table)| !table.header.is_empty());
    tables
}
