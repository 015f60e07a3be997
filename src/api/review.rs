//! Oddities in a rule's design.

use serde::{Deserialize, Serialize};

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, measuring};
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewQuestion {
    pub rule: String,
    pub metric: Vec<String>,
    /// Whether the answer passes only if there is no reversal.
    pub check: bool,
    pub grid: GridChoice,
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
        let options = measuring(options, &self.metric, &rules)?;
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
