//! The options that say how to work cells out.

use crate::api::{EngineChoice, EngineName};

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// [default: both for report, sweep and compare; elsewhere exact, simulating what is too large]
    #[arg(long, ignore_case = true)]
    engine: Option<EngineName>,
    /// Trials in each cell [default: 100,000]
    #[arg(long, value_name = "N", value_parser = trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// Instead of --trials: enough that any chance is within this many points, 95% of the time
    #[arg(
        long,
        value_name = "POINTS",
        conflicts_with = "trials",
        allow_hyphen_values = true
    )]
    precision: Option<f64>,
    /// Another seed gives other dice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
pub struct MetricArgs {
    /// Any of success, destroy, affected, cleared, removed, destroyed, attempts, and a rule's own results
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',')]
    pub metric: Vec<String>,
}

/// Takes `100,000`, `100_000` and `1e5`.
fn trials(text: &str) -> Result<u64, String> {
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let number = groups
        .concat()
        .parse::<f64>()
        .ok()
        .filter(|_| groups[1..].iter().all(|group| group.len() == 3));
    number
        .filter(|number| number.fract() == 0.0 && *number >= 0.0)
        .map(|number| number as u64)
        .ok_or("write a whole number, such as 100000 or 1e6".into())
}

impl EngineArgs {
    pub fn choice(self) -> EngineChoice {
        EngineChoice {
            engine: self.engine,
            trials: self.trials,
            precision: self.precision,
            seed: self.seed,
        }
    }
}
