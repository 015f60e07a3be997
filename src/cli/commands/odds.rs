use crate::api::{Command, Question, odds};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::rule_files;
use crate::error::Result;
use crate::render::page::Setup;

/// One encounter, explained
#[derive(clap::Args)]
#[command(after_help = help(odds::FORMS, &[r#"odds d6 --level 3 --hd "2*" --count 10"#, r#"odds bx --level 3 --against "6 skeleton, 2 wraith""#]))]
pub struct OddsArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// Give exact fractions too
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

impl OddsArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather(&self.rules)?;
        let command = Command::Odds(odds::OddsQuestion {
            rules: self.rules,
            metric: self.metrics.metric,
            fractions: self.fractions,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
