//! Any number of rules in order of strength, and what each is worth in levels.

mod entries;

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::{EngineChoice, MetricChoice};
use super::grid::GridChoice;
use super::spec::pair;
use super::table::PAGE;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::phrase::control;
use crate::present::rank::{Entrant, Standings, StandingsWriter};
use crate::render::document::{Block, Document};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::compare::{comparable, meets_turn_numbers};
use crate::study::cross_check::CrossCheck;
use crate::study::rank::{self, Ranking, variation};
use crate::study::sweep::Sweep;

pub use crate::study::rank::few_enough_rules;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records, Form::Sheet, Form::Chart];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RankQuestion {
    /// The first is the baseline. One alone is set against a step of each of its inputs
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    /// Try each of these values of an input, alone
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=VALUES", value_parser = pair))]
    pub vary: Vec<(String, String)>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub metric: MetricChoice,
    /// Your own title
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = PAGE))]
    pub title: Option<String>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct RankAnswer {
    ranking: Ranking,
    entrants: Vec<Entrant>,
    /// The metric that puts the rules in order.
    by: Metric,
    /// The inputs that could not be given a step, where the others were.
    unstepped: Vec<String>,
    title: Option<String>,
}

impl RankQuestion {
    pub fn ask(&self, context: &Context) -> Result<RankAnswer> {
        let (entries, cells) = self.entries(context)?;
        let loaded = entries.iter().filter_map(|entry| entry.rule.as_ref().ok());
        let loaded: Vec<Rule> = loaded.cloned().collect();
        let options = self.engine.options(None)?.metrics::<&str>([]);
        let options = options.and(rank::usual_metrics(&cells));
        let options = self.metric.over(options, &loaded)?;
        let metrics = options.metrics.clone();
        if !metrics.iter().all(|metric| rank::can_rank(metric, &cells)) {
            let cause = "a mixed group is ranked as a whole, but an outcome is one kind's";
            return Err(Error::new(cause).about(control("metric")));
        }

        rank::few_enough_cells(loaded.len(), &cells)?;
        let progress = context.start(loaded.len() * rank::counted(&cells).len(), &options);
        let sweep = |rule: Rule| {
            comparable([&rule], &metrics)?;
            meets_turn_numbers(&rule, &loaded, &cells)?;
            Sweep::part(&rule, &cells, rank::counted(&cells), &options, progress)
        };
        let mut sweeps = Vec::new();
        let mut entrants = Vec::new();
        for entry in entries {
            let title = entry.title(context);
            let place = match entry.rule.and_then(sweep) {
                Err(error) if error.is_stop() => return Err(error),
                Err(error) => Err(error),
                Ok(sweep) => {
                    sweeps.push(sweep);
                    Ok(sweeps.len() - 1)
                }
            };
            entrants.push(Entrant {
                spec: entry.spec,
                name: entry.name,
                title,
                variation: entry.variation,
                partners: None,
                place,
            });
        }
        if let Err(error) = &entrants[0].place
            && (sweeps.is_empty() || self.rules.len() == 1)
        {
            return Err(error.clone());
        }
        for entrant in &entrants {
            if let Err(error) = &entrant.place {
                let subject = format!("{} is not ranked", entrant.title);
                context.warn(error.clone().about(subject));
            }
        }
        context.warn_of_disagreement(&CrossCheck::of(&sweeps));
        let ranking = Ranking::of(sweeps, entrants[0].place.is_ok(), &metrics);
        let ranking = ranking.with_worth(&options, progress.uncounted())?;
        explain_idle_inputs(&mut entrants, &ranking);
        let takes_steps = self.rules.len() == 1 && self.vary.is_empty();
        Ok(RankAnswer {
            unstepped: match takes_steps {
                true => variation::unstepped(&loaded[0], &cells),
                false => Vec::new(),
            },
            by: rank::ordering_metric(&metrics, self.metric.is_given()),
            title: self.title.clone().filter(|title| !title.trim().is_empty()),
            ranking,
            entrants,
        })
    }
}

/// Finds the partners of each input of which nothing that was tried changes a figure.
fn explain_idle_inputs(entrants: &mut [Entrant], ranking: &Ranking) {
    let input = |entrant: &Entrant| entrant.variation.as_ref().map(|(name, _)| name.clone());
    let is_idle = |entrant: &Entrant| {
        let mut scores = ranking.scores.iter();
        let is_nil =
            |rule: &usize| scores.all(|of| of[*rule].advantage.is_some_and(|it| it.is_nil()));
        entrant.place.as_ref().is_ok_and(is_nil)
    };
    for tried in entrants.chunk_by_mut(|one, next| input(one) == input(next)) {
        if let Some(last) = &tried[tried.len() - 1].variation
            && tried.iter().all(is_idle)
        {
            let partners = variation::partners(&ranking.sweeps[0].rule, last, ranking.cells());
            for entrant in tried {
                entrant.partners = Some(partners.clone());
            }
        }
    }
}

impl RankAnswer {
    pub fn standings(&self) -> Standings {
        self.writer().standings()
    }

    fn writer(&self) -> StandingsWriter<'_> {
        let mut writer = StandingsWriter::new(&self.ranking, &self.entrants, &self.by);
        writer.unstepped = &self.unstepped;
        writer
    }
}

impl Reply for RankAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        let writer = self.writer();
        match form {
            Form::Records => Content::records(writer.records()),
            Form::Chart => {
                let mut chart = writer.chart();
                if let Some(title) = &self.title {
                    chart.subtitle = format!("{}. {}", chart.title, chart.subtitle);
                    chart.title = title.clone();
                }
                chart.notes.extend(self.notes());
                Content::Chart(chart)
            }
            _ => {
                let title = self.title.clone().unwrap_or_else(|| writer.title());
                let mut document = Document::titled(title);
                if let (Some(chart), Form::Sheet) = (writer.add_to(&mut document), form) {
                    let file = String::new();
                    document.blocks.push(Block::Chart { file, chart });
                }
                Content::Document(document)
            }
        }
    }

    fn notes(&self) -> Vec<String> {
        self.writer().notes()
    }

    fn states_notes(&self) -> bool {
        true
    }

    fn passes(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.place.is_ok())
    }
}
