//! Every cell of a grid, as records.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice};
use super::grid::GridChoice;
use crate::error::Result;
use crate::notes;
use crate::present::data;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::cross_check::CrossCheck;
use crate::study::notes::Notes;
use crate::study::options::{Engine, Options};
use crate::study::sweep::Sweep;

pub const FORMS: &[Form] = &[Form::Records];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SweepQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    /// Add a column of exact fractions
    #[cfg_attr(feature = "cli", arg(long))]
    pub fractions: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct SweepAnswer {
    pub sweeps: Vec<Sweep>,
    pub fractions: bool,
}

impl SweepQuestion {
    pub fn ask(&self, context: &Context) -> Result<SweepAnswer> {
        let (rules, cells, options) = self.settle(context)?;
        let progress = context.start(rules.len() * cells.len(), &options);
        let sweeps = Sweep::of_each(&rules, &cells, &options, progress)?;
        context.warn_of_disagreement(&CrossCheck::of(&sweeps));
        Ok(SweepAnswer {
            sweeps,
            fractions: self.fractions,
        })
    }

    /// The same records, worked out a block at a time as they are written, so that the largest
    /// grid takes little memory. The shell is told the notes.
    pub fn streamed<'a>(&self, context: Context<'a>) -> Result<Content<'a>> {
        let (rules, cells, options) = self.settle(&context)?;
        let size = rules.len() * cells.len();
        let progress = context.start(size, &options);
        let grid = cells.clone();
        let header = data::sweep_header(&grid, options.fractions);
        Ok(Content::streamed(&header, move |records| {
            let mut cross_check = CrossCheck::default();
            for rule in &rules {
                let mut notes = Notes::default();
                for block in data::blocks(&cells) {
                    let sweep = Sweep::part(rule, &cells, block, &options, progress)?;
                    notes.add(&sweep);
                    cross_check.add(&sweep, size * options.metrics.len());
                    data::write_sweep(records, &sweep, &options.metrics, options.fractions)?;
                }
                context.note(&notes::sentences(rule, &notes));
            }
            context.warn_of_disagreement(&cross_check);
            Ok(())
        }))
    }

    fn settle(&self, context: &Context) -> Result<(Vec<Rule>, Cells, Options)> {
        let rules = context.rules(&self.rules)?;
        let options = self.engine.options(Some(Engine::Both))?;
        let options = self
            .metric
            .over(options, &rules)?
            .with_fractions(self.fractions)?;
        let cells = self.grid.cells(&rules, context)?;
        Ok((rules, cells, options))
    }
}

impl Reply for SweepAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        let header = data::sweep_header(&self.sweeps[0].cells, self.fractions);
        Content::streamed(&header, |records| {
            for sweep in &self.sweeps {
                data::write_sweep(records, sweep, &sweep.metrics, self.fractions)?;
            }
            Ok(())
        })
    }

    fn notes(&self) -> Vec<String> {
        self.sweeps.iter().flat_map(notes::of_sweep).collect()
    }
}
