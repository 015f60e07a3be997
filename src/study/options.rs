//! Which engine runs, and how hard.

use indexmap::IndexSet;

use crate::error::{Error, Result};
use crate::exact::Budget;
use crate::metric::{Metric, OutcomeName};
use crate::phrase::{control, phrase};
use crate::rule::Rule;
use crate::simulate::{self, Simulation, Vectors};

const MOST_TRIALS: u64 = 1_000_000_000_000;

/// Which engine answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Whether the cells of a grid share that. Whoever names an engine gives each the whole of it.
    pub(crate) shares_budget: bool,
    /// Whether trials check exact figures, once for like cells. They are not that cell's own.
    pub(crate) checks_like_cells: bool,
}

impl Default for Options {
    fn default() -> Self {
        let simulation = Simulation {
            trials: 100_000,
            seed: 1,
            vectors: Some(Vectors::best()),
        };
        Self {
            engine: None,
            simulation,
            metrics: Metric::STANDARD.into(),
            fractions: false,
            budget: Budget::FULL,
            shares_budget: true,
            checks_like_cells: false,
        }
    }
}

impl Options {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self {
            engine: Some(engine),
            shares_budget: false,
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

    /// Chooses the metrics: standard ones, results that a rule names, or `outcome:NAME`.
    #[must_use]
    pub fn metrics<S: AsRef<str>>(self, names: impl IntoIterator<Item = S>) -> Self {
        self.only(names.into_iter().map(|name| Metric::called(name.as_ref())))
    }

    /// These options on each way of simulating that this machine has, slowest first. This is for
    /// the benchmark, and is no part of the API.
    #[doc(hidden)]
    pub fn on_each_path(&self) -> Vec<(&'static str, Self)> {
        let on = |vectors| Self {
            simulation: Simulation {
                vectors,
                ..self.simulation
            },
            ..self.clone()
        };
        let mut paths = vec![("interpreter", on(None))];
        for (name, vectors) in Vectors::available() {
            paths.push((name, on(Some(vectors))));
        }
        paths
    }

    pub(super) fn only(mut self, metrics: impl IntoIterator<Item = Metric>) -> Self {
        self.metrics.clear();
        self.and(metrics)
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

    /// With each metric as these rules have it: a result of theirs wins over a metric of ours.
    /// Refuses one that none of them has.
    pub(crate) fn for_rules<'r>(&self, rules: impl IntoIterator<Item = &'r Rule>) -> Result<Self> {
        let rules: Vec<&Rule> = rules.into_iter().collect();
        let own = |metric: &Metric| {
            let owned = rules.iter().filter_map(|rule| rule.own_metric(metric));
            let own = owned.min_by_key(|own| !matches!(own, Metric::Named(_)));
            own.ok_or_else(|| no_such_metric(metric, &rules))
        };
        let metrics: Vec<Metric> = self.metrics.iter().map(own).collect::<Result<_>>()?;
        Ok(self.clone().only(metrics))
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
            return Err(Error::new(phrase![
                "fractions come from the exact engine, which ",
                control("engine").set_to("simulate"),
                " leaves out"
            ]));
        }
        Ok(Self { fractions, ..self })
    }

    /// For each cell of a grid of this size.
    pub(super) fn for_one_of(&self, cells: usize) -> Self {
        let mut options = self.clone();
        if self.shares_budget && !self.fractions {
            options.budget = self.budget.for_one_of(cells);
        }
        options
    }

    /// For an answer that shows an estimate only where it has no exact figure.
    pub(crate) fn checking_like_cells(self) -> Self {
        Self {
            engine: None,
            checks_like_cells: true,
            ..self
        }
    }

    /// For side questions, which want no trials unless a cell is too large to solve.
    pub(crate) fn solving(&self, metrics: &[Metric]) -> Self {
        Self {
            engine: None,
            metrics: metrics.into(),
            fractions: false,
            checks_like_cells: false,
            ..self.clone()
        }
    }

    /// For further figures, which need no cross-check.
    pub(crate) fn for_one_engine(&self, metrics: &[Metric]) -> Self {
        Self {
            engine: self.engine.filter(|engine| *engine != Engine::Both),
            ..self.solving(metrics)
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

fn no_such_metric(metric: &Metric, rules: &[&Rule]) -> Error {
    let outcomes = rules.iter().flat_map(|rule| rule.outcome_metrics());
    let as_outcome = Metric::Outcome(OutcomeName::new(metric.name()));
    let known: Vec<Metric> = if metric.is_outcome() {
        outcomes.collect()
    } else if rules
        .iter()
        .any(|rule| rule.own_metric(&as_outcome).is_some())
    {
        return Error::new(format!("there is no metric `{}`", metric.name())).help(format!(
            "the chance of that outcome is `{}`",
            as_outcome.name()
        ));
    } else {
        rules
            .iter()
            .flat_map(|rule| rule.metrics())
            .chain(Metric::optional())
            .collect()
    };
    let names: IndexSet<&str> = known.iter().map(Metric::name).collect();
    Error::new(format!("there is no metric `{}`", metric.name())).suggest(metric.name(), names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_of_fractions_leaves_the_engine_for_the_shell_to_name() {
        let options = Options {
            engine: Some(Engine::Simulate),
            ..Options::default()
        };
        let error = options.with_fractions(true).err().unwrap();
        assert_eq!(
            error
                .details()
                .cause
                .spelled(|control| format!("[{}]", control.name)),
            "fractions come from the exact engine, which [engine] leaves out"
        );
    }
}
