use rayon::prelude::*;

use crate::cli::engine::EngineArgs;
use crate::cli::grid::GridArgs;
use crate::cli::output::{OutputArgs, PROSE_OR_DATA};
use crate::cli::{Status, terminal};
use crate::error::{Error, Result};
use crate::present::dice;
use crate::rule::Rule;
use crate::study::distribution::Distribution;
use crate::study::grid::Foes;

/// The distribution of one dice expression
#[derive(clap::Args)]
#[command(
    after_help = "Formats: text, markdown, bbcode, html, csv, json\n\nExamples:\n  turnodds dice 4d6kh3\n  turnodds dice 'max(1, floor(2d6 / hd))' --hd 3"
)]
pub struct Args {
    /// A formula, such as 4d6kh3 or max(0, 2d6 - 7)
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    formula: String,
    /// Give exact fractions too
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let rules = [Rule::of_formula(&self.formula)?];
        let options = self.engine.options(None)?.with_fractions(self.fractions)?;
        let mut grid = self.grid.grid(&rules)?;
        let has_creature = !matches!(grid.foes, Foes::Unnamed) || grid.has("hd");
        for word in crate::text::words(&self.formula) {
            let is_given = grid.has(word) || (has_creature && word != "level");
            if ["level", "hd", "turn"].contains(&word) && !is_given {
                return Err(Error::new(format!("the formula reads `{word}`"))
                    .help(format!("give --{word} with one value")));
            }
        }
        for (name, is_given) in [("level", grid.has("level")), ("hd", has_creature)] {
            grid = if is_given {
                grid
            } else {
                grid.with(name, "1")?
            };
        }
        let cells = grid.cells(&rules)?;
        if cells.len() > 1 {
            return Err(Error::new(
                "`dice` takes one value for each option, and one creature",
            ));
        }
        let output = self.output.open(&PROSE_OR_DATA)?;

        let distribution = terminal::watch(1, &options, |progress| {
            Distribution::of(&rules[0], &cells, &options, progress)
        })?;
        if let Some(limit) = distribution.too_large {
            let is_solved = distribution
                .values
                .values()
                .any(|[chance, _]| chance.exact.is_some());
            let instead = if is_solved {
                "given without fractions"
            } else {
                "simulated"
            };
            terminal::note(format!(
                "this passed the exact engine's limit of {limit}, and had to be {instead}"
            ));
        }
        if output.format.is_data() {
            let (header, rows) = dice::records(&distribution, self.fractions);
            output.records(&header, |records| Ok(records.write(rows.into_par_iter())))?;
        } else {
            output.document(&dice::document(&self.formula, &distribution))?;
        }
        Ok(Status::Done)
    }
}
