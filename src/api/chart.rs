//! A heat map, curves or a difference map.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice};
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::present::chart;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::study::compare::{all_meet_turn_numbers, comparable};
use crate::study::layout::{AxisChoice, Layout};
use crate::study::sweep::{Sweep, changing};

pub const FORMS: &[Form] = &[Form::Chart];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChartQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    #[cfg_attr(feature = "cli", arg(long, default_value = "heat"))]
    pub kind: Drawing,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    /// The axis that goes down a map, or that has a curve for each value
    #[cfg_attr(feature = "cli", arg(long, value_name = "AXIS"))]
    pub rows: Option<String>,
    /// The axis that goes across [default: level]
    #[cfg_attr(feature = "cli", arg(long, value_name = "AXIS"))]
    pub columns: Option<String>,
    /// Your own title
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub title: Option<String>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Drawing {
    /// A labelled heat map for each rule
    #[default]
    #[cfg_attr(feature = "cli", value(aliases = ["heatmap", "heat-map"]))]
    Heat,
    /// A curve for each row, or for each rule
    #[cfg_attr(feature = "cli", value(alias = "curve"))]
    Curves,
    /// Each other rule minus the first
    #[cfg_attr(feature = "cli", value(alias = "diff"))]
    Difference,
}

pub struct ChartAnswer {
    pub sweeps: Vec<Sweep>,
    pub metric: Metric,
    pub layout: Layout,
    /// Whether the figures change from one row to the next.
    rows_differ: bool,
    drawing: Drawing,
    title: Option<String>,
}

impl ChartQuestion {
    pub fn ask(&self, context: &Context) -> Result<ChartAnswer> {
        let rules = context.rules(&self.rules)?;
        let options = self.engine.options(None)?.metrics(["success"]);
        let options = self.metric.over(options, &rules)?;
        let [metric] = &options.metrics[..] else {
            return Err(Error::new("a chart shows one metric"));
        };
        comparable(&rules, &options.metrics)?;
        if self.kind == Drawing::Difference && rules.len() < 2 {
            return Err(Error::new("a difference map needs two rules"));
        }
        let cells = self.grid.cells(&rules, context)?;
        if self.kind == Drawing::Difference {
            all_meet_turn_numbers(&rules, &cells)?;
        }
        let mut axis_choice = AxisChoice {
            rows: self.rows.clone(),
            columns: self.columns.clone(),
        };
        axis_choice.axes(&cells)?;

        let progress = context.start(rules.len() * cells.len(), &options);
        let sweeps = Sweep::of_each(&rules, &cells, &options, progress)?;
        let changing = changing(&sweeps, &options.metrics, &options, progress)?;
        if self.kind == Drawing::Curves {
            axis_choice = axis_choice.along(&cells, &changing);
        }
        let layout = Layout::new(&cells, &changing, &axis_choice)?;
        Ok(ChartAnswer {
            sweeps,
            metric: metric.clone(),
            rows_differ: changing.contains(&layout.rows),
            layout,
            drawing: self.kind,
            title: self.title.clone(),
        })
    }
}

impl Reply for ChartAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        let Self {
            sweeps,
            metric,
            layout,
            ..
        } = self;
        let mut chart = match self.drawing {
            Drawing::Heat => chart::heat(sweeps, metric, layout),
            Drawing::Curves => chart::curves(sweeps, metric, layout, self.rows_differ),
            Drawing::Difference => chart::difference(sweeps, metric, layout),
        };
        chart.title = self.title.clone().unwrap_or(chart.title);
        Content::Chart(chart)
    }

    fn notes(&self) -> Vec<String> {
        self.sweeps.iter().flat_map(notes::of_sweep).collect()
    }
}
