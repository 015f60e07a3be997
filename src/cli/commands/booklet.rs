use crate::api::table::{self, Shown, Usual};
use crate::api::{Command, Question, booklet};
use crate::cli::engine::EngineArgs;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::page::PageArgs;
use crate::cli::rule_files;
use crate::error::Result;

/// A referee's screen for some rules, and a handout for each
#[derive(clap::Args)]
#[command(after_help = help(booklet::FORMS, &["booklet d6 d6:proficiency=true --out orders.pdf"]))]
pub struct BookletArgs {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// What each cell shows [default: target]
    #[arg(long, ignore_case = true)]
    cells: Option<Shown>,
    /// Merge neighbouring columns that play the same, as in 5–7 and 11+. Rows always are
    #[arg(long)]
    merge: bool,
    /// Leave these parts off
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "The page"
    )]
    without: Vec<Usual>,
    /// Your own title for the screen
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    title: Option<String>,
    /// A line of your own for each footer
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    credit: Option<String>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl BookletArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let setup = self.page.setup()?;
        let mut files = rule_files::gather(&self.rules)?;
        let command = Command::Booklet(table::TableQuestion {
            rules: self.rules,
            cells: self.cells,
            merge: self.merge,
            title: self.title,
            credit: self.credit,
            without: self.without,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
            ..table::TableQuestion::default()
        });
        self.output.answer(&Question { files, command }, setup)
    }
}
