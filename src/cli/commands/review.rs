use crate::api::{Command, Question, review};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::rule_files;
use crate::error::Result;
use crate::render::page::Setup;

/// What is odd in a rule's table: reversals, cliffs, dead levels, twin rows and slivers
#[derive(clap::Args)]
#[command(after_help = help(review::FORMS, &["review percentile"]))]
pub struct ReviewArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    rule: String,
    /// Exit with 1 if a higher level does worse, or a stronger creature is easier
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    metrics: MetricArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl ReviewArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather([&self.rule])?;
        let command = Command::Review(review::ReviewQuestion {
            rule: self.rule,
            metric: self.metrics.metric,
            check: self.check,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
