//! Prose and tables for people, described once and written in any format.

use super::chart::Chart;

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
