//! A table as its reader sees it: headings over rows of entries.

use std::borrow::Cow;

use serde::Serialize;

use crate::render::align::Align;
use crate::text::printable;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tabular {
    pub caption: String,
    /// Names the columns of figures as a whole, such as `Level`. May be empty.
    pub spanner: String,
    pub header: Vec<String>,
    /// How many columns at the left hold labels. They repeat when a wide table is split.
    pub labels: usize,
    pub rows: Vec<Vec<Entry>>,
    /// For each row, what its figures rest on. Only CSV prints it, having no place for small print.
    #[serde(skip)]
    pub assumed: Vec<String>,
}

/// What stands at one row and column. A string makes a plain one.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub text: String,
    /// What a spreadsheet holds in place of the text: the figure before it was rounded, in the
    /// text's own unit, so 41.67 for both `42` and `42%`. `None` for `T` or `4+`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub number: Option<f64>,
    pub tone: Tone,
    /// How strongly to colour it: from 0 to 1 for a chance or an amount, and from -1 to 1 for a
    /// difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub share: Option<f64>,
    /// The index of the grid's cell that it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cell: Option<usize>,
}

/// What an entry means at the table, which decides how it is set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Tone {
    #[default]
    Plain,
    /// Turned with no roll: a book's `T`.
    Turns,
    /// Destroyed with no roll: a book's `D`.
    Destroys,
    /// No roll succeeds: a book's dash.
    Cannot,
    /// Picked out, for a reason that the text nearby gives.
    Marked,
}

impl Tone {
    pub(in crate::render) fn is_bold(self) -> bool {
        matches!(self, Self::Turns | Self::Destroys | Self::Marked)
    }
}

impl<S: Into<String>> From<S> for Entry {
    fn from(text: S) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}

impl Entry {
    /// A figure as it is shown, with the number behind it.
    pub fn figure(text: impl Into<String>, number: f64) -> Self {
        Self {
            number: Some(number),
            ..Self::from(text)
        }
    }
}

impl Tabular {
    /// Each row holds strings or entries.
    pub fn new(
        caption: impl Into<String>,
        header: &[impl ToString],
        labels: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Entry>>>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|row| row.into_iter().map(Into::into).collect());
        Self {
            caption: caption.into(),
            spanner: String::new(),
            header: header.iter().map(ToString::to_string).collect(),
            labels,
            rows: rows.collect(),
            assumed: Vec::new(),
        }
    }

    /// Some of its columns, in order.
    pub(in crate::render) fn with_columns(&self, columns: &[usize]) -> Self {
        let pick = |row: &Vec<Entry>| {
            let entry = |&column: &usize| row.get(column).cloned().unwrap_or_default();
            columns.iter().map(entry).collect()
        };
        Self {
            caption: self.caption.clone(),
            spanner: self.spanner.clone(),
            header: Vec::from_iter(columns.iter().map(|&column| self.header[column].clone())),
            labels: columns.partition_point(|&column| column < self.labels),
            rows: self.rows.iter().map(pick).collect(),
            assumed: self.assumed.clone(),
        }
    }

    pub(in crate::render) fn column(&self, index: usize) -> impl Iterator<Item = &Entry> {
        self.rows.iter().filter_map(move |row| row.get(index))
    }

    pub(in crate::render) fn headings(&self) -> Vec<Cow<'_, str>> {
        self.header.iter().map(|text| printable(text)).collect()
    }

    /// A row as it is shown: one printable text under each heading.
    pub(in crate::render) fn texts<'a>(&self, row: &'a [Entry]) -> Vec<Cow<'a, str>> {
        let text = |column| row.get(column).map_or("", |entry: &'a Entry| &entry.text);
        (0..self.header.len()).map(text).map(printable).collect()
    }

    pub(in crate::render) fn label_columns(&self) -> usize {
        self.labels.min(self.header.len())
    }

    pub(in crate::render) fn figure_columns(&self) -> usize {
        self.header.len() - self.label_columns()
    }

    pub(in crate::render) fn has_header(&self) -> bool {
        self.header.iter().any(|heading| !heading.is_empty())
    }

    pub(in crate::render) fn has_spanner(&self) -> bool {
        !self.spanner.is_empty() && self.figure_columns() > 0
    }

    /// Labels go to the left, and so do the bars of a histogram, which have no heading.
    pub(in crate::render) fn align(&self, column: usize, figures: Align) -> Align {
        if column < self.labels || self.header.get(column).is_none_or(String::is_empty) {
            Align::Left
        } else {
            figures
        }
    }
}

#[cfg(test)]
impl Tabular {
    /// A header and rows, with `;` between entries.
    pub(in crate::render) fn sample(labels: usize, lines: &[impl AsRef<str>]) -> Self {
        let header: Vec<&str> = lines[0].as_ref().split(';').collect();
        let rows = lines[1..].iter().map(|line| line.as_ref().split(';'));
        Self::new("", &header, labels, rows)
    }
}
