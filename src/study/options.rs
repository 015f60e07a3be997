//! Which engine runs, and how hard.

use crate::error::{Error, Result};
use crate::exact::Budget;
use crate::metric::Metric;
use crate::simulate::{self, Simulation, Vectors};

const MOST_TRIALS: u64 = 1_000_000_000_000;

/// Which engine answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Solve each cell. One that is too large is an error.
    Exact,
    /// Roll dice.
    Simulate,
    /// Do both. A cell that is too large to solve is only simulated.
    Both,
}

/// How to work a grid out. By default each cell is solved exactly, or simulated with 100,000
/// trials if it is too large, and the seven standard metrics are given.
///
/// ```
/// use turnodds::{Engine, Options};
///
/// let options = Options::default().engine(Engine::Both).seed(7).metrics(["success", "cleared"]);
/// assert!(options.trials(0).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) engine: Option<Engine>,
    pub(crate) simulation: Simulation,
    pub(crate) metrics: Vec<Metric>,
    pub(crate) fractions: bool,
    pub(crate) budget: Budget,
}

impl Default for Options {
    fn default() -> Self {
        let simulation = Simulation {
            trials: 100_000,
            seed: 1,
            vectors: Some(Vectors::best()),
            histogram: false,
        };
        Self {
            engine: None,
            simulation,
            metrics: Metric::STANDARD.into(),
            fractions: false,
            budget: Budget::FULL,
        }
    }
}

impl Options {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self {
            engine: Some(engine),
            ..self
        }
    }

    /// Sets the trials in each cell, from 1 to 10^12.
    pub fn trials(mut self, trials: u64) -> Result<Self> {
        if !(1..=MOST_TRIALS).contains(&trials) {
            return Err(Error::new(
                "the limit is 1 to 10^12 (1,000,000,000,000) trials a cell",
            ));
        }
        self.simulation.trials = trials;
        Ok(self)
    }

    /// Sets the seed. Within one version, a cell's estimate depends only on the seed, the
    /// trials, the rule and the cell.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.simulation.seed = seed;
        self
    }

    /// Chooses the metrics: standard ones, or results that a rule names.
    #[must_use]
    pub fn metrics<S: AsRef<str>>(self, names: impl IntoIterator<Item = S>) -> Self {
        let metric = |name: S| {
            let standard = Metric::STANDARD
                .into_iter()
                .find(|it| it.name() == name.as_ref());
            standard.unwrap_or_else(|| Metric::Named(name.as_ref().into()))
        };
        Self {
            metrics: Vec::new(),
            ..self
        }
        .and(names.into_iter().map(metric))
    }

    /// These options on each way of simulating that this machine has, slowest first. This is for
    /// the benchmark, and is no part of the API.
    #[doc(hidden)]
    pub fn on_each_path(&self) -> Vec<(&'static str, Self)> {
        let paths = [None]
            .into_iter()
            .chain(Vectors::available().into_iter().map(Some));
        let on = |vectors| Self {
            simulation: Simulation {
                vectors,
                ..self.simulation
            },
            ..self.clone()
        };
        paths
            .map(|vectors| (vectors.map_or("interpreter", Vectors::name), on(vectors)))
            .collect()
    }

    /// With these metrics as well, after the others.
    pub(crate) fn and(mut self, metrics: impl IntoIterator<Item = Metric>) -> Self {
        for metric in metrics {
            if !self.metrics.contains(&metric) {
                self.metrics.push(metric);
            }
        }
        self
    }

    /// Enough trials for a 95% half-width of this many percentage points.
    pub(crate) fn precision(self, points: f64) -> Result<Self> {
        if !(points > 0.0 && points <= 50.0) {
            return Err(Error::new(
                "the precision is in percentage points, above 0 and at most 50",
            ));
        }
        self.trials(simulate::trials_for(points / 100.0) as u64)
    }

    pub(crate) fn with_fractions(self, fractions: bool) -> Result<Self> {
        if fractions && self.engine == Some(Engine::Simulate) {
            return Err(Error::new(
                "fractions come from the exact engine, which --engine simulate leaves out",
            ));
        }
        Ok(Self { fractions, ..self })
    }

    /// For side questions, which want no trials unless a cell is too large to solve.
    pub(crate) fn solving(&self, metrics: &[Metric]) -> Self {
        Self {
            engine: None,
            metrics: metrics.into(),
            fractions: false,
            ..self.clone()
        }
    }

    /// For a quick look at the exact figures, where a cell that is too large hardly counts.
    pub(super) fn glancing(&self) -> Self {
        let simulation = Simulation {
            trials: 1,
            ..self.simulation
        };
        Self {
            simulation,
            budget: Budget::GLANCE,
            ..self.solving(&self.metrics)
        }
    }

    pub(crate) fn always_simulates(&self) -> bool {
        matches!(self.engine, Some(Engine::Simulate | Engine::Both))
    }

    /// The progress that one cell makes.
    pub(crate) fn work(&self) -> u64 {
        if self.always_simulates() {
            self.simulation.trials
        } else {
            1
        }
    }
}
