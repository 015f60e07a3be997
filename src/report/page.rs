//! The report's figures, worded and arranged for its web page.

use rayon::prelude::*;

use super::names;
use super::survey::Survey;
use super::text::ReportText;
use crate::error::Result;
use crate::metric::{Figure, Metric};
use crate::notes;
use crate::present::figure::{self, NONE};
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::present::{chart, legend, place};
use crate::render::explorer::{
    self, Explorer, ExplorerAxis, ExplorerMetric, Figures, ReportPage, Series, SeriesDifference,
    ShownFigure,
};
use crate::rule::heading;
use crate::study::compare::Pair;
use crate::study::sweep::Sweep;

/// With more rules than this, each is set only against the first.
const MOST_PAIRED: usize = 4;

/// The decimal places of a figure that a reader has asked about.
const IN_FULL: i32 = 4;

pub fn html(survey: &Survey, text: &ReportText) -> Result<Vec<u8>> {
    let page = ReportPage {
        title: &text.title,
        opening: &text.opening,
        picture: &text.picture,
        findings: &text.findings,
        explorer: Arrangement::of(survey).explorer()?,
        closing: [&text.method].into_iter().chain(&text.notices).collect(),
    };
    page.html().map(String::into_bytes)
}

struct Arrangement<'a> {
    survey: &'a Survey<'a>,
    lexicon: Lexicon<'a>,
    /// The axes that are neither rows nor columns.
    choices: Vec<usize>,
    /// The cells, in the order in which the page expects them.
    order: Vec<usize>,
}

impl<'a> Arrangement<'a> {
    fn of(survey: &'a Survey<'a>) -> Self {
        let cells = survey.brief.cells;
        let across = [survey.layout.rows, survey.layout.columns];
        let choices = (0..cells.axes.len()).filter(|axis| !across.contains(axis));
        let choices: Vec<usize> = choices.collect();
        Self {
            survey,
            lexicon: Lexicon::of_sweeps(&survey.sweeps),
            order: cells.across(&[&choices[..], &across].concat()),
            choices,
        }
    }

    fn explorer(&self) -> Result<Explorer> {
        let survey = self.survey;
        let rules = survey.sweeps.len();
        let bases = if rules <= MOST_PAIRED { 0..rules } else { 0..1 };
        let pairs = bases.flat_map(|base| (base + 1..rules).map(move |other| [base, other]));
        let pairs: Vec<[usize; 2]> = pairs.collect();
        explorer::has_room(self.order.len() * survey.compared.len() * (rules + pairs.len()))?;

        let of_rules = (0..rules).into_par_iter().map(|rule| self.series(rule));
        let of_pairs = pairs.par_iter().map(|&pair| self.change(pair));
        let (rules, changes) = rayon::join(|| of_rules.collect(), || of_pairs.collect());
        Ok(Explorer {
            rows: self.axis(survey.layout.rows),
            columns: self.axis(survey.layout.columns),
            choices: self.choices.iter().map(|&axis| self.axis(axis)).collect(),
            metrics: survey
                .compared
                .iter()
                .map(|metric| self.measure(metric))
                .collect(),
            rules,
            changes,
            trials: survey.brief.options.simulation.trials,
        })
    }

    fn axis(&self, axis: usize) -> ExplorerAxis {
        let axis = &self.survey.brief.cells.axes[axis];
        ExplorerAxis {
            key: axis.name.to_string(),
            title: place::title(axis, &self.lexicon),
            labels: place::labels(axis),
        }
    }

    fn measure(&self, metric: &Metric) -> ExplorerMetric {
        let words = MetricWords::of(metric, &self.lexicon);
        ExplorerMetric {
            key: metric.name().into(),
            title: words.title(),
            meaning: heading(&format!("{}.", words.meaning)),
            is_chance: metric.is_chance(),
        }
    }

    /// `shown` is given a cell, and the place of a metric.
    fn figures(&self, shown: impl Fn(usize, usize) -> ShownFigure) -> Figures {
        let metrics = 0..self.survey.compared.len();
        let places = self.order.iter();
        let places = places.flat_map(|&cell| metrics.clone().map(move |metric| (cell, metric)));
        places.map(|(cell, metric)| shown(cell, metric)).collect()
    }

    /// For each metric, the size that gets the strongest colour.
    fn tops(&self, value: impl Fn(usize, &Metric) -> Option<f64>) -> Vec<f64> {
        let top = |metric| {
            let values = self.order.iter().filter_map(|&cell| value(cell, metric));
            values.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max)
        };
        self.survey.compared.iter().map(top).collect()
    }

    fn series(&self, rule: usize) -> Series {
        let survey = self.survey;
        let sweep = &survey.sweeps[rule];
        // The rules share one scale, so that their colours can be compared.
        let tops = self.tops(|cell, metric| {
            let values = survey
                .sweeps
                .iter()
                .filter_map(|it| it.figure(cell, metric).value());
            match metric.is_chance() {
                true => Some(1.0),
                false => values.reduce(f64::max),
            }
        });
        Series {
            key: names::stems(survey.brief.rules).swap_remove(rule),
            label: self.lexicon.label(rule),
            title: heading(self.lexicon.name(rule)),
            notes: notes::of_sweep(sweep),
            figures: self.figures(|cell, place| {
                let metric = &survey.compared[place];
                shown(sweep.figure(cell, metric), metric, tops[place])
            }),
        }
    }

    fn change(&self, [base, other]: [usize; 2]) -> SeriesDifference {
        let survey = self.survey;
        let pair = Pair {
            base: survey.sweeps[base].clone(),
            other: survey.sweeps[other].clone(),
            tolerance: survey.brief.tolerance,
        };
        let tops = self.tops(|cell, metric| pair.difference(cell, metric));
        let stems = names::stems(survey.brief.rules);
        let [from, to] = [base, other].map(|rule| self.lexicon.name(rule));
        let series = Series {
            key: format!("{}~{}", stems[base], stems[other]),
            label: [base, other].map(|it| self.lexicon.label(it)).join(" to "),
            title: format!("The change from {from} to {to}"),
            notes: self.assumptions(&pair, [base, other]),
            figures: self
                .figures(|cell, place| gap(&pair, cell, &survey.compared[place], tops[place])),
        };
        SeriesDifference {
            base,
            other,
            series,
        }
    }

    /// The readings that are not common to both rules, since a gap may rest on any of them.
    fn assumptions(&self, pair: &Pair, rules: [usize; 2]) -> Vec<String> {
        let read = |sweep: &Sweep| legend::readings(&sweep.rule, &sweep.cells, true);
        let readings = pair.sweeps().map(read);
        let mut lines = Vec::new();
        for (side, rule) in rules.into_iter().enumerate() {
            let mut own = readings[side].clone();
            own.retain(|reading| !readings[1 - side].contains(reading));
            if !own.is_empty() {
                let name = self.lexicon.name(rule);
                lines.push(format!("Assumed for {name}: {}", own.join(" ")));
            }
        }
        lines.extend(pair.sweeps().map(notes::of_sweep).concat());
        lines
    }
}

fn shade(value: f64, top: f64) -> i8 {
    (value / top * 100.0).round() as i8
}

fn shown(figure: &Figure, metric: &Metric, top: f64) -> ShownFigure {
    let mut shown = ShownFigure {
        brief: figure::in_matrix(figure, metric),
        shade: shade(figure.value().unwrap_or_default(), top),
        ..ShownFigure::default()
    };
    if figure.exact.is_some() {
        shown.exact = figure::briefly(figure, metric, IN_FULL);
    }
    let is_foregone = figure.is_certain() || figure.is_impossible();
    if let Some(estimate) = figure.estimate.as_ref().filter(|_| !is_foregone) {
        shown.estimate = figure::with_unit(&figure::trials_alone(figure), metric, IN_FULL);
        shown.interval = figure::interval(estimate, metric.is_chance());
    }
    shown
}

fn gap(pair: &Pair, cell: usize, metric: &Metric, top: f64) -> ShownFigure {
    let Some(tile) = chart::gap(&pair.base, &pair.other, metric, cell) else {
        return ShownFigure {
            brief: NONE.into(),
            ..ShownFigure::default()
        };
    };
    let unit = if metric.is_chance() { " points" } else { "" };
    let mut shown = ShownFigure {
        shade: shade(tile.value, top * metric.scale()),
        ..ShownFigure::default()
    };
    match &tile.margin {
        None => shown.exact = figure::signed(tile.value, IN_FULL - 1) + unit,
        Some(margin) => shown.estimate = format!("{} {margin}{unit}", tile.label),
    }
    ShownFigure {
        brief: tile.label,
        ..shown
    }
}
