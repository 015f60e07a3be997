use crate::api::{Command, Question, compare};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::rule_files;
use crate::error::Result;
use crate::render::page::Setup;

/// Where and by how much rules differ, with a verdict
#[derive(clap::Args)]
#[command(after_help = help(compare::FORMS, &["compare d20 d6 --hd 1 --turn 3..16"]))]
pub struct CompareArgs {
    /// The rule to compare the others with
    base: String,
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<String>,
    /// The widest gap that counts as equivalent, in percentage points [default: 5]
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// Exit with 1 unless every verdict is identical or equivalent
    #[arg(long)]
    check: bool,
    /// Give the signed gap for each value of this axis, such as level
    #[arg(long, value_name = "AXIS")]
    by: Option<String>,
    #[command(flatten)]
    metrics: MetricArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl CompareArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let rules = [vec![self.base], self.others].concat();
        let mut files = rule_files::gather(&rules)?;
        let command = Command::Compare(compare::CompareQuestion {
            rules,
            metric: self.metrics.metric,
            tolerance: self.tolerance,
            check: self.check,
            by: self.by,
            worth: false,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
