//! What the page's script reads. `figures.js` has the same types.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::escaped;
use crate::error::{Error, Result};
use crate::render::document::Block;
use crate::text::{printable, thousands};

/// A page with more could pass 150 MB, which is as much as a browser opens readily.
const MOST_FIGURES: usize = 5_000_000;

#[derive(Serialize)]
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
#[derive(Serialize)]
pub struct ExplorerAxis {
    pub key: String,
    pub title: String,
    pub labels: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExplorerMetric {
    pub key: String,
    pub title: String,
    pub meaning: String,
    pub is_chance: bool,
}

#[derive(Serialize)]
pub struct Series {
    pub key: String,
    /// For a control.
    pub label: String,
    pub title: String,
    /// What a reader of these figures must know.
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// The differences between two of the rules.
#[derive(Serialize)]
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
#[derive(Default, Serialize)]
pub struct Figures {
    #[serde(serialize_with = "as_lines")]
    pub(super) distinct: Distinct,
    order: Vec<usize>,
}

type Distinct = IndexSet<ShownFigure, FxBuildHasher>;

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
        let mut data = json!(self);
        data["trials"] = thousands(self.trials).into();
        data["escaped"] = json!(escaped::texts(self, blocks));
        make_printable(&mut data);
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
        if self.series().any(|one| one.figures.order.len() != each) {
            return Err(Error::new("the page's figures do not match its axes"));
        }
        Ok(())
    }
}

fn as_lines<S: Serializer>(figures: &Distinct, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(figures.iter().map(|shown| {
        let shade = shown.shade.to_string();
        let parts: [&str; 5] = [
            &shown.brief,
            &shade,
            &shown.exact,
            &shown.estimate,
            &shown.interval,
        ];
        parts.join("|").trim_end_matches('|').to_string()
    }))
}

fn make_printable(value: &mut Value) {
    match value {
        Value::String(text) => *text = printable(text).into(),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(fields) => fields.values_mut().for_each(make_printable),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
