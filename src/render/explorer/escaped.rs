//! Escapes the page's tables for a spreadsheet, so that its script need not know how.

use std::collections::BTreeMap;

use super::Explorer;
use crate::render::document::{Block, csv};
use crate::text::printable;

/// Each text that a spreadsheet would misread, as the page shows it and as it is copied.
pub fn texts<'a>(
    explorer: &Explorer,
    blocks: impl Iterator<Item = &'a Block>,
) -> Vec<(String, String)> {
    let mut texts: Vec<&String> = Vec::new();
    for axis in [&explorer.rows, &explorer.columns] {
        texts.push(&axis.title);
        texts.extend(&axis.labels);
    }
    for series in explorer.series() {
        texts.push(&series.title);
        texts.extend(&series.notes);
        texts.extend(series.figures.distinct.iter().map(|figure| &figure.brief));
    }
    for block in blocks {
        if let Block::Table(table) = block {
            texts.extend([&table.caption, &table.spanner]);
            texts.extend(&table.header);
            texts.extend(table.rows.iter().flatten().map(|entry| &entry.text));
        }
    }
    let pair = |text: &String| (printable(text).into_owned(), csv::as_written(text));
    let changed = texts
        .into_iter()
        .map(pair)
        .filter(|(shown, copied)| shown != copied);
    BTreeMap::from_iter(changed).into_iter().collect()
}
