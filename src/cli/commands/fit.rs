use std::path::PathBuf;

use rayon::prelude::*;

use crate::cli::engine::{EngineArgs, MetricArgs};
use crate::cli::files::Draft;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, PROSE_OR_DATA};
use crate::cli::rules::{self, Spec};
use crate::cli::{Status, assignment, terminal};
use crate::error::Result;
use crate::present::comparison::Finding;
use crate::present::fit;
use crate::study::compare::{Pair, comparable, tolerance};
use crate::study::fit::Search;
use crate::study::sweep::Sweep;

/// The input values that bring a rule closest to another
#[derive(clap::Args)]
#[command(
    after_help = "Formats: text, markdown, bbcode, html, csv, json\n\nExample:\n  turnodds fit d20 --to d6 --vary destroy_margin=3..12 --metric destroy"
)]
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
    /// The widest gap that counts as equivalent, in percentage points
    #[arg(
        long,
        value_name = "POINTS",
        default_value_t = 5.0,
        allow_hyphen_values = true
    )]
    tolerance: f64,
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
        let rules = rules::load([&self.rule, &self.to])?;
        let tolerance = tolerance(self.tolerance).map_err(|error| error.about("--tolerance"))?;
        let options = self
            .metrics
            .choose(self.engine.options(None)?.metrics(["success"]), &rules)?;
        comparable(&rules, &options.metrics)?;
        let cells = self.grid.cells(&rules)?;
        let search = Search::new(&rules[0], &self.vary, cells.len())?;
        let output = self.output.open(&PROSE_OR_DATA)?;
        self.write
            .iter()
            .try_for_each(|path| rules::check_new(path, self.force))?;

        let (base, candidates) = terminal::watch(
            cells.len() * (search.variants.len() + 1),
            &options,
            |progress| {
                let base = Sweep::run(&rules[1], &cells, &options, progress)?;
                search
                    .rank(&base, &options, progress)
                    .map(|candidates| (base, candidates))
            },
        )?;
        let winner = search.variant(candidates[0].variant)?;
        let sweep = Sweep::run(&winner, &cells, &options, &|_| ())?;
        [&base, &sweep]
            .into_iter()
            .flat_map(Sweep::notes)
            .for_each(terminal::note);
        if let Some(path) = &self.write {
            let varied: Vec<&str> = self.vary.iter().map(|(name, _)| name.as_str()).collect();
            let title = format!(
                "{} ({})",
                rules[0].title,
                fit::settings(&search.variants, &candidates[0])
            );
            let comment = format!(
                "The closest to {} that `turnodds fit` found.",
                base.rule.name
            );
            let text = Spec::parse(&self.rule)?
                .parent(&winner, &varied, path)?
                .variant(&title, &comment);
            Draft::of(path, text.as_bytes())?.replace()?;
            terminal::note(format!("wrote {}", path.display()));
        }
        if output.format.is_data() {
            let (header, rows) = fit::records(&search, &candidates);
            output.records(&header, |records| Ok(records.write(rows.into_par_iter())))?;
        } else {
            let pair = Pair {
                base: &base,
                other: &sweep,
                tolerance,
            };
            let findings = options
                .metrics
                .iter()
                .map(|metric| Finding::new(pair, metric, &options).map(Finding::distinct));
            output.document(&fit::document(
                &search,
                &candidates,
                &findings.collect::<Result<Vec<_>>>()?,
            ))?;
        }
        Ok(Status::Done)
    }
}
