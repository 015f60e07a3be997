//! What the page's script reads.

use plotters::style::RGBColor;
use serde_json::{Value, json};

use super::{Axis, Explorer, Measure, Series, pack};
use crate::error::{Error, Result};
use crate::render::colour::{DIVERGING, RISING};
use crate::text::{printable, thousands};

/// About 140 MB of page, which is as much as a browser opens readily.
const MOST_FIGURES: usize = 5_000_000;

/// JSON that is safe inside a `script` element.
pub fn json(explorer: &Explorer) -> Result<String> {
    check(explorer)?;
    let colours = |stops: [RGBColor; 7]| stops.map(|RGBColor(red, green, blue)| [red, green, blue]);
    let data = json!({
        "rows": axis(&explorer.rows),
        "columns": axis(&explorer.columns),
        "choices": Vec::from_iter(explorer.choices.iter().map(axis)),
        "metrics": Vec::from_iter(explorer.metrics.iter().map(measure)),
        "rules": Vec::from_iter(explorer.rules.iter().map(|rule| series(rule, &explorer.metrics))),
        "trials": thousands(explorer.trials),
        "rising": colours(RISING),
        "diverging": colours(DIVERGING),
    });
    Ok(data.to_string().replace('<', "\\u003c"))
}

/// A figure too many or too few would put every later one in the wrong cell.
fn check(explorer: &Explorer) -> Result<()> {
    let axes = explorer
        .choices
        .iter()
        .chain([&explorer.rows, &explorer.columns]);
    let lengths = axes.map(|axis| axis.labels.len());
    let each = lengths.fold(explorer.metrics.len(), usize::saturating_mul);
    match each.saturating_mul(explorer.rules.len()) {
        0 => Err(Error::new("the page has no figures to show")),
        all if all > MOST_FIGURES => {
            let (all, limit) = (thousands(all), thousands(MOST_FIGURES));
            let cause = format!("the page would hold {all} figures; the limit is {limit}");
            Err(Error::new(cause).help("ask for fewer cells, metrics or rules"))
        }
        _ if explorer.rules.iter().any(|rule| rule.figures.len() != each) => {
            Err(Error::new("the page's figures do not match its axes"))
        }
        _ => Ok(()),
    }
}

fn axis(axis: &Axis) -> Value {
    json!({ "title": printable(&axis.title), "labels": texts(&axis.labels) })
}

fn measure(measure: &Measure) -> Value {
    json!({
        "name": printable(&measure.name),
        "meaning": printable(&measure.meaning),
        "chance": measure.chance,
    })
}

fn series(rule: &Series, metrics: &[Measure]) -> Value {
    let mut figures = String::new();
    for (shown, metric) in rule.figures.iter().zip(metrics.iter().cycle()) {
        pack::figure(&mut figures, shown, metric.chance);
    }
    json!({
        "name": printable(&rule.name),
        "title": printable(&rule.title),
        "notes": texts(&rule.notes),
        "figures": figures,
    })
}

fn texts(texts: &[String]) -> Value {
    texts.iter().map(|text| printable(text)).collect()
}
