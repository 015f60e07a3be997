use crate::api::{Command, Files, Question};
use crate::cli::output::{OutputArgs, Status};
use crate::error::Result;
use crate::render::page::Setup;

/// The terms of the program, of the built-in rules and of the fonts
#[derive(clap::Args)]
#[command(alias = "licenses", after_help = "Example:\n  turnodds licences")]
pub struct LicencesArgs {}

impl LicencesArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let question = Question {
            files: Files::default(),
            command: Command::Licences,
        };
        OutputArgs::default().answer(&question, Setup::default())
    }
}
