use crate::api::{Command, Question, rank};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::page::PageArgs;
use crate::cli::{assignment, rule_files};
use crate::error::Result;

/// Any number of rules in order of strength, and what each is worth in levels
#[derive(clap::Args)]
#[command(after_help = help(rank::FORMS, &["rank d6 d20 d6:bonus=1", "rank percentile --vary group=3,5,10 --level 1..3 --hd 1 --count 30", "rank d6"]))]
pub struct RankArgs {
    /// The first is the baseline. One alone is set against a step of each of its inputs
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// Try each of these values of an input, alone
    #[arg(long, value_name = "NAME=VALUES", value_parser = assignment)]
    vary: Vec<(String, String)>,
    #[command(flatten)]
    metrics: MetricArgs,
    /// Your own title
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    title: Option<String>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl RankArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        rank::few_enough_rules(self.rules.len() as u128)?;
        let setup = self.page.setup()?;
        let mut files = rule_files::gather_despite_mistakes(&self.rules)?;
        let command = Command::Rank(rank::RankQuestion {
            rules: self.rules,
            vary: self.vary,
            metric: self.metrics.metric,
            title: self.title,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output.answer(&Question { files, command }, setup)
    }
}
