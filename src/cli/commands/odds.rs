use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, PROSE_OR_DATA};
use crate::cli::{Status, rules, terminal};
use crate::error::Result;
use crate::present::{data, odds};
use crate::render::document::Document;
use crate::rule::Rule;
use crate::study::odds::Odds;
use crate::study::sweep::Sweep;

/// One encounter, explained
#[derive(clap::Args)]
#[command(
    after_help = "Formats: text, markdown, bbcode, html, csv, json\n\nExamples:\n  turnodds odds d6 --level 3 --hd '2*' --count 10\n  turnodds odds bx --level 3 --against '6 skeleton, 2 wraith'"
)]
pub struct Args {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "RULE", required = true)]
    rules: Vec<String>,
    /// Give exact fractions too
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
        let cells = self.grid.encounter(&rules)?;
        let output = self.output.open(&PROSE_OR_DATA)?;
        let own_results = rules
            .iter()
            .flat_map(Rule::metrics)
            .filter(|_| !output.format.is_data());
        let options = self
            .metrics
            .choose(self.engine.options(None)?.and(own_results), &rules)?
            .with_fractions(self.fractions)?;

        if output.format.is_data() {
            let sweeps = terminal::watch(rules.len() * cells.len(), &options, |it| {
                Sweep::of_each(&rules, &cells, &options, it)
            })?;
            sweeps
                .iter()
                .flat_map(Sweep::notes)
                .for_each(terminal::note);
            output.records(&data::sweep_header(&cells, self.fractions), |records| {
                Ok(sweeps.iter().try_for_each(|it| {
                    records.write(data::sweep_records(it, &options.metrics, self.fractions))
                }))
            })?;
        } else {
            let mut document = Document::default();
            terminal::watch(rules.len() * cells.len() * 2, &options, |progress| {
                rules.iter().try_for_each(|rule| {
                    Odds::of(rule, &cells, &options, progress)
                        .map(|it| odds::describe(&mut document, &it))
                })
            })?;
            output.document(&document)?;
        }
        Ok(Status::Done)
    }
}
