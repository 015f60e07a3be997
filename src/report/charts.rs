//! The charts of the rules' sweeps.

use std::collections::BTreeMap;
use std::slice::from_ref;

use super::{Work, picture};
use crate::error::Result;
use crate::metric::Metric;
use crate::notes;
use crate::present::chart;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::render::chart::{Chart, Curve, Curves, Plot};
use crate::render::document::Document;
use crate::study::axis::AxisName;
use crate::study::layout::Layout;
use crate::study::sweep::{Sweep, changing};
use crate::text::{capital, listed};

pub const SIDE_BY_SIDE: &str = "side-by-side";
const BY_STEPS: &str = "turn-minus-level";
const CLEARED: &str = "cleared-by-hd";

pub fn names(stems: &[String]) -> Vec<String> {
    let maps = stems.iter().map(|stem| format!("success-{stem}"));
    let differences = stems[1..].iter().map(|stem| format!("difference-{stem}"));
    maps.chain(differences)
        .chain([SIDE_BY_SIDE, BY_STEPS, CLEARED].map(String::from))
        .collect()
}

pub fn add(document: &mut Document, work: &Work) -> Result<()> {
    let sweeps = work.sweeps;
    let success = &Metric::Success;
    let maps = sweeps
        .iter()
        .map(|sweep| chart::heat(from_ref(sweep), success, &work.layout));
    let differences = work
        .pairs
        .iter()
        .map(|pair| chart::difference(from_ref(pair), success, &work.layout));
    let together = (sweeps.len() > 1).then(|| chart::heat(sweeps, success, &work.layout));
    let charts =
        maps.chain(differences)
            .map(Some)
            .chain([together, by_steps(work), cleared(work)?]);
    document.heading("Charts");
    let named = names(&work.brief.stems()).into_iter().zip(charts);
    document
        .blocks
        .extend(named.filter_map(|(name, chart)| Some(picture(&name, chart?))));
    Ok(())
}

/// A cell for each value of the Turn number minus the level, over the stretch where it matters.
pub struct Steps {
    pub cells: Vec<(i64, usize)>,
    /// Whether the grid has more beyond each end, all alike.
    pub has_lower: bool,
    pub has_higher: bool,
}

/// `None` unless that difference alone settles the metric, under all these rules.
pub fn steps(work: &Work, sweeps: &[Sweep], metric: &Metric) -> Option<Steps> {
    let cells = work.brief.cells;
    let same = |a: usize, b: usize| {
        sweeps
            .iter()
            .all(|sweep| sweep.figure(a, metric).equals(sweep.figure(b, metric)))
    };
    let mut steps = BTreeMap::new();
    for cell in 0..cells.len() {
        let turn = sweeps
            .first()?
            .at(cell)
            .turn
            .filter(|turn| turn.is_integer())?;
        let first = *steps
            .entry(turn.to_integer() - cells.situation(cell).0.level)
            .or_insert(cell);
        let same_turn = sweeps.iter().all(|sweep| sweep.at(cell).turn == Some(turn));
        (same_turn && same(first, cell)).then_some(())?;
    }
    let steps: Vec<(i64, usize)> = steps.into_iter().collect();
    let changes = |pair: &[(i64, usize)]| !same(pair[0].1, pair[1].1);
    let (first, last) = (
        steps.windows(2).position(changes)?,
        steps.windows(2).rposition(changes)? + 1,
    );
    Some(Steps {
        cells: steps[first..=last].into(),
        has_lower: first > 0,
        has_higher: last + 1 < steps.len(),
    })
}

fn by_steps(work: &Work) -> Option<Chart> {
    let metrics = [Metric::Success, Metric::Destroy];
    let fits = |sweep: &&Sweep| steps(work, from_ref(sweep), &Metric::Success).is_some();
    let sweeps: Vec<Sweep> = work.sweeps.iter().filter(fits).cloned().collect();
    let panels = metrics.iter().filter_map(|metric| {
        let steps = steps(work, &sweeps, metric)?.cells;
        let curve = |sweep: &Sweep| {
            let points = steps.iter().filter_map(|&(step, cell)| {
                chart::point(step as f64, sweep.figure(cell, metric), metric)
            });
            Curve {
                name: sweep.rule.name.clone(),
                points: points.collect(),
            }
        };
        let ticks = steps
            .iter()
            .map(|(step, _)| (*step as f64, step.to_string().replace('-', "−")))
            .collect();
        Some(Curves {
            title: MetricWords::of(metric, &Lexicon::of_sweeps(&sweeps)).title(),
            ticks,
            curves: sweeps.iter().map(curve).collect(),
        })
    });
    let panels: Vec<Curves> = panels.collect();
    (!panels.is_empty()).then(|| Chart {
        title: format!(
            "The first attempt, by Turn number minus level: {}",
            listed(sweeps.iter().map(|it| &it.rule.name))
        ),
        subtitle: chart::method(&sweeps, &Metric::Success, true).unwrap_or_default(),
        notes: sweeps.iter().flat_map(notes::of_sweep).collect(),
        x_title: "Turn number − level".into(),
        y_title: "Chance (%)".into(),
        unit: "Chance (%)".into(),
        plot: Plot::Curves {
            top: Some(100.0),
            panels,
        },
    })
}

/// At a middling level, for the first few Turn numbers at which the first rule's roll matters.
fn cleared(work: &Work) -> Result<Option<Chart>> {
    const PANELS: usize = 4;
    let (cells, sweeps, metric) = (work.brief.cells, work.sweeps, Metric::Cleared);
    let (Some(level), Some(columns)) = (
        cells.axis(&AxisName::Level),
        cells
            .axis(&AxisName::Hd)
            .or(cells.axis(&AxisName::Creature)),
    ) else {
        return Ok(None);
    };
    if cells.axes[columns].len() == 1 {
        return Ok(None);
    }
    let changing = changing(sweeps, from_ref(&metric), &work.options, work.progress)?;
    let further: Vec<usize> = (0..cells.axes.len())
        .filter(|axis| *axis == level || (*axis != columns && changing.contains(axis)))
        .collect();
    let middle = (cells.axes[level].len() - 1) / 2;
    let mut panels: Vec<usize> = cells
        .across(&further)
        .into_iter()
        .filter(|&cell| cells.along(level, cell) == middle)
        .collect();
    let is_contested = |cell: &usize| {
        let success = sweeps[0].figure(*cell, &Metric::Success);
        success.is_possible() && success.value() < Some(1.0)
    };
    if panels.iter().any(is_contested) {
        panels.retain(is_contested);
    }
    panels.truncate(PANELS);
    let mut chart = chart::curves(
        sweeps,
        &metric,
        &Layout {
            cells: cells.clone(),
            rows: level,
            columns,
            further,
            panels,
        },
        false,
    );
    chart.title = capital(&format!(
        "{}, by {}",
        chart.title,
        cells.axes[columns].title()
    ));
    Ok(Some(chart))
}
