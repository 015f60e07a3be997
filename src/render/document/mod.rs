//! Prose and tables for people, described once and written in any format.

pub mod bbcode;
pub mod csv;
mod discord;
mod from_markdown;
mod homebrewery;
pub mod html;
pub mod markdown;
mod markup;
mod monospace;
mod rectangle;
mod rich;
mod tabular;
pub mod terminal;
mod typed;
pub mod workbook;

use serde::Serialize;

use super::align::Align;
use super::chart::Chart;
pub use from_markdown::from_markdown;
pub use rich::{List, Rich, StyledText};
pub use tabular::{Entry, Tabular, Tone};

/// Every string in a document is plain text, and stays text in every format.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "block", content = "content", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(Rich),
    List(List),
    Table(Tabular),
    /// `file` is where a format that cannot hold the picture finds it.
    #[serde(skip)]
    Chart {
        file: String,
        chart: Chart,
    },
    Sheet(Sheet),
}

/// A page for a rulebook. Its parts come in this order, and an empty one is left out.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub title: String,
    pub subtitle: String,
    /// The rule, in words.
    pub text: Vec<Block>,
    /// The main tables. Those of one group stand side by side where they fit.
    pub groups: Vec<Vec<Tabular>>,
    /// Whether the tables of a group are the parts of one narrow list, with the same columns.
    #[serde(skip)]
    pub is_list: bool,
    /// Terms and their meanings.
    pub legend: Vec<(String, String)>,
    /// How many of the legend's first lines say how to read a cell.
    pub key_lines: usize,
    /// The rule's own small tables, which stand side by side where they fit.
    pub side_tables: Vec<Tabular>,
    /// A worked example, which is set off from the rest. It brings its own heading, if any.
    pub example: Vec<Block>,
    pub footer: Vec<String>,
    /// Whether it would rather lose its example than take a second page.
    #[serde(skip)]
    pub is_handout: bool,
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

    pub fn paragraph(&mut self, text: impl Into<Rich>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn list(&mut self, items: Vec<impl Into<Rich>>) {
        if !items.is_empty() {
            self.blocks.push(Block::List(List::bulleted(items)));
        }
    }

    /// `labels` is the number of columns of words at the left.
    pub fn table<S: ToString>(
        &mut self,
        caption: impl Into<String>,
        header: &[S],
        labels: usize,
        rows: Vec<Vec<String>>,
    ) {
        let table = Tabular::new(caption, header, labels, rows);
        self.blocks.push(Block::Table(table));
    }

    /// What a browser's tab or a PDF viewer calls it: the first title that it has.
    pub(super) fn name(&self) -> &str {
        let titles = self.blocks.iter().filter_map(|block| match block {
            Block::Heading(title) | Block::Sheet(Sheet { title, .. }) => Some(title),
            _ => None,
        });
        std::iter::once(&self.title)
            .chain(titles)
            .find(|title| !title.is_empty())
            .map_or("Turning undead", String::as_str)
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
