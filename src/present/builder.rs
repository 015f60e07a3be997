//! Tables that are built a column at a time, so that each heading stands beside what fills it.

use super::lexicon::Lexicon;
use super::place;
use crate::render::document::{Block, Document, Entry, Tabular};
use crate::study::cells::Cells;

/// It has a row for each item.
pub struct TableBuilder<'a, T> {
    items: &'a [T],
    table: Tabular,
}

impl<'a, T> TableBuilder<'a, T> {
    pub fn new(items: &'a [T]) -> Self {
        let table = Tabular {
            rows: vec![Vec::new(); items.len()],
            ..Tabular::default()
        };
        Self { items, table }
    }

    /// A column of words. These come before any figures.
    pub fn labels(&mut self, heading: &str, text: impl Fn(&'a T) -> String) {
        self.table.labels += 1;
        self.figures(heading, text);
    }

    /// A column of labels for each of some axes, which says where an item's cell is.
    pub fn places(
        &mut self,
        cells: &Cells,
        axes: &[usize],
        lexicon: &Lexicon,
        cell: fn(&T) -> usize,
    ) {
        for &axis in axes {
            let values = &cells.axes[axis];
            let label = |item| place::label(values, cells.along(axis, cell(item)));
            self.labels(&place::title(values, lexicon), label);
        }
    }

    pub fn figures<E: Into<Entry>>(&mut self, heading: &str, entry: impl Fn(&'a T) -> E) {
        self.table.header.push(heading.into());
        for (row, item) in self.table.rows.iter_mut().zip(self.items) {
            row.push(entry(item).into());
        }
    }

    /// A column that is left out unless some item has a figure for it.
    pub fn optional(&mut self, heading: &str, blank: &str, text: impl Fn(&'a T) -> Option<String>) {
        if self.items.iter().any(|item| text(item).is_some()) {
            self.figures(heading, |item| text(item).unwrap_or(blank.into()));
        }
    }

    /// The bars of a histogram.
    pub fn bars(&mut self, height: impl Fn(&'a T) -> Option<f64>) {
        let tallest = self.items.iter().filter_map(&height).fold(0.0, f64::max);
        self.figures("", |item| bar(height(item).unwrap_or_default() / tallest));
    }

    pub fn captioned(self, caption: &str) -> Tabular {
        let caption = caption.into();
        Tabular {
            caption,
            ..self.table
        }
    }

    /// A table with no rows is left out.
    pub fn add_to(self, document: &mut Document, caption: &str) {
        if !self.items.is_empty() {
            document.blocks.push(Block::Table(self.captioned(caption)));
        }
    }
}

fn bar(share: f64) -> Entry {
    const WIDTH: f64 = 24.0;
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * WIDTH * 8.0).round() as usize;
    Entry {
        share: Some(share),
        ..Entry::from("█".repeat(eighths / 8) + EIGHTHS[eighths % 8])
    }
}
