use crate::api::{Command, Files, Question, dice};
use crate::cli::engine::EngineArgs;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::error::Result;
use crate::render::page::Setup;

/// The distribution of a dice formula, or of several side by side
#[derive(clap::Args)]
#[command(after_help = help(dice::FORMS, &["dice 4d6kh3", r#"dice 3d6 4d6dl1 "heroic = 2d6 + 6""#, r#"dice "hand = 5d6; highest(hand) + matches(hand)""#, r#"dice "max(1, floor(2d6 / hd))" --hd 3"#]))]
pub struct DiceArgs {
    /// A formula, such as 4d6kh3 or max(0, 2d6 - 7)
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    formula: String,
    /// More formulas, to compare with it
    #[arg(value_name = "OTHER")]
    others: Vec<String>,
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

impl DiceArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = Files::default();
        let command = Command::Dice(dice::DiceQuestion {
            formula: self.formula,
            others: self.others,
            fractions: self.fractions,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        });
        self.output
            .answer(&Question { files, command }, Setup::default())
    }
}
