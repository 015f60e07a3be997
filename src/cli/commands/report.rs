use std::path::PathBuf;
use std::process::ExitCode;

use crate::api::Context;
use crate::api::report::{FORMS, ReportQuestion};
use crate::cli::folder::Folder;
use crate::cli::output::OutputArgs;
use crate::cli::{gather, terminal, typed};
use crate::error::Result;
use crate::text::{counted, listed};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  turnodds report\n  turnodds report acks mine.toml --bestiary classic --out my-report"
)]
pub struct ReportArgs {
    /// The folder to write to
    #[arg(long, short, value_name = "FOLDER", default_value = "reports")]
    out: PathBuf,
    /// Overwrite files that no earlier report wrote
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    question: ReportQuestion,
}

impl ReportArgs {
    pub fn run(self) -> Result<ExitCode> {
        let mut question = self.question;
        question.made_with = typed::command_line();
        let files = &gather::for_question(&question.rules, &question.grid)?;
        let folder = Folder {
            path: &self.out,
            force: self.force,
        };
        let mut answer = terminal::watch(|shell| {
            question.ask_if(&Context { files, shell }, &|names| folder.vet(names))
        })?;
        let left = folder.write(&answer.report.files)?;
        if !left.is_empty() {
            terminal::note(format!(
                "these are left from an earlier report: {}",
                listed(left)
            ));
        }
        let written = counted(answer.report.files.len(), "file");
        answer.report.summary.paragraph(format!(
            "Wrote {written} to {}. Open index.html there, or README.md.",
            self.out.display()
        ));
        OutputArgs::default().open(FORMS)?.deliver(&answer)
    }
}
