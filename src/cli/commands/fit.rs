use std::path::PathBuf;

use crate::cli::draft::Draft;
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::{assignment, rule_files, terminal};
use crate::door::{Asking, fit};
use crate::error::Result;
use crate::render::page::Setup;

/// The input values that bring a rule closest to another
#[derive(clap::Args)]
#[command(after_help = help(fit::FORMS, &["fit d20 --to d6 --vary destroy_margin=3..12 --metric destroy"]))]
pub struct Args {
    /// The rule to adjust
    rule: String,
    /// The rule to come close to
    #[arg(long, value_name = "BASE")]
    to: String,
    /// What to try for one of RULE's inputs or values, as in bonus=-2..2 or roll=1d6,1d8; repeat it for several
    #[arg(long, value_name = "NAME=VALUES", required = true, value_parser = assignment)]
    vary: Vec<(String, String)>,
    /// Save the winner as a variant, in a .toml file
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// Let --write replace a file
    #[arg(long, requires = "write")]
    force: bool,
    /// The widest gap that counts as equivalent, in percentage points [default: 5]
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    tolerance: Option<f64>,
    #[command(flatten)]
    metrics: MetricArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather([&self.rule, &self.to])?;
        let mut question = fit::Question {
            rule: self.rule,
            to: self.to,
            vary: self.vary,
            metric: self.metrics.metric,
            tolerance: self.tolerance,
            extends: None,
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        };
        let output = self.output.open(fit::FORMS, Setup::default())?;
        if let Some(path) = &self.write {
            rule_files::vet_new(path, self.force)?;
            question.extends = rule_files::name_from(&question.rule, path)?;
        }
        let answer = terminal::watch(|shell| {
            question.ask(&Asking {
                files: &files,
                shell,
            })
        })?;
        if let Some(path) = &self.write {
            Draft::of(path, answer.variant.as_bytes())?.replace()?;
            terminal::note(format!("wrote {}", path.display()));
        }
        output.deliver(&answer)
    }
}
