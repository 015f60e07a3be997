//! The report as one web page that works offline.

mod data;
mod pack;
#[cfg(test)]
mod tests;

use minijinja::{Environment, context};

use super::document::Document;
use super::document::html::{STYLE, fragment};
use crate::error::{Error, Result};
use crate::text::printable;

const SCRIPT: &str = concat!(
    include_str!("figures.js"),
    include_str!("wording.js"),
    include_str!("tables.js"),
    include_str!("explorer.js"),
);

/// Everything that the page shows.
pub struct Explorer<'a> {
    /// Shown first: the answer in plain words.
    pub finding: &'a Document,
    /// Shown after the tables to explore.
    pub details: &'a Document,
    /// The labels of the tables' rows, then of their columns.
    pub rows: Axis,
    pub columns: Axis,
    /// Every further axis, such as HD. Each gets a control.
    pub choices: Vec<Axis>,
    pub metrics: Vec<Measure>,
    pub rules: Vec<Series>,
    pub trials: u64,
}

pub struct Axis {
    pub title: String,
    pub labels: Vec<String>,
}

pub struct Measure {
    pub name: String,
    pub meaning: String,
    /// A probability from 0 to 1, not a mean.
    pub chance: bool,
}

pub struct Series {
    pub name: String,
    pub title: String,
    /// What a reader of this rule's figures must know.
    pub notes: Vec<String>,
    /// In the order: each of the choices, row, column, metric; the last varies fastest.
    pub figures: Vec<Shown>,
}

pub struct Shown {
    /// Exactly 0 only if impossible, and for a chance exactly 1 only if certain.
    pub exact: Option<f64>,
    /// The estimate, and the low and high ends of its 95% interval.
    pub simulated: Option<[f64; 3]>,
}

impl Explorer<'_> {
    pub fn html(&self) -> Result<String> {
        let page = context! {
            title => printable(&self.finding.title).into_owned(),
            data => data::json(self)?,
            finding => fragment(self.finding)?,
            details => fragment(self.details)?,
            style => [STYLE, include_str!("explorer.css")].concat(),
            script => SCRIPT,
        };
        // The name's ending turns on escaping.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), page)
            .map_err(|cause| Error::new(format!("cannot write the page: {cause}")))
    }
}
