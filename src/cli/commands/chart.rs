use crate::api::chart::{self, Drawing};
use crate::api::{Command, Question};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::page::InkArgs;
use crate::cli::rule_files;
use crate::error::Result;

/// A heat map, curves or a difference map
#[derive(clap::Args)]
#[command(after_help = help(chart::FORMS, &["chart d6 d20 --kind difference --out gap.png"]))]
pub struct ChartArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    #[arg(long, default_value = "heat", ignore_case = true)]
    kind: Drawing,
    #[command(flatten)]
    metrics: MetricArgs,
    /// The axis that goes down a map, or that has a curve for each value
    #[arg(long, value_name = "AXIS")]
    rows: Option<String>,
    /// The axis that goes across [default: level]
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,
    /// Your own title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    inks: InkArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl ChartArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let setup = self.inks.setup()?;
        let mut files = rule_files::gather(&self.rules)?;
        let command = Command::Chart(chart::ChartQuestion {
            rules: self.rules,
            metric: self.metrics.metric,
            kind: self.kind,
            rows: self.rows,
            columns: self.columns,
            title: self.title,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output.answer(&Question { files, command }, setup)
    }
}
