use crate::cli::engine::EngineArgs;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::door::{Command, Files, Question, dice};
use crate::error::Result;
use crate::render::page::Setup;

/// The distribution of one dice expression
#[derive(clap::Args)]
#[command(after_help = help(dice::FORMS, &["dice 4d6kh3", r#"dice "max(1, floor(2d6 / hd))" --hd 3"#]))]
pub struct Args {
    /// A formula, such as 4d6kh3 or max(0, 2d6 - 7)
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    formula: String,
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

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = Files::default();
        let command = Command::Dice(dice::Question {
            formula: self.formula,
            fractions: self.fractions,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
