//! The main job: rules swept by both engines and compared, as a folder of files.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice, tolerance};
use super::grid::{GridChoice, settle};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::report::{Brief, Report};
use crate::study::grid::Foes;
use crate::study::options::Engine;

pub const FORMS: &[Form] = &[Form::Prose];

const USUAL_RULES: [&str; 3] = ["d6", "d20", "percentile"];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportQuestion {
    /// The others are compared with the first
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", default_values = USUAL_RULES))]
    pub rules: Vec<String>,
    /// The widest gap that counts as equivalent, in percentage points [default: 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "POINTS"))]
    pub tolerance: Option<f64>,
    /// Add a column of exact fractions to each rule's table
    #[cfg_attr(feature = "cli", arg(long))]
    pub fractions: bool,
    /// The command that would make it again.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub made_with: String,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct ReportAnswer {
    pub report: Report,
}

impl ReportQuestion {
    pub fn ask(&self, context: &Context) -> Result<ReportAnswer> {
        self.ask_if(context, &|_| Ok(()))
    }

    /// Before any long work, `may_write` is shown the name of every file that may come of it.
    pub fn ask_if(
        &self,
        context: &Context,
        may_write: &dyn Fn(&[String]) -> Result<()>,
    ) -> Result<ReportAnswer> {
        let rules = context.rules(&self.rules)?;
        let tolerance = tolerance(self.tolerance)?;
        let options = self.engine.options(Some(Engine::Both))?;
        let options = self
            .metric
            .over(options, &rules)?
            .with_fractions(self.fractions)?;
        let grid = self.grid.grid(&rules, context)?;
        if matches!(grid.foes, Foes::Group(_)) {
            return Err(Error::new("a report takes no mixed group").help(phrase![
                "use `odds`, `sweep` or `compare` with ",
                control("against")
            ]));
        }
        let cells = settle(&grid, &rules, context)?;
        let brief = Brief {
            rules: &rules,
            grid: &grid,
            cells: &cells,
            options: &options,
            has_chosen_metrics: self.metric.is_given(),
            has_classic_bestiary: matches!(grid.foes, Foes::Bestiary(_))
                && self.grid.creatures.path().is_none(),
            tolerance,
            command: self.made_with.clone(),
        };
        may_write(&brief.file_names())?;
        let report = brief.report(context.start(rules.len() * cells.len(), &options))?;
        context.warn_of_disagreement(&report.check);
        Ok(ReportAnswer { report })
    }
}

impl Reply for ReportAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        Content::Document(self.report.summary.clone())
    }

    fn notes(&self) -> Vec<String> {
        self.report.notes.clone()
    }

    fn passes(&self) -> bool {
        self.report.check.disagreements.is_empty()
    }
}
