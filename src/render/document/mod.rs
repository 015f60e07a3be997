//! Prose and tables for people, described once and written in any format.

pub mod bbcode;
pub mod csv;
pub(super) mod fit;
mod grid;
pub mod html;
pub mod markdown;
mod markup;
pub mod terminal;

use std::borrow::Cow;

use super::chart::Chart;
use crate::text::printable;

/// Every string in a document is plain text, and stays text in every format.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Table(Table),
    /// `file` is where a format that cannot hold the picture finds it.
    Chart {
        file: String,
        chart: Chart,
    },
    Sheet(Sheet),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub caption: String,
    /// Names the columns of figures as a whole, such as `Level`. May be empty.
    pub spanner: String,
    pub header: Vec<String>,
    /// How many columns at the left hold labels. They repeat when a wide table is split.
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
}

/// A page for a rulebook.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub title: String,
    pub subtitle: String,
    /// The tables of each group stand side by side where they fit.
    pub groups: Vec<Vec<Table>>,
    /// Terms and their meanings.
    pub legend: Vec<(String, String)>,
    pub footer: Vec<String>,
}

impl Table {
    /// A row as it is shown: one printable cell under each heading.
    pub(super) fn cells<'a>(&self, row: &'a [String]) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.header.len()).map(|at| printable(row.get(at).map_or("", String::as_str)))
    }

    pub(super) fn label_columns(&self) -> usize {
        self.labels.min(self.header.len())
    }

    pub(super) fn figure_columns(&self) -> usize {
        self.header.len() - self.label_columns()
    }

    pub(super) fn has_header(&self) -> bool {
        self.header.iter().any(|heading| !heading.is_empty())
    }

    pub(super) fn has_spanner(&self) -> bool {
        !self.spanner.is_empty() && self.figure_columns() > 0
    }

    /// Labels go to the left, and so do the bars of a histogram, which have no heading.
    pub(super) fn align(&self, column: usize, figures: Align) -> Align {
        if column < self.labels || self.header.get(column).is_none_or(String::is_empty) {
            Align::Left
        } else {
            figures
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How much of the spare room goes before the text.
    pub(super) fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Document {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: Vec::new(),
        }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn list(&mut self, items: Vec<String>) {
        self.blocks
            .extend((!items.is_empty()).then_some(Block::List(items)));
    }

    /// `labels` is the number of columns of words at the left.
    pub fn table<S: ToString>(
        &mut self,
        caption: impl Into<String>,
        header: &[S],
        labels: usize,
        rows: Vec<Vec<String>>,
    ) {
        let (caption, header) = (caption.into(), header.iter().map(S::to_string).collect());
        self.blocks.push(Block::Table(Table {
            caption,
            spanner: String::new(),
            header,
            labels,
            rows,
        }));
    }

    /// What a browser's tab or a PDF viewer calls it: the first title that it has.
    pub(super) fn name(&self) -> &str {
        let titles = self.blocks.iter().filter_map(|block| match block {
            Block::Heading(title) | Block::Sheet(Sheet { title, .. }) => Some(title),
            _ => None,
        });
        let mut titles = std::iter::once(&self.title).chain(titles);
        titles
            .find(|title| !title.is_empty())
            .map_or("Turning undead", String::as_str)
    }
}

#[cfg(test)]
impl Table {
    /// A header and rows, with `;` between cells.
    pub(super) fn sample(labels: usize, lines: &[impl AsRef<str>]) -> Self {
        let cells = |line: &str| line.split(';').map(String::from).collect();
        let mut rows: Vec<Vec<String>> = lines.iter().map(|line| cells(line.as_ref())).collect();
        Self {
            header: rows.remove(0),
            labels,
            rows,
            ..Self::default()
        }
    }
}

#[cfg(test)]
impl Document {
    pub(super) fn sample(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self {
            title: String::new(),
            blocks: blocks.into_iter().collect(),
        }
    }
}
