//! The options that say how to work cells out.

use clap::ValueEnum;

use super::terminal;
use crate::error::Result;
use crate::rule::Rule;
use crate::study::cross_check::CrossCheck;
use crate::study::options::{Engine, Options};
use crate::study::sweep::known_metrics;

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    Exact,
    Simulate,
    Both,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// [default: both for report, sweep and compare; elsewhere exact, simulating what is too large]
    #[arg(long, ignore_case = true)]
    engine: Option<Choice>,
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
        .filter(|it| it.fract() == 0.0 && *it >= 0.0)
        .map(|it| it as u64)
        .ok_or("write a whole number, such as 100000 or 1e6".into())
}

impl EngineArgs {
    /// With no `default`, the exact engine gives way to the simulator where it must.
    pub fn options(&self, default: Option<Engine>) -> Result<Options> {
        let engine = self.engine.map(|choice| match choice {
            Choice::Exact => Engine::Exact,
            Choice::Simulate => Engine::Simulate,
            Choice::Both => Engine::Both,
        });
        let mut options = Options {
            engine: engine.or(default),
            ..Options::default()
        };
        options.simulation.seed = self.seed.unwrap_or(options.simulation.seed);
        match (self.trials, self.precision) {
            (Some(trials), _) => options
                .trials(trials)
                .map_err(|error| error.about("--trials")),
            (_, Some(points)) => options
                .precision(points)
                .map_err(|error| error.about("--precision")),
            _ => Ok(options),
        }
    }
}

impl MetricArgs {
    /// `options` has the default metrics.
    pub fn choose(&self, options: Options, rules: &[Rule]) -> Result<Options> {
        let options = if self.metric.is_empty() {
            options
        } else {
            options.metrics(self.metric.iter().map(|it| it.trim()))
        };
        known_metrics(rules, &options).map(|()| options)
    }
}

pub fn warn_of_disagreement(check: &CrossCheck) {
    const SHOWN: usize = 10;
    for disagreement in check.disagreements.iter().take(SHOWN) {
        terminal::warn(format!(
            "the engines disagree by more than chance explains: {disagreement}"
        ));
    }
}
