use std::process::ExitCode;

use crate::api::Command;
use crate::api::table::{Extra, FORMS, PAGE, TableQuestion};
use crate::cli::output::{OutputArgs, help};
use crate::cli::page::PageArgs;
use crate::cli::{gather, typed};
use crate::error::Result;

#[derive(clap::Args)]
#[command(after_help = help(FORMS, &[
    "table acks --bestiary classic",
    "table d6 --merge --paper a5 --out screen.pdf",
    "table percentile --cells bands --with all --out handout.pdf",
    "table d20 d6 --cells difference",
]))]
pub struct TableArgs {
    #[command(flatten)]
    question: TableQuestion,
    /// Columns of the bestiary to print beside each creature: "AC,Move"
    #[arg(long, value_name = "HEADINGS", value_delimiter = ',', help_heading = PAGE)]
    stats: Vec<String>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl TableArgs {
    pub fn run(self) -> Result<ExitCode> {
        let mut question = self.question;
        let setup = self.page.setup()?;
        let files = gather::for_question(&question.rules, &question.grid)?;
        let output = self.output.set_as(setup).open(FORMS)?;
        let shows_command = !output.format().is_print() || question.with.contains(&Extra::Command);
        question.made_with = shows_command.then(typed::command_line);
        question.grid.creatures.stats = self.stats;
        output.answer(files, Command::Table(question))
    }
}
