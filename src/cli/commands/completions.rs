use clap::CommandFactory;

use crate::cli::output::Output;
use crate::cli::{Program, Status};
use crate::error::Result;

/// A script that lets a shell complete commands and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnodds completions bash > turnodds.bash")]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Program::command(), "turnodds", &mut script);
        Output::stdout().bytes(script).map(|()| Status::Done)
    }
}
