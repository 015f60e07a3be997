//! What the page's script reads. `figures.js` has the same types.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};

use super::escaped;
use crate::error::{Error, Result};
use crate::render::document::Block;
use crate::text::{printable, thousands};

/// A page with more could pass 150 MB, which is as much as a browser opens readily.
const MOST_FIGURES: usize = 5_000_000;

pub struct Explorer {
    pub rows: ExplorerAxis,
    pub columns: ExplorerAxis,
    /// Every further axis, such as HD. Each gets a control.
    pub choices: Vec<ExplorerAxis>,
    pub metrics: Vec<ExplorerMetric>,
    pub rules: Vec<Series>,
    pub changes: Vec<SeriesDifference>,
    pub trials: u64,
}

/// Each `key` is what the page's address says.
pub struct ExplorerAxis {
    pub key: String,
    pub title: String,
    pub labels: Vec<String>,
}

pub struct ExplorerMetric {
    pub key: String,
    pub title: String,
    pub meaning: String,
    pub is_chance: bool,
}

pub struct Series {
    pub key: String,
    /// For a control.
    pub label: String,
    pub title: String,
    /// What a reader of these figures must know.
    pub notes: Vec<String>,
    pub figures: Figures,
}

/// The differences between two of the rules.
pub struct SeriesDifference {
    pub base: usize,
    pub other: usize,
    pub series: Series,
}

/// One figure. A text is empty where there is no such thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShownFigure {
    /// For a table.
    pub brief: String,
    /// From -100 to 100.
    pub shade: i8,
    pub exact: String,
    pub estimate: String,
    pub interval: String,
}

/// Collected in the order: each of the choices, row, column, metric; the last varies fastest.
/// Most figures come up many times, and are kept once.
#[derive(Default)]
pub struct Figures {
    pub(super) distinct: IndexSet<ShownFigure, FxBuildHasher>,
    order: Vec<usize>,
}

impl FromIterator<ShownFigure> for Figures {
    fn from_iter<I: IntoIterator<Item = ShownFigure>>(all: I) -> Self {
        let mut figures = Self::default();
        for shown in all {
            let (place, _) = figures.distinct.insert_full(shown);
            figures.order.push(place);
        }
        figures
    }
}

/// Refuses a page of more figures than a browser could open.
pub fn has_room(figures: usize) -> Result<()> {
    if figures <= MOST_FIGURES {
        return Ok(());
    }
    let figures = thousands(figures);
    let limit = thousands(MOST_FIGURES);
    let cause = format!("the page would hold {figures} figures; the limit is {limit}");
    Err(Error::new(cause).help("ask for fewer cells, metrics or rules"))
}

impl Explorer {
    /// It is safe inside a `script` element. `blocks` are the rest of the page.
    pub(super) fn json<'a>(&self, blocks: impl Iterator<Item = &'a Block>) -> Result<String> {
        self.vet()?;
        let change = |change: &SeriesDifference| json!({ "base": change.base, "other": change.other, "series": change.series.json() });
        let data = json!({
            "rows": self.rows.json(),
            "columns": self.columns.json(),
            "choices": Vec::from_iter(self.choices.iter().map(ExplorerAxis::json)),
            "metrics": Vec::from_iter(self.metrics.iter().map(ExplorerMetric::json)),
            "rules": Vec::from_iter(self.rules.iter().map(Series::json)),
            "changes": Vec::from_iter(self.changes.iter().map(change)),
            "trials": thousands(self.trials),
            "escaped": escaped::texts(self, blocks),
        });
        Ok(data.to_string().replace('<', "\\u003c"))
    }

    pub(super) fn series(&self) -> impl Iterator<Item = &Series> {
        let changes = self.changes.iter().map(|change| &change.series);
        self.rules.iter().chain(changes)
    }

    /// A figure too many or too few would put every later one in the wrong cell.
    fn vet(&self) -> Result<()> {
        let axes = self.choices.iter().chain([&self.rows, &self.columns]);
        let each = self.metrics.len() * axes.map(|axis| axis.labels.len()).product::<usize>();
        match self
            .series()
            .all(|series| series.figures.order.len() == each)
        {
            true => Ok(()),
            false => Err(Error::new("the page's figures do not match its axes")),
        }
    }
}

impl ExplorerAxis {
    fn json(&self) -> Value {
        json!({ "key": self.key, "title": printable(&self.title), "labels": texts(&self.labels) })
    }
}

impl ExplorerMetric {
    fn json(&self) -> Value {
        json!({
            "key": self.key,
            "title": printable(&self.title),
            "meaning": printable(&self.meaning),
            "isChance": self.is_chance,
        })
    }
}

impl Series {
    fn json(&self) -> Value {
        let line = |shown: &ShownFigure| {
            let ShownFigure {
                brief,
                shade,
                exact,
                estimate,
                interval,
            } = shown;
            let line = format!("{brief}|{shade}|{exact}|{estimate}|{interval}");
            line.trim_end_matches('|').to_string()
        };
        json!({
            "key": self.key,
            "label": printable(&self.label),
            "title": printable(&self.title),
            "notes": texts(&self.notes),
            "distinct": Vec::from_iter(self.figures.distinct.iter().map(line)),
            "order": self.figures.order,
        })
    }
}

fn texts(texts: &[String]) -> Value {
    texts.iter().map(|text| printable(text)).collect()
}
