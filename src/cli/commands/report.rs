use std::path::PathBuf;

use crate::api::{Context, report};
use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::folder::Folder;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, Status};
use crate::cli::{rule_files, terminal, typed};
use crate::error::Result;
use crate::render::page::Setup;
use crate::text::{counted, listed};

/// The main job: sweep rules with both engines, compare them, and write tables, charts and findings
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  turnodds report\n  turnodds report acks mine.toml --bestiary classic --out my-report"
)]
pub struct ReportArgs {
    /// The others are compared with the first
    #[arg(value_name = "RULE", default_values = ["d6", "d20", "percentile"])]
    rules: Vec<String>,
    /// The folder to write to
    #[arg(long, short, value_name = "FOLDER", default_value = "reports")]
    out: PathBuf,
    /// Overwrite files that no earlier report wrote
    #[arg(long)]
    force: bool,
    /// The widest gap that counts as equivalent, in percentage points [default: 5]
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// Add a column of exact fractions to each rule's table
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    metrics: MetricArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl ReportArgs {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let mut files = rule_files::gather(&self.rules)?;
        let question = report::ReportQuestion {
            rules: self.rules,
            metric: self.metrics.metric,
            tolerance: self.tolerance,
            fractions: self.fractions,
            made_with: typed::command_line(),
            grid: self.grid.choice(&mut files)?,
            engine: self.engine.choice(),
        };
        let folder = Folder {
            path: &self.out,
            force: self.force,
        };
        let mut answer = terminal::watch(|shell| {
            let context = Context {
                files: &files,
                shell,
            };
            question.ask_if(&context, |names| folder.vet(names))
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
        OutputArgs::default()
            .open(report::FORMS, Setup::default())?
            .deliver(&answer)
    }
}
