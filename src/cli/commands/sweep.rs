use crate::cli::engine::{EngineArgs, MetricArgs, warn_of_disagreement};
use crate::cli::grid::GridArgs;
use crate::cli::output::{Format, OutputArgs};
use crate::cli::{Status, rules, terminal};
use crate::error::Result;
use crate::present::data;
use crate::study::cross_check::CrossCheck;
use crate::study::options::Engine;
use crate::study::sweep::{Notes, Sweep};

/// Every cell of a grid, as long CSV or JSON
#[derive(clap::Args)]
#[command(
    after_help = "Formats: csv, json\n\nExample:\n  turnodds sweep d6 d20 --level 1..5 --hd 2 --out odds.csv"
)]
pub struct Args {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// Add a column of exact fractions
    #[arg(long)]
    fractions: bool,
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
        let rules = rules::load(&self.rules)?;
        let options = self
            .metrics
            .choose(self.engine.options(Some(Engine::Both))?, &rules)?
            .with_fractions(self.fractions)?;
        let cells = self.grid.cells(&rules)?;
        let output = self.output.open(&[Format::Csv, Format::Json])?;

        let (mut check, mut sentences) = (CrossCheck::default(), Vec::new());
        let size = rules.len() * cells.len();
        terminal::watch(size, &options, |progress| {
            output.records(&data::sweep_header(&cells, self.fractions), |records| {
                for rule in &rules {
                    let mut notes = Notes::default();
                    for block in data::blocks(&cells) {
                        let sweep = Sweep::part(rule, &cells, block, &options, progress)?;
                        notes.add(&sweep);
                        check.add(&sweep, size * options.metrics.len());
                        let written = records.write(data::sweep_records(
                            &sweep,
                            &options.metrics,
                            self.fractions,
                        ));
                        if written.is_err() {
                            return Ok(written);
                        }
                    }
                    sentences.extend(notes.sentences(rule));
                }
                Ok(Ok(()))
            })
        })?;
        sentences.iter().for_each(terminal::note);
        warn_of_disagreement(&check);
        Ok(Status::Done)
    }
}
