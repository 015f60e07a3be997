use std::path::PathBuf;
use std::process::ExitCode;

use crate::api::Context;
use crate::api::fit::{FORMS, FitQuestion};
use crate::cli::draft::Draft;
use crate::cli::output::{OutputArgs, help};
use crate::cli::{gather, rule_files, terminal};
use crate::error::Result;

#[derive(clap::Args)]
#[command(after_help = help(FORMS, &[
    "fit d20 --to d6 --vary destroy_margin=3..12 --metric destroy",
    r#"fit d6 --to d20 --vary bonus=-2..2 --aim "if(level <= 3, base + 10, base)""#,
]))]
pub struct FitArgs {
    #[command(flatten)]
    question: FitQuestion,
    #[command(flatten)]
    output: OutputArgs,
    /// Save the winner as a variant, in a .toml file
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// Let --write replace a file
    #[arg(long, requires = "write")]
    force: bool,
}

impl FitArgs {
    pub fn run(self) -> Result<ExitCode> {
        let mut question = self.question;
        let mut files = gather::for_question(question.rules(), &question.grid)?;
        if let Some(path) = question.goal_file() {
            gather::spreadsheet(path, &mut files)?;
        }
        let output = self.output.open(FORMS)?;
        if let Some(path) = &self.write {
            rule_files::vet_new(path, self.force)?;
            question.extends = rule_files::name_from(&question.rule, path)?;
        }
        let files = &files;
        let answer = terminal::watch(|shell| question.ask(&Context { files, shell }))?;
        if let Some(path) = &self.write {
            Draft::of(path, answer.variant.as_bytes())?.replace()?;
            terminal::note(format!("wrote {}", path.display()));
        }
        output.deliver(&answer)
    }
}
