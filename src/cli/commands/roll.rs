use crate::cli::grid::GridArgs;
use crate::cli::output::{Format, OutputArgs, PROSE};
use crate::cli::{Status, rules, terminal};
use crate::error::{Error, Result};
use crate::present::story;
use crate::study::options::Options;
use crate::study::story::Story;
use crate::study::sweep::Notes;
use crate::text::listed;

/// Play one encounter round by round, from a seed or from your own dice
#[derive(clap::Args)]
#[command(
    after_help = "Formats: text, markdown, bbcode, html, json\n\nExample:\n  turnodds roll d6 --level 3 --hd '2*' --dice 4,10,6,8,2"
)]
pub struct Args {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    rule: String,
    /// The total of each roll, with nothing added: in each round `roll` first, then what the result needs
    #[arg(
        long,
        value_name = "TOTALS",
        conflicts_with = "seed",
        allow_hyphen_values = true
    )]
    dice: Option<String>,
    /// Another seed gives other dice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let rules = rules::load([&self.rule])?;
        let (rule, cells) = (&rules[0], self.grid.encounter(&rules)?);
        let supplied = self.dice.as_deref().map(totals).transpose()?;
        let output = self.output.open(&[&PROSE[..], &[Format::Json]].concat())?;

        let seed = self.seed.unwrap_or(Options::default().simulation.seed);
        let played = Story::play(rule, &cells.situation(0).0, seed, supplied)?;
        Notes::of_cell(rule, &cells)?
            .sentences(rule)
            .iter()
            .for_each(terminal::note);
        if !played.unused.is_empty() {
            terminal::warn(format!(
                "the encounter ended with dice unused: {}",
                listed(played.unused.iter().map(i64::to_string))
            ));
        }
        match output.format {
            Format::Json => output.json(&story::json(rule, &cells, &played))?,
            _ => output.document(&story::document(rule, &cells, &played))?,
        }
        Ok(Status::Done)
    }
}

fn totals(text: &str) -> Result<Vec<i64>> {
    let parts = text.split([',', ';', ' ']).filter(|part| !part.is_empty());
    let total = |part: &str| {
        part.parse().map_err(|_| {
            Error::new(format!("--dice: `{part}` is not a total")).help("write 4,10,6")
        })
    };
    parts.map(total).collect()
}
