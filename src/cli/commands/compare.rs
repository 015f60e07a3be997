use serde_json::json;

use crate::cli::engine::{EngineArgs, MetricArgs, warn_of_disagreement};
use crate::cli::grid::GridArgs;
use crate::cli::output::{Format, OutputArgs, PROSE_OR_DATA};
use crate::cli::{Status, rules, terminal};
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::present::comparison::{self, Finding};
use crate::present::data;
use crate::render::document::Document;
use crate::study::compare::{Pair, Verdict, comparable, tolerance};
use crate::study::cross_check::CrossCheck;
use crate::study::options::Engine;
use crate::study::sweep::Sweep;

/// Where and by how much rules differ, with a verdict
#[derive(clap::Args)]
#[command(
    after_help = "Formats: text, markdown, bbcode, html, csv, json\n\nExample:\n  turnodds compare d20 d6 --hd 1 --turn 3..16"
)]
pub struct Args {
    /// The rule to compare the others with
    base: String,
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<String>,
    /// The widest gap that counts as equivalent, in percentage points
    #[arg(
        long,
        value_name = "POINTS",
        default_value_t = 5.0,
        allow_hyphen_values = true
    )]
    tolerance: f64,
    /// Exit with 1 unless every verdict is identical or equivalent
    #[arg(long)]
    check: bool,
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
        let rules = rules::load([&self.base].into_iter().chain(&self.others))?;
        let tolerance = tolerance(self.tolerance).map_err(|error| error.about("--tolerance"))?;
        let options = self
            .metrics
            .choose(self.engine.options(Some(Engine::Both))?, &rules)?;
        let metrics = options.metrics.clone();
        comparable(&rules, &metrics)?;
        if self.check && !metrics.iter().any(Metric::is_chance) {
            return Err(
                Error::new("--check needs a chance, since means get no verdict")
                    .help("add success, destroy or cleared to --metric"),
            );
        }
        let cells = self.grid.cells(&rules)?;
        let output = self.output.open(&PROSE_OR_DATA)?;

        let options = options.and([Metric::Success, Metric::Destroy]);
        let sweeps = terminal::watch(rules.len() * cells.len(), &options, |it| {
            Sweep::of_each(&rules, &cells, &options, it)
        })?;
        let pairs = Pair::each(&sweeps, tolerance);
        let notes: Vec<String> = sweeps.iter().flat_map(Sweep::notes).collect();
        if output.format.is_data() || output.is_file() {
            notes.iter().for_each(terminal::note);
        }
        let compared = || {
            pairs.iter().flat_map(|pair| {
                metrics
                    .iter()
                    .map(move |metric| (pair, metric, pair.gaps(metric)))
            })
        };
        match output.format {
            Format::Json => {
                let comparisons =
                    compared().map(|(pair, metric, gaps)| data::comparison(pair, metric, &gaps));
                output
                    .json(&json!({ "comparisons": Vec::from_iter(comparisons), "notes": notes }))?;
            }
            Format::Csv => output.records(&data::differences_header(&cells), |records| {
                Ok(pairs
                    .iter()
                    .try_for_each(|pair| data::write_differences(records, pair, &metrics)))
            })?,
            _ => {
                let mut document = Document::default();
                for pair in &pairs {
                    let findings = metrics
                        .iter()
                        .map(|metric| Finding::new(*pair, metric, &options))
                        .collect::<Result<Vec<_>>>()?;
                    document.heading(format!(
                        "{} against {}",
                        pair.other.rule.name, pair.base.rule.name
                    ));
                    comparison::describe(&mut document, &findings, &options)?;
                }
                document.paragraph(format!("The grid: {}.", cells.extent()));
                document.list(notes);
                output.document(&document)?;
            }
        }
        warn_of_disagreement(&CrossCheck::of(&sweeps));
        let fails = self.check
            && compared().any(|(.., gaps)| {
                matches!(gaps.verdict, Some(Verdict::Different | Verdict::Undecided))
            });
        Ok(if fails {
            Status::CheckFailed
        } else {
            Status::Done
        })
    }
}
