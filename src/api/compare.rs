//! Where and by how much rules differ.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice, tolerance};
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::comparison::{self, trend};
use crate::present::rank::headline::headline;
use crate::present::rank::{Entrant, StandingsWriter};
use crate::present::{data, defaults};
use crate::render::document::Document;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::study::axis::AxisName;
use crate::study::compare::{Lineup, Pair, Verdict, comparable};
use crate::study::contrast::{Contrast, most_important, named_results};
use crate::study::cross_check::CrossCheck;
use crate::study::layout::find_axis;
use crate::study::options::Engine;
use crate::study::rank::{Ranking, ordering_metric};

pub const FORMS: &[Form] = &[Form::Prose, Form::Records, Form::Tree];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CompareQuestion {
    /// The others are compared with the first.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub rules: Vec<String>,
    /// The widest gap that counts as equivalent, in percentage points [default: 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "POINTS"))]
    pub tolerance: Option<f64>,
    /// Exit with 1 unless every verdict is identical or equivalent
    #[cfg_attr(feature = "cli", arg(long))]
    pub check: bool,
    /// Give the signed gap for each value of this axis, such as level
    #[cfg_attr(feature = "cli", arg(long, value_name = "AXIS"))]
    pub by: Option<String>,
    /// Whether to work out worth in levels for the headline, even between two rules.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub worth: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct CompareAnswer {
    lineup: Lineup,
    pub metrics: Vec<Metric>,
    /// For each pair, if prose was asked for.
    pub contrasts: Vec<Contrast>,
    /// The same. Three rules or more open with it.
    ranking: Option<Ranking>,
    /// The metric that puts them in order.
    ranked_by: Metric,
    by: Option<usize>,
    must_agree: bool,
}

impl CompareQuestion {
    pub fn forms(&self) -> &'static [Form] {
        match self.by {
            Some(_) => &[Form::Prose, Form::Records],
            None => FORMS,
        }
    }

    pub fn ask(&self, form: Form, context: &Context) -> Result<CompareAnswer> {
        let rules = context.rules(&self.rules)?;
        if rules.len() < 2 {
            return Err(Error::new("a comparison needs two rules"));
        }
        let tolerance = tolerance(self.tolerance)?;
        let engine = self.by.is_none().then_some(Engine::Both);
        let options = self.metric.over(self.engine.options(engine)?, &rules)?;
        comparable(&rules, &options.metrics)?;
        let cells = self.grid.cells(&rules, context)?;
        // Data and checks keep to the metrics that every comparison has.
        let is_told = form == Form::Prose && !self.check;
        let denied = (is_told && cells.axis(&AxisName::Fight).is_some()).then_some(Metric::Denied);
        let options = match self.metric.is_given() {
            true => options,
            false => options.and(denied).and(named_results(&rules)),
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

        let mut options = options.and(Contrast::NEEDS);
        if form == Form::Prose && by.is_none() && self.engine.engine.is_none() {
            options = options.checking_like_cells();
        }
        let progress = context.start(rules.len() * cells.len(), &options);
        let lineup = Lineup::run(&rules, &cells, tolerance, &options, progress)?;
        context.warn_of_disagreement(&CrossCheck::of(&lineup.sweeps));
        let named = Some(&metrics[..]).filter(|_| self.metric.is_given());
        let mut contrasts = Vec::new();
        let mut ranking = None;
        if form == Form::Prose && by.is_none() {
            for pair in lineup.pairs() {
                contrasts.push(Contrast::of(&pair, &metrics, &options, progress)?);
            }
            let ranks = Ranking::of_lineup(&lineup, named);
            ranking = Some(match self.worth || rules.len() > 2 {
                true => ranks.with_worth(&options, progress.uncounted())?,
                false => ranks,
            });
        }
        Ok(CompareAnswer {
            ranked_by: ordering_metric(&metrics, named.is_some()),
            lineup,
            metrics,
            contrasts,
            ranking,
            by,
            must_agree: self.check,
        })
    }
}

impl CompareAnswer {
    /// How the second rule stands to the first, in one line. Empty unless prose was asked for.
    pub fn headline(&self) -> String {
        let ranking = self.ranking.as_ref();
        let line = |ranking| headline(ranking, &self.contrasts[0].findings);
        ranking.map(line).unwrap_or_default()
    }

    /// The metric in which those two differ most, if they do.
    pub fn widest(&self) -> Option<&Metric> {
        Some(&most_important(&self.contrasts.first()?.findings)?.metric)
    }

    fn notes_in_prose(&self) -> Vec<String> {
        [defaults::notes(&self.lineup.sweeps), self.notes()].concat()
    }

    fn document(&self) -> Document {
        let is_of_many =
            |ranking: &&Ranking| ranking.sweeps.len() > 2 && !ranking.metrics.is_empty();
        let Some(ranking) = self.ranking.as_ref().filter(is_of_many) else {
            return comparison::document(&self.contrasts, self.notes_in_prose());
        };
        let entrants = Entrant::each_of(ranking);
        let standings = StandingsWriter::new(ranking, &entrants, &self.ranked_by);
        comparison::of_many(&standings, &self.contrasts)
    }
}

impl Reply for CompareAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        let (lineup, metrics) = (&self.lineup, &self.metrics);
        match (self.by, form) {
            (Some(axis), Form::Records) => Content::records(trend::records(lineup, axis, metrics)),
            (Some(axis), _) => Content::Document(trend::document(
                lineup,
                axis,
                metrics,
                self.notes_in_prose(),
            )),
            (None, Form::Tree) => Content::Tree(data::comparisons(lineup, metrics, &self.notes())),
            (None, Form::Records) => {
                let header = data::differences_header(lineup.cells());
                Content::streamed(&header, |records| {
                    for pair in lineup.pairs() {
                        data::write_differences(records, &pair, &pair.shared(metrics))?;
                    }
                    Ok(())
                })
            }
            (None, _) => Content::Document(self.document()),
        }
    }

    fn notes(&self) -> Vec<String> {
        let sweeps = self.lineup.sweeps.iter();
        sweeps.flat_map(notes::of_sweep).collect()
    }

    fn states_notes(&self) -> bool {
        true
    }

    fn passes(&self) -> bool {
        let agrees = |pair: Pair| {
            let mut verdicts = self.metrics.iter().map(|metric| pair.gaps(metric).verdict);
            !verdicts.any(|it| matches!(it, Some(Verdict::Different | Verdict::Undecided)))
        };
        !self.must_agree || self.lineup.pairs().all(agrees)
    }
}
