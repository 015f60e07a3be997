//! The input values that bring a rule closest to another.

use serde::{Deserialize, Serialize};

use super::Reply;
use super::asking::Asking;
use super::engine::{EngineChoice, measuring, tolerance};
use super::grid::GridChoice;
use super::spec::Spec;
use crate::error::Result;
use crate::notes;
use crate::present::fit;
use crate::render::format::Form;
use crate::render::printer::{Content, Rows};
use crate::study::compare::{Pair, comparable};
use crate::study::contrast::Finding;
use crate::study::fit::{Candidate, Search};
use crate::study::sweep::Sweep;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub rule: String,
    pub to: String,
    /// Names, and the values to try for each.
    pub vary: Vec<(String, String)>,
    pub metric: Vec<String>,
    /// In percentage points.
    pub tolerance: Option<f64>,
    /// What the winner's file is to call the rule's, if it will be in another folder.
    pub extends: Option<String>,
    #[serde(flatten)]
    pub grid: GridChoice,
    #[serde(flatten)]
    pub engine: EngineChoice,
}

pub struct Answer {
    pub search: Search,
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// The goal against the winner.
    pub pair: Pair,
    /// For each metric.
    pub findings: Vec<Finding>,
    /// The winner, as the text of a rule file.
    pub variant: String,
}

impl Question {
    pub fn ask(&self, asking: &Asking) -> Result<Answer> {
        let rules = asking.rules([&self.rule, &self.to])?;
        let tolerance = tolerance(self.tolerance)?;
        let options = measuring(
            self.engine.options(None)?.metrics(["success"]),
            &self.metric,
            &rules,
        )?;
        comparable(&rules, &options.metrics)?;
        let cells = self.grid.cells(&rules, asking)?;
        let search = Search::new(&rules[0], &self.vary, cells.len())?;

        let progress = asking.start(cells.len() * (search.variants.len() + 2), &options);
        let base = Sweep::run(&rules[1], &cells, &options, progress)?;
        let candidates = search.rank(&base, &options, progress)?;
        let winner = search.variant(candidates[0].variant)?;
        let pair = Pair {
            base,
            other: Sweep::run(&winner, &cells, &options, progress)?,
            tolerance,
        };
        let mut findings = Vec::new();
        for metric in &options.metrics {
            findings.push(Finding::new(&pair, metric, &options, progress)?);
        }

        let varied: Vec<&str> = self.vary.iter().map(|(name, _)| name.as_str()).collect();
        let spec = Spec::parse(&self.rule)?;
        let variant = spec
            .parent(&winner, &varied, self.extends.as_deref())
            .fitted(&rules[0], &rules[1].name);
        Ok(Answer {
            search,
            candidates,
            pair,
            findings,
            variant,
        })
    }
}

impl Reply for Answer {
    fn content(&self, form: Form) -> Content<'_> {
        if form == Form::Records {
            let (header, records) = fit::records(&self.search, &self.candidates);
            return Content::Records(Rows::of(&header, records));
        }
        Content::Document(fit::document(
            &self.search,
            &self.candidates,
            &self.findings,
        ))
    }

    fn notes(&self) -> Vec<String> {
        self.pair.sweeps().map(notes::of_sweep).concat()
    }
}
