use crate::api::{Context, sweep};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::{rule_files, terminal};
use crate::error::Result;
use crate::render::page::Setup;
use crate::render::printer::Content;

/// Every cell of a grid, as long CSV or JSON
#[derive(clap::Args)]
#[command(after_help = help(sweep::FORMS, &["sweep d6 d20 --level 1..5 --hd 2 --out odds.csv"]))]
pub struct SweepArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// Add a column of exact fractions
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    metrics: MetricArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl SweepArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather(&self.rules)?;
        let question = sweep::SweepQuestion {
            rules: self.rules,
            metric: self.metrics.metric,
            fractions: self.fractions,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        };
        let output = self.output.open(sweep::FORMS, Setup::default())?;
        terminal::watch(|shell| {
            let rows = question.streamed(Context {
                files: &files,
                shell,
            })?;
            output.print(Content::Records(rows))
        })?;
        Ok(Status::Done)
    }
}
