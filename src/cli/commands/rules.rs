use std::path::PathBuf;

use crate::cli::files::Draft;
use crate::cli::grid::GridArgs;
use crate::cli::output::{Format, Output, OutputArgs, PROSE};
use crate::cli::rules::{Spec, check_new};
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::present::rule;
use crate::rule::{BUILT_IN, Rule};
use crate::study::audit::audit;
use crate::text::{counted, printable};

/// List, show, check and start rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnodds rules new mine.toml --from d6")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// The built-in rules
    #[command(
        after_help = "Formats: text, markdown, bbcode, html, csv\n\nExample:\n  turnodds rules list"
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

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        match self.action {
            Action::List(output) => {
                let rules = BUILT_IN
                    .iter()
                    .map(|(name, _)| Rule::built_in(name))
                    .collect::<Result<Vec<_>>>()?;
                output
                    .open(&[&PROSE[..], &[Format::Csv]].concat())?
                    .document(&rule::list(&rules))?;
            }
            Action::Show { rule } => {
                Output::stdout().bytes(rule::show(&Spec::parse(&rule)?.load()?))?
            }
            Action::Check { rules, grid } => {
                rules.iter().try_for_each(|rule| check(rule, &grid))?
            }
            Action::New { file, from, force } => {
                let spec = Spec::parse(&from)?;
                let rule = spec.load()?;
                check_new(&file, force)?;
                let title = file.file_stem().unwrap_or_default().to_string_lossy();
                let text = spec
                    .parent(&rule, &[], &file)?
                    .starter(&title, &file.display().to_string());
                Draft::of(&file, text.as_bytes())?.replace()?;
                terminal::note(format!(
                    "wrote {}; open it in a text editor",
                    file.display()
                ));
            }
        }
        Ok(Status::Done)
    }
}

fn check(spec: &str, grid: &GridArgs) -> Result<()> {
    let rules = [Spec::parse(spec)?.load()?];
    let audit = audit(&rules[0], &grid.grid(&rules)?)?;
    audit
        .warnings
        .iter()
        .for_each(|warning| terminal::say(warning.as_warning()));
    let skipped = if audit.skipped > 0 {
        format!(" ({} too large to try in full)", audit.skipped)
    } else {
        String::new()
    };
    let (cells, warnings) = (
        counted(audit.cells, "cell"),
        counted(audit.warnings.len(), "warning"),
    );
    Output::stdout().bytes(format!(
        "{}: ok in {cells}{skipped}, with {warnings}\n",
        printable(spec)
    ))
}
