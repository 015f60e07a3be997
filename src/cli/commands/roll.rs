use crate::api::{Command, Question, roll};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::rule_files;
use crate::error::Result;
use crate::render::page::Setup;

/// Play one encounter round by round, from a seed or from your own dice
#[derive(clap::Args)]
#[command(after_help = help(roll::FORMS, &[r#"roll d6 --level 3 --hd "2*" --dice 4,10,6,8,2"#]))]
pub struct RollArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    rule: String,
    /// The total of each roll, with nothing added: in each round `roll` first, then what the result needs
    #[arg(
        long,
        value_name = "TOTALS",
        conflicts_with = "seed",
        allow_hyphen_values = true
    )]
    dice: Option<String>,
    /// Another seed gives other dice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl RollArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather([&self.rule])?;
        let command = Command::Roll(roll::RollQuestion {
            rule: self.rule,
            dice: self.dice,
            seed: self.seed,
            grid: self.grid.choice(&mut files)?,
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
