use crate::api::{Command, Question, spread};
use crate::cli::engine::EngineArgs;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::rule_files;
use crate::error::Result;
use crate::render::page::Setup;

/// How often none, how often all: the whole distribution, with rules side by side
#[derive(clap::Args)]
#[command(after_help = help(spread::FORMS, &["spread d6 d20 --level 3 --hd 2", "spread d6 --of attempts --level 3 --hd 2 --out attempts.svg"]))]
pub struct SpreadArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// What to count: removed, destroyed, affected, attempts, or one of the rule's own results [default: removed]
    #[arg(long, value_name = "NAME")]
    of: Option<String>,
    /// Give exact fractions too
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl SpreadArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather(&self.rules)?;
        let command = Command::Spread(spread::SpreadQuestion {
            rules: self.rules,
            of: self.of,
            fractions: self.fractions,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
