//! The program: it turns arguments and files into a question, and writes the answer.
//! Each command has a file in `commands`.

mod commands;
mod draft;
mod engine;
mod files;
mod folder;
mod grid;
mod output;
mod page;
mod rule_files;
mod terminal;
mod typed;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, Result};
use commands::{
    booklet, chart, compare, completions, dice, fit, licences, odds, rank, report, roll, sweep,
    table,
};
use output::Status;

/// The odds of turning undead, under published systems or your own house rule.
///
/// A RULE is a built-in name or a .toml file, with any settings of its own: d20:destroy_margin=3,bonus=1.
/// VALUES are 3, 1..14, 0..20:5, or a comma list of these.
#[derive(Parser)]
#[command(name = "turnodds", version, max_term_width = 110)]
#[command(after_help = "Example:\n  turnodds compare d20 d6")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Report(report::ReportArgs),
    Odds(odds::OddsArgs),
    Sweep(sweep::SweepArgs),
    Compare(compare::CompareArgs),
    Rank(rank::RankArgs),
    Table(table::TableArgs),
    Booklet(booklet::BookletArgs),
    Chart(chart::ChartArgs),
    Roll(roll::RollArgs),
    Dice(dice::DiceArgs),
    Spread(commands::spread::SpreadArgs),
    Review(commands::review::ReviewArgs),
    Fit(fit::FitArgs),
    Rules(commands::rules::RulesArgs),
    Licences(licences::LicencesArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs the `turnodds` program. This is no part of the library's API.
pub fn main() -> ExitCode {
    let program = match Cli::try_parse() {
        Ok(program) => program,
        Err(error) if error.use_stderr() => {
            _ = error.print();
            typed::explain_single_quotes();
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    draft::remove_all_when_interrupted();
    match program.run() {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(error) => {
            terminal::say(error);
            typed::explain_single_quotes();
            ExitCode::from(2)
        }
    }
}

impl Cli {
    fn run(self) -> Result<Status> {
        // Formulas nest, and so do the sweeps that a thread takes up while it waits for others.
        const STACK: usize = 8 << 20;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .stack_size(STACK);
        let pool = pool.build().map_err(|cause| {
            Error::new(format!("cannot start the threads: {cause}"))
                .help("ask for fewer with --threads")
        })?;
        pool.install(|| match self.command {
            Command::Report(args) => args.run(),
            Command::Odds(args) => args.run(),
            Command::Sweep(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Rank(args) => args.run(),
            Command::Table(args) => args.run(),
            Command::Booklet(args) => args.run(),
            Command::Chart(args) => args.run(),
            Command::Roll(args) => args.run(),
            Command::Dice(args) => args.run(),
            Command::Spread(args) => args.run(),
            Command::Review(args) => args.run(),
            Command::Fit(args) => args.run(),
            Command::Rules(args) => args.run(),
            Command::Licences(args) => args.run(),
            Command::Completions(args) => args.run(),
        })
    }
}

/// Reads `NAME=VALUE`.
fn assignment(text: &str) -> Result<(String, String), &'static str> {
    crate::api::assignment(text).ok_or("write a name, `=` and a value")
}
