//! Where and by how much rules differ.

use serde::{Deserialize, Serialize};

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, measuring, tolerance};
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::comparison::{self, trend};
use crate::present::data;
use crate::render::format::Form;
use crate::render::printer::{Content, Rows};
use crate::study::axis::AxisName;
use crate::study::compare::{Pair, Verdict, comparable};
use crate::study::contrast::{Contrast, named_results};
use crate::study::cross_check::CrossCheck;
use crate::study::layout::find_axis;
use crate::study::options::Engine;
use crate::study::sweep::Sweep;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records, Form::Tree];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    /// The others are compared with the first.
    pub rules: Vec<String>,
    pub metric: Vec<String>,
    /// In percentage points.
    pub tolerance: Option<f64>,
    /// Whether the answer passes only if every verdict is identical or equivalent.
    pub check: bool,
    /// The axis for each of whose values to give the signed gap.
    pub by: Option<String>,
    #[serde(flatten)]
    pub grid: GridChoice,
    #[serde(flatten)]
    pub engine: EngineChoice,
}

pub struct Answer {
    pub sweeps: Vec<Sweep>,
    /// The first rule against each other one.
    pub pairs: Vec<Pair>,
    pub metrics: Vec<Metric>,
    /// For each pair, if prose was asked for.
    pub contrasts: Vec<Contrast>,
    by: Option<usize>,
    must_agree: bool,
}

impl Question {
    pub fn forms(&self) -> &'static [Form] {
        match self.by {
            Some(_) => &[Form::Prose, Form::Records],
            None => FORMS,
        }
    }

    pub fn ask(&self, form: Form, context: &Context) -> Result<Answer> {
        let rules = context.rules(&self.rules)?;
        if rules.len() < 2 {
            return Err(Error::new("a comparison needs two rules"));
        }
        let tolerance = tolerance(self.tolerance)?;
        let options = measuring(
            self.engine
                .options(self.by.is_none().then_some(Engine::Both))?,
            &self.metric,
            &rules,
        )?;
        comparable(&rules, &options.metrics)?;
        let cells = self.grid.cells(&rules, context)?;
        let denied = cells.axis(&AxisName::Fight).map(|_| Metric::Denied);
        let options = match self.metric.is_empty() {
            true => options.and(denied).and(named_results(&rules)),
            false => options,
        };
        let metrics = options.metrics.clone();
        if self.check && !metrics.iter().any(Metric::is_chance) {
            return Err(Error::new(phrase![
                control("check"),
                " needs a chance, since means get no verdict"
            ])
            .help(phrase![
                "add success, destroy or cleared to ",
                control("metric")
            ]));
        }
        let by =
            find_axis(&cells, self.by.as_deref()).map_err(|error| error.about(control("by")))?;

        let options = options.and(Contrast::NEEDS);
        let progress = context.start(rules.len() * cells.len(), &options);
        let sweeps = Sweep::of_each(&rules, &cells, &options, progress)?;
        context.warn_of_disagreement(&CrossCheck::of(&sweeps));
        let pairs = Pair::each(&sweeps, tolerance);
        let mut contrasts = Vec::new();
        if form == Form::Prose && by.is_none() {
            for pair in &pairs {
                contrasts.push(Contrast::of(pair, &metrics, &options, progress)?);
            }
        }
        Ok(Answer {
            sweeps,
            pairs,
            metrics,
            contrasts,
            by,
            must_agree: self.check,
        })
    }
}

impl Reply for Answer {
    fn content(&self, form: Form) -> Content<'_> {
        match (self.by, form) {
            (Some(axis), Form::Records) => {
                let (header, records) = trend::records(&self.pairs, axis, &self.metrics);
                let header: Vec<&str> = header.iter().map(String::as_str).collect();
                return Content::Records(Rows::of(&header, records));
            }
            (Some(axis), _) => {
                let document = trend::document(&self.pairs, axis, &self.metrics, self.notes());
                return Content::Document(document);
            }
            (None, _) => {}
        }
        let cells = &self.sweeps[0].cells;
        match form {
            Form::Tree => {
                Content::Tree(data::comparisons(&self.pairs, &self.metrics, &self.notes()))
            }
            Form::Records => {
                Content::Records(Rows::new(&data::differences_header(cells), |records| {
                    for pair in &self.pairs {
                        data::write_differences(records, pair, &pair.shared(&self.metrics))?;
                    }
                    Ok(())
                }))
            }
            _ => Content::Document(comparison::document(&self.contrasts, cells, self.notes())),
        }
    }

    fn notes(&self) -> Vec<String> {
        self.sweeps.iter().flat_map(notes::of_sweep).collect()
    }

    fn states_notes(&self) -> bool {
        true
    }

    fn passes(&self) -> bool {
        let agrees = |pair: &Pair, metric| {
            !matches!(
                pair.gaps(metric).verdict,
                Some(Verdict::Different | Verdict::Undecided)
            )
        };
        !self.must_agree
            || self
                .pairs
                .iter()
                .all(|pair| self.metrics.iter().all(|metric| agrees(pair, metric)))
    }
}
