//! The charts of the rules' sweeps.

use std::slice::from_ref;

use crate::metric::Metric;
use crate::notes;
use crate::present::chart;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::render::chart::{Chart, Curve, Curves, Plot, Point};
use crate::render::document::Document;
use crate::render::explorer::ReportSection;
use crate::report::names;
use crate::report::section::{picture, section};
use crate::report::steps::Steps;
use crate::report::survey::Survey;
use crate::study::contrast::{Finding, most_important};
use crate::study::layout::{AxisChoice, Layout};
use crate::study::sweep::Sweep;

/// More pairs of bars than this are a thicket.
const MOST_STEPS: usize = 16;

/// The picture of the first pair's most important difference, or else of the first rule.
pub fn answer(survey: &Survey) -> Chart {
    let first = survey.contrasts.first();
    let lead = first.and_then(|contrast| most_important(&contrast.findings));
    let chart = lead.and_then(|lead| step_bars(lead).or_else(|| map_of_widest(lead)));
    chart.unwrap_or_else(|| success(survey, 0))
}

pub fn success(survey: &Survey, rule: usize) -> Chart {
    let sweep = from_ref(&survey.sweeps[rule]);
    chart::heat(sweep, &Metric::Success, &survey.layout)
}

/// `None` for a single rule.
pub fn side_by_side(survey: &Survey) -> Option<Chart> {
    let has_several = survey.sweeps.len() > 1;
    has_several.then(|| chart::heat(&survey.sweeps, &Metric::Success, &survey.layout))
}

/// `None` if there is nothing to draw.
pub fn more(survey: &Survey) -> Option<ReportSection> {
    let charts = [
        (names::BY_STEPS, step_curves(survey)),
        (names::CLEARED, survey.clearing.clone()),
    ];
    let mut document = Document::titled("More charts");
    for (name, chart) in charts {
        document
            .blocks
            .extend(chart.map(|chart| picture(name, chart)));
    }
    (!document.blocks.is_empty()).then(|| section("charts", document))
}

fn step_panel(sweeps: &[&Sweep], metric: &Metric, steps: &Steps) -> Curves {
    let lexicon = Lexicon::of_sweeps(sweeps.iter().copied());
    let curve = |(rule, sweep): (usize, &&Sweep)| {
        let point = |&(step, cell): &(i64, usize)| {
            let figure = sweep.figure(cell, metric);
            let point = chart::point(step as f64, figure, metric)?;
            let interval = point.interval.filter(|_| figure.exact.is_none());
            Some(Point { interval, ..point })
        };
        Curve {
            name: lexicon.label(rule),
            points: steps.cells.iter().filter_map(point).collect(),
        }
    };
    let tick = |&(step, _): &(i64, usize)| (step as f64, steps.label(step, ["", "+"]));
    Curves {
        title: String::new(),
        ticks: steps.cells.iter().map(tick).collect(),
        curves: sweeps.iter().enumerate().map(curve).collect(),
    }
}

fn step_chart(title: String, sweeps: &[&Sweep], plot: Plot) -> Chart {
    let words = Lexicon::of_sweeps(sweeps.iter().copied()).words;
    Chart {
        title,
        subtitle: String::new(),
        notes: sweeps.iter().copied().flat_map(notes::of_sweep).collect(),
        x_title: format!("How far the {} is above the {}", words.turn, words.level),
        y_title: "Chance (%)".into(),
        unit: "Chance (%)".into(),
        plot,
    }
}

fn step_bars(lead: &Finding) -> Option<Chart> {
    let sweeps = lead.pair.sweeps();
    let steps = Steps::of(&sweeps, &lead.metric)?;
    if !lead.metric.is_chance() || steps.cells.len() > MOST_STEPS {
        return None;
    }
    let lexicon = Lexicon::of_pair(&lead.pair);
    let title = MetricWords::of(&lead.metric, &lexicon).title();
    let plot = Plot::Bars {
        top: Some(100.0),
        panels: vec![step_panel(&sweeps, &lead.metric, &steps)],
    };
    let title = format!("{title} under {}", lexicon.all());
    Some(Chart {
        subtitle: "Easy rolls are at the left, and hard ones at the right".into(),
        ..step_chart(title, &sweeps, plot)
    })
}

/// For the rules that go by the step alone.
fn step_curves(survey: &Survey) -> Option<Chart> {
    let goes_by_steps = |sweep: &&Sweep| Steps::of(&[sweep], &Metric::Success).is_some();
    let sweeps: Vec<&Sweep> = survey.sweeps.iter().filter(goes_by_steps).collect();
    let mut panels = Vec::new();
    for metric in [Metric::Success, Metric::Destroy] {
        if let Some(steps) = Steps::of(&sweeps, &metric) {
            let lexicon = Lexicon::of_sweeps(sweeps.iter().copied());
            panels.push(Curves {
                title: MetricWords::of(&metric, &lexicon).title(),
                ..step_panel(&sweeps, &metric, &steps)
            });
        }
    }
    if panels.is_empty() {
        return None;
    }
    let names = Lexicon::of_sweeps(sweeps.iter().copied()).all();
    let plot = Plot::Curves {
        top: Some(100.0),
        panels,
    };
    let title = format!("The first attempt under {names}");
    Some(step_chart(title, &sweeps, plot))
}

/// The one map of the differences that has the widest in it.
fn map_of_widest(lead: &Finding) -> Option<Chart> {
    let cells = &lead.pair.base.cells;
    let mut layout = Layout::new(cells, &lead.changing, &AxisChoice::default()).ok()?;
    let widest = lead.widest()?.cell;
    layout.panels = vec![panel_of(&layout, widest)];
    let pair = lead.pair.sweeps().map(Clone::clone);
    Some(chart::difference(&pair, &lead.metric, &layout))
}

/// The panel that shows a cell.
pub fn panel_of(layout: &Layout, cell: usize) -> usize {
    let cells = &layout.cells;
    let further = layout.further.iter();
    further
        .map(|&axis| cells.along(axis, cell) * cells.stride(axis))
        .sum()
}
