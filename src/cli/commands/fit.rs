use std::path::PathBuf;

use crate::api::{Answer, Command, MOST_BESTIARY_BYTES, Question, fit};
use crate::cli::draft::Draft;
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::files::{self, cannot};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status, help};
use crate::cli::{assignment, rule_files, terminal};
use crate::error::Result;
use crate::render::format::Form;
use crate::render::page::Setup;

/// The input values that bring a rule closest to another, or to a goal
#[derive(clap::Args)]
#[command(after_help = help(fit::FORMS, &["fit d20 --to d6 --vary destroy_margin=3..12 --metric destroy", r#"fit d6 --to d20 --vary bonus=-2..2 --aim "if(level <= 3, base + 10, base)""#]))]
pub struct FitArgs {
    /// The rule to adjust
    rule: String,
    /// The rule to come close to, or a .csv, .xlsx or .ods file with a matrix of percentages
    #[arg(long, value_name = "BASE")]
    to: Option<String>,
    /// The chance that you want, in percent. It reads `base`, which is BASE's chance, and level, turn, hd and the inputs
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    aim: Option<String>,
    /// The axis that goes across the matrix [default: level]
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,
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

impl FitArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut fit = fit::FitQuestion {
            rule: self.rule,
            to: self.to,
            aim: self.aim,
            columns: self.columns,
            vary: self.vary,
            metric: self.metrics.metric,
            tolerance: self.tolerance,
            engine: self.engine.choice(),
            ..fit::FitQuestion::default()
        };
        let base = fit.to.iter().filter(|_| fit.goal_file().is_none());
        let mut files = rule_files::gather([&fit.rule].into_iter().chain(base))?;
        if let Some(path) = fit.goal_file() {
            let bytes = files::read(path, MOST_BESTIARY_BYTES).map_err(cannot("read", path))?;
            files.insert(path, bytes);
        }
        fit.grid = self.grid.choice(&mut files)?;
        let output = self.output.open(fit::FORMS, Setup::default())?;
        if let Some(path) = &self.write {
            rule_files::vet_new(path, self.force)?;
            fit.extends = rule_files::name_from(&fit.rule, path)?;
        }
        let command = Command::Fit(fit);
        let question = Question { files, command };
        // A search is the same in every form.
        let answer = terminal::watch(|shell| question.ask(Form::Prose, shell))?;
        if let (Some(path), Answer::Fit(fitted)) = (&self.write, &answer) {
            Draft::of(path, fitted.variant.as_bytes())?.replace()?;
            terminal::note(format!("wrote {}", path.display()));
        }
        output.deliver(answer.reply())
    }
}
