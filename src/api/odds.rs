//! One encounter, explained.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice};
use super::grid::GridChoice;
use super::sweep;
use crate::error::Result;
use crate::metric::Metric;
use crate::notes;
use crate::present::odds;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::axis::AxisName;
use crate::study::odds::Odds;
use crate::study::options::Options;
use crate::study::sweep::Sweep;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    /// Give exact fractions too
    #[cfg_attr(feature = "cli", arg(long))]
    pub fractions: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct OddsAnswer {
    /// For each rule.
    pub odds: Vec<Odds>,
}

impl OddsQuestion {
    pub fn ask(&self, context: &Context) -> Result<OddsAnswer> {
        let rules = context.rules(&self.rules)?;
        let cells = self.grid.encounter(&rules, context)?;
        let every_metric = self
            .engine
            .options(None)?
            .and(rules.iter().flat_map(Rule::metrics))
            .and(cells.axis(&AxisName::Fight).map(|_| Metric::Denied));
        let options = self.options(every_metric, &rules)?;
        // Each kind is worked out in its group, and then alone.
        let progress = context.start(rules.len() * cells.len() * 2, &options);
        let odds = rules
            .iter()
            .map(|rule| Odds::of(rule, &cells, &options, progress));
        Ok(OddsAnswer {
            odds: odds.collect::<Result<_>>()?,
        })
    }

    /// The figures alone, as a sweep gives them.
    pub fn figures(&self, context: &Context) -> Result<sweep::SweepAnswer> {
        let rules = context.rules(&self.rules)?;
        let cells = self.grid.encounter(&rules, context)?;
        let options = self.options(self.engine.options(None)?, &rules)?;
        let progress = context.start(rules.len() * cells.len(), &options);
        Ok(sweep::SweepAnswer {
            sweeps: Sweep::of_each(&rules, &cells, &options, progress)?,
            fractions: self.fractions,
        })
    }

    fn options(&self, default: Options, rules: &[Rule]) -> Result<Options> {
        self.metric
            .over(default, rules)?
            .with_fractions(self.fractions)
    }
}

impl Reply for OddsAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        Content::Document(odds::document(&self.odds))
    }

    fn notes(&self) -> Vec<String> {
        self.odds
            .iter()
            .flat_map(|odds| notes::of_sweep(&odds.sweep))
            .collect()
    }

    fn states_notes(&self) -> bool {
        true
    }
}
