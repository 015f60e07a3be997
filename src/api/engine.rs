//! The choices that say how to work cells out.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::phrase::control;
use crate::rule::Rule;
use crate::study::compare;
use crate::study::options::{Engine, Options};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineChoice {
    pub engine: Option<EngineName>,
    pub trials: Option<u64>,
    /// In percentage points, where `trials` is not given.
    pub precision: Option<f64>,
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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

/// With the metrics that the user named, if any, in place of those of `options`.
pub(super) fn measuring(mut options: Options, names: &[String], rules: &[Rule]) -> Result<Options> {
    if !names.is_empty() {
        options = options.metrics(names.iter().map(|name| name.trim()));
    }
    options.for_rules(rules)
}

/// As a probability. The default is one face of a d20.
pub(super) fn tolerance(points: Option<f64>) -> Result<f64> {
    compare::tolerance(points.unwrap_or(5.0)).map_err(|error| error.about(control("tolerance")))
}
