use std::path::PathBuf;

use crate::api::{Command, Context, Files, Question, rules};
use crate::cli::draft::Draft;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::{rule_files, terminal};
use crate::error::Result;
use crate::render::page::Setup;

/// List, show, check and start rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnodds rules new mine.toml --from d6")]
pub struct RulesArgs {
    #[command(subcommand)]
    action: RulesAction,
}

#[derive(clap::Subcommand)]
enum RulesAction {
    /// The built-in rules
    #[command(
        after_help = help(rules::LIST_FORMS, &["rules list"])
    )]
    List(OutputArgs),
    /// A rule's text, inputs and readings
    #[command(after_help = "Example:\n  turnodds rules show percentile")]
    Show { rule: String },
    /// Look for errors, outcomes that never happen and inputs that nothing uses
    #[command(after_help = "Example:\n  turnodds rules check mine.toml")]
    Check {
        #[arg(value_name = "RULE", required = true)]
        rules: Vec<String>,
        #[command(flatten)]
        grid: Box<GridArgs>,
    },
    /// Write a commented starter file
    #[command(after_help = "Example:\n  turnodds rules new mine.toml --from d6")]
    New {
        /// The .toml file to write
        file: PathBuf,
        /// The rule to start from
        #[arg(long, value_name = "RULE", default_value = "d6")]
        from: String,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

impl RulesArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        match self.action {
            RulesAction::List(output) => {
                answer(Files::default(), rules::RulesQuestion::List, output)
            }
            RulesAction::Show { rule } => {
                let files = rule_files::gather([&rule])?;
                answer(
                    files,
                    rules::RulesQuestion::Show { rule },
                    OutputArgs::default(),
                )
            }
            RulesAction::Check { rules, grid } => {
                let mut files = rule_files::gather(&rules)?;
                let grid = grid.choice(&mut files)?;
                for rule in rules {
                    let question = rules::RulesQuestion::Check {
                        rule,
                        grid: grid.clone().into(),
                    };
                    answer(files.clone(), question, OutputArgs::default())?;
                }
                Ok(Status::Done)
            }
            RulesAction::New { file, from, force } => start(file, from, force),
        }
    }
}

fn answer(files: Files, question: rules::RulesQuestion, output: OutputArgs) -> Result<Status> {
    let command = Command::Rules(question);
    output.answer(&Question { files, command }, Setup::default())
}

fn start(file: PathBuf, from: String, force: bool) -> Result<Status> {
    let files = rule_files::gather([&from])?;
    rule_files::vet_new(&file, force)?;
    let starter = rules::Starter {
        extends: rule_files::name_from(&from, &file)?,
        from,
        file,
    };
    let text = terminal::watch(|shell| {
        starter.text(&Context {
            files: &files,
            shell,
        })
    })?;
    Draft::of(&starter.file, text.as_bytes())?.replace()?;
    terminal::note(format!(
        "wrote {}; open it in a text editor",
        starter.file.display()
    ));
    Ok(Status::Done)
}
