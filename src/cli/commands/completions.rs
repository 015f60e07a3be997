use clap::CommandFactory;

use crate::cli::Cli;
use crate::cli::output::{OutputArgs, Status};
use crate::error::Result;
use crate::render::format::Form;
use crate::render::page::Setup;
use crate::render::printer::Content;

/// A script that lets a shell complete commands and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnodds completions bash > turnodds.bash")]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "turnodds", &mut script);
        let output = OutputArgs::default().open(&[Form::Verbatim], Setup::default())?;
        output.print(Content::Verbatim(String::from_utf8_lossy(&script).into()))?;
        Ok(Status::Done)
    }
}
