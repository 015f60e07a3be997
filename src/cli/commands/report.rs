use std::path::PathBuf;

use crate::cli::engine::{EngineArgs, MetricArgs, warn_of_disagreement};
use crate::cli::folder::Folder;
use crate::cli::grid::{GridArgs, settle};
use crate::cli::output::Output;
use crate::cli::{Status, command_line, rules, terminal};
use crate::error::{Error, Result};
use crate::report::Brief;
use crate::study::compare::tolerance;
use crate::study::grid::Foes;
use crate::study::options::Engine;
use crate::text::{counted, listed};

/// The main job: sweep rules with both engines, compare them, and write tables, charts and findings
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  turnodds report\n  turnodds report acks mine.toml --bestiary classic --out my-report"
)]
pub struct Args {
    /// The others are compared with the first
    #[arg(value_name = "RULE", default_values = ["d6", "d20", "percentile"])]
    rules: Vec<String>,
    /// The folder to write to
    #[arg(long, short, value_name = "FOLDER", default_value = "reports")]
    out: PathBuf,
    /// Overwrite files that no earlier report wrote
    #[arg(long)]
    force: bool,
    /// The widest gap that counts as equivalent, in percentage points
    #[arg(
        long,
        value_name = "POINTS",
        default_value_t = 5.0,
        allow_hyphen_values = true
    )]
    tolerance: f64,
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

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let rules = rules::load(&self.rules)?;
        let tolerance = tolerance(self.tolerance).map_err(|error| error.about("--tolerance"))?;
        let options = self
            .metrics
            .choose(self.engine.options(Some(Engine::Both))?, &rules)?
            .with_fractions(self.fractions)?;
        let grid = self.grid.grid(&rules)?;
        if matches!(grid.foes, Foes::Group(_)) {
            return Err(Error::new("a report takes no mixed group")
                .help("use `odds`, `sweep` or `compare` with --against"));
        }
        let cells = settle(&grid, &rules)?;
        let brief = Brief {
            rules: &rules,
            grid: &grid,
            cells: &cells,
            options: &options,
            tolerance,
            command: command_line(),
        };
        let folder = Folder {
            path: &self.out,
            force: self.force,
        };
        folder.check(brief.file_names().iter().map(String::as_str))?;

        let report = terminal::watch(brief.size(), &options, |progress| brief.report(progress))?;
        let left = folder.write(&report.files)?;
        report.notes.iter().for_each(terminal::note);
        if !left.is_empty() {
            terminal::note(format!(
                "these are left from an earlier report: {}",
                listed(left)
            ));
        }
        let mut summary = report.summary;
        let files = counted(report.files.len(), "file");
        summary.paragraph(format!(
            "Wrote {files} to {}. Start with README.md.",
            self.out.display()
        ));
        Output::stdout().document(&summary)?;
        warn_of_disagreement(&report.check);
        Ok(if report.check.disagreements.is_empty() {
            Status::Done
        } else {
            Status::CheckFailed
        })
    }
}
