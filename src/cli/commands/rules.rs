use std::path::PathBuf;
use std::process::ExitCode;

use crate::api::rules::{LIST_FORMS, RulesQuestion, Starter};
use crate::api::{Command, Context, Files, GridChoice};
use crate::cli::draft::Draft;
use crate::cli::output::{OutputArgs, help};
use crate::cli::{gather, rule_files, terminal};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum RulesArgs {
    /// The built-in rules
    #[command(after_help = help(LIST_FORMS, &["rules list"]))]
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
        grid: Box<GridChoice>,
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
    pub fn run(self) -> Result<ExitCode> {
        let print = |files, question| OutputArgs::default().answer(files, Command::Rules(question));
        match self {
            Self::List(output) => {
                output.answer(Files::default(), Command::Rules(RulesQuestion::List))
            }
            Self::Show { rule } => print(gather::rules([&rule])?, RulesQuestion::Show { rule }),
            Self::Check { rules, grid } => {
                let files = gather::for_question(&rules, &grid)?;
                for rule in rules {
                    let grid = grid.clone();
                    print(files.clone(), RulesQuestion::Check { rule, grid })?;
                }
                Ok(ExitCode::SUCCESS)
            }
            Self::New { file, from, force } => start(file, from, force),
        }
    }
}

fn start(file: PathBuf, from: String, force: bool) -> Result<ExitCode> {
    let files = &gather::rules([&from])?;
    rule_files::vet_new(&file, force)?;
    let starter = Starter {
        extends: rule_files::name_from(&from, &file)?,
        from,
        file,
    };
    let text = terminal::watch(|shell| starter.text(&Context { files, shell }))?;
    Draft::of(&starter.file, text.as_bytes())?.replace()?;
    let name = starter.file.display();
    terminal::note(format!("wrote {name}; open it in a text editor"));
    Ok(ExitCode::SUCCESS)
}
