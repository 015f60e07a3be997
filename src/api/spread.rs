//! The whole distribution of a number of creatures or attempts, with rules side by side.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::EngineChoice;
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::notes;
use crate::phrase::{control, phrase};
use crate::present::spread::Spreads;
use crate::progress::Progress;
use crate::render::chart::MOST_PANELS;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::spread::{self, Spread};
use crate::text::thousands;

pub const FORMS: &[Form] = &[Form::Prose, Form::Records, Form::Chart];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SpreadQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    /// What to count: removed, destroyed, affected, attempts, or one of the rule's own results [default: removed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub of: Option<String>,
    /// Give exact fractions too
    #[cfg_attr(feature = "cli", arg(long))]
    pub fractions: bool,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct SpreadAnswer {
    /// For each rule.
    pub spreads: Vec<Spread>,
    /// The axes along which any of them changes.
    pub changing: Vec<usize>,
    fractions: bool,
}

impl SpreadQuestion {
    pub fn ask(&self, form: Form, context: &Context) -> Result<SpreadAnswer> {
        let rules = context.rules(&self.rules)?;
        let counted = rules.iter().map(|rule| self.counted(rule));
        let metrics: Vec<Metric> = counted.collect::<Result<_>>()?;
        let options = self.engine.options(None)?.with_fractions(self.fractions)?;
        let cells = self.grid.cells(&rules, context)?;

        if form == Form::Chart && cells.len() > MOST_PANELS {
            let progress = Progress::new(context.shell).uncounted();
            let axes = spread::surely_changing(&rules[0], &metrics[0], &cells, &options, progress)?;
            few_enough_panels(&cells, &axes)?;
        }

        let progress = context.start(rules.len() * cells.len(), &options);
        let mut spreads = Vec::new();
        for (rule, metric) in rules.iter().zip(&metrics) {
            spreads.push(Spread::of(rule, metric, &cells, &options, progress)?);
        }
        context.warn_of_disagreement(&spread::cross_check(&spreads));
        let changing = spread::changing(&spreads);
        if form == Form::Chart {
            few_enough_panels(&cells, &changing)?;
        }
        Ok(SpreadAnswer {
            spreads,
            changing,
            fractions: self.fractions,
        })
    }

    fn counted(&self, rule: &Rule) -> Result<Metric> {
        let name = self.of.as_deref().map_or("removed", str::trim);
        let mut counts = rule.metrics();
        counts.retain(|metric| !metric.is_chance());
        if let Some(metric) = counts.iter().find(|metric| metric.name() == name) {
            return Ok(metric.clone());
        }
        let cause = match rule.own_metric(&Metric::called(name)) {
            Some(_) => format!("`{name}` is not a number of creatures or attempts"),
            None => format!("{} has no result `{name}`", rule.name),
        };
        let error = Error::new(cause).suggest(name, counts.iter().map(Metric::name));
        Err(error.about(control("of")))
    }
}

fn few_enough_panels(cells: &Cells, changing: &[usize]) -> Result<()> {
    let panels: usize = changing
        .iter()
        .map(|&axis| cells.axes[axis].len())
        .product();
    if panels <= MOST_PANELS {
        return Ok(());
    }
    let cause = format!(
        "a chart shows at most {MOST_PANELS} encounters, and there are {} or more",
        thousands(panels)
    );
    Err(Error::new(cause).help(phrase![
        "choose some, as with ",
        control("level").set_to("1,3,5"),
        " and ",
        control("hd").set_to("2")
    ]))
}

impl Reply for SpreadAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        let spreads = Spreads::new(&self.spreads, &self.changing);
        match form {
            Form::Records => Content::records(spreads.records(self.fractions)),
            Form::Chart => Content::Chart(spreads.chart(self.notes())),
            _ => Content::Document(spreads.document(self.notes())),
        }
    }

    fn notes(&self) -> Vec<String> {
        let sentences = |spread: &Spread| notes::sentences(&spread.sweep.rule, &spread.notes());
        self.spreads.iter().flat_map(sentences).collect()
    }

    fn states_notes(&self) -> bool {
        true
    }
}
