//! The program: it turns arguments and files into a question, and writes the answer.

mod commands;
mod draft;
mod files;
mod folder;
mod gather;
mod output;
mod page;
mod rule_files;
mod terminal;
mod typed;

use std::process::ExitCode;

use clap::{Arg, Parser};

use crate::error::{Error, Result};
use commands::CommandArgs;

/// The odds of turning undead, under published systems or your own house rule.
///
/// A RULE is a built-in name or a .toml file, with any settings of its own: d20:destroy_margin=3,bonus=1.
/// VALUES are 3, 1..14, 0..20:5, or a comma list of these.
#[derive(Parser)]
#[command(name = "turnodds", version, max_term_width = 110)]
#[command(after_help = "Example:\n  turnodds compare d20 d6")]
#[command(mut_subcommands(lenient))]
struct Cli {
    #[command(subcommand)]
    command: CommandArgs,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// A choice may be typed in capitals, and a number or a formula may start with a minus sign.
fn lenient(command: clap::Command) -> clap::Command {
    const SIGNED: [&str; 5] = ["VALUES", "POINTS", "TOTALS", "FORMULA", "EXPR"];
    let is_choice =
        |arg: &Arg| arg.get_action().takes_values() && !arg.get_possible_values().is_empty();
    let loosen = |arg: Arg| match arg.get_value_names() {
        Some([name]) if SIGNED.contains(&name.as_str()) => arg.allow_hyphen_values(true),
        _ if is_choice(&arg) => arg.ignore_case(true),
        _ => arg,
    };
    command.mut_args(loosen).mut_subcommands(lenient)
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
        Ok(code) => code,
        Err(error) => {
            terminal::say(error);
            typed::explain_single_quotes();
            ExitCode::from(2)
        }
    }
}

impl Cli {
    fn run(self) -> Result<ExitCode> {
        // Formulas nest, and so do the sweeps that a thread takes up while it waits for others.
        const STACK: usize = 8 << 20;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .stack_size(STACK);
        let pool = pool.build().map_err(|cause| {
            Error::new(format!("cannot start the threads: {cause}"))
                .help("ask for fewer with --threads")
        })?;
        pool.install(|| self.command.run())
    }
}
