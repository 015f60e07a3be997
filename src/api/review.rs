//! Oddities in a rule's design.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice};
use super::grid::{GridChoice, settle};
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::phrase::control;
use crate::present::review;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::study::review::{Review, whole_table};

pub const FORMS: &[Form] = &[Form::Prose, Form::Tree];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    pub rule: String,
    /// Exit with 1 if a higher level does worse, or a stronger creature is easier
    #[cfg_attr(feature = "cli", arg(long))]
    pub check: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct ReviewAnswer {
    pub review: Review,
    must_be_sound: bool,
}

impl ReviewQuestion {
    pub fn ask(&self, context: &Context) -> Result<ReviewAnswer> {
        let rules = context.rules([&self.rule])?;
        let options = self.engine.options(None)?.metrics::<&str>([]);
        let options = self.metric.over(options, &rules)?;
        if options.metrics == [Metric::Attempts] {
            let cause = "a review ignores attempts, since neither more nor fewer are better";
            return Err(Error::new(cause).about(control("metric")));
        }
        let grid = whole_table(self.grid.grid(&rules, context)?, &rules[0])?;
        let cells = settle(&grid, &rules, context)?;

        let options = options.for_one_engine(&options.metrics);
        let progress = context.start(cells.len(), &options);
        Ok(ReviewAnswer {
            review: Review::of(&rules[0], &cells, &options.metrics, &options, progress)?,
            must_be_sound: self.check,
        })
    }
}

impl Reply for ReviewAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        match form {
            Form::Tree => Content::Tree(review::tree(&self.review, &self.notes())),
            _ => Content::Document(review::document(&self.review, self.notes())),
        }
    }

    fn notes(&self) -> Vec<String> {
        notes::of_sweep(&self.review.sweep)
    }

    fn states_notes(&self) -> bool {
        true
    }

    fn passes(&self) -> bool {
        !(self.must_be_sound && self.review.has_reversal())
    }
}
