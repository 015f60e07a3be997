//! The choices that say how to work cells out.

use serde::Deserialize;

use crate::error::Result;
use crate::phrase::control;
use crate::rule::Rule;
use crate::study::compare;
use crate::study::options::{Engine, Options};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Engines"))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineChoice {
    /// [default: both for report, sweep and compare; elsewhere exact, simulating what is too large]
    #[cfg_attr(feature = "cli", arg(long))]
    pub engine: Option<EngineName>,
    /// Trials in each cell [default: 100,000]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = trials, allow_hyphen_values = true))]
    pub trials: Option<u64>,
    /// Instead of --trials: enough that any chance is within this many points, 95% of the time
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "POINTS", conflicts_with = "trials")
    )]
    pub precision: Option<f64>,
    /// Another seed gives other dice [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EngineName {
    Exact,
    Simulate,
    Both,
    /// Exact where it can be, even for a command that would use both. A page asks for this.
    #[cfg_attr(feature = "cli", value(skip))]
    Quickest,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<String>"))]
pub struct MetricChoice {
    /// Any of success, destroy, affected, cleared, removed, destroyed, attempts, and a rule's own results
    #[cfg_attr(
        feature = "cli",
        arg(long = "metric", value_name = "NAME[,NAME]", value_delimiter = ',')
    )]
    pub names: Vec<String>,
}

impl EngineChoice {
    /// With no `default`, the exact engine gives way to the simulator where it must.
    pub(super) fn options(&self, default: Option<Engine>) -> Result<Options> {
        let engine = match self.engine {
            Some(EngineName::Exact) => Some(Engine::Exact),
            Some(EngineName::Simulate) => Some(Engine::Simulate),
            Some(EngineName::Both) => Some(Engine::Both),
            Some(EngineName::Quickest) => None,
            None => default,
        };
        let mut options = Options {
            engine,
            shares_budget: matches!(self.engine, None | Some(EngineName::Quickest)),
            ..Options::default()
        };
        if let Some(seed) = self.seed {
            options = options.seed(seed);
        }
        match (self.trials, self.precision) {
            (Some(trials), _) => options
                .trials(trials)
                .map_err(|error| error.about(control("trials"))),
            (None, Some(points)) => options
                .precision(points)
                .map_err(|error| error.about(control("precision"))),
            (None, None) => Ok(options),
        }
    }
}

impl MetricChoice {
    pub(super) fn is_given(&self) -> bool {
        !self.names.is_empty()
    }

    /// With these metrics, if there are any, in place of those of `options`.
    pub(super) fn over(&self, mut options: Options, rules: &[Rule]) -> Result<Options> {
        if self.is_given() {
            options = options.metrics(self.names.iter().map(|name| name.trim()));
        }
        options.for_rules(rules)
    }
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

/// As a probability. The default is one face of a d20.
pub(super) fn tolerance(points: Option<f64>) -> Result<f64> {
    compare::tolerance(points.unwrap_or(5.0)).map_err(|error| error.about(control("tolerance")))
}
