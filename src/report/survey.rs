//! What the report asks of the engines, whatever its rules.

use super::{Brief, clearing};
use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;
use crate::render::chart::Chart;
use crate::rule::Rule;
use crate::study::compare::{Lineup, Pair};
use crate::study::contrast::{Contrast, named_results};
use crate::study::cross_check::CrossCheck;
use crate::study::layout::{AxisChoice, Layout};
use crate::study::options::Options;
use crate::study::rank::{Ranking, usual_metrics};
use crate::study::review::{Review, whole_table};
use crate::study::sweep::{Sweep, changing};
use crate::study::table::{Request, Tabulation};

pub struct Survey<'a> {
    pub brief: &'a Brief<'a>,
    /// Each rule over the whole grid.
    pub sweeps: Vec<Sweep>,
    pub check: CrossCheck,
    /// The metrics in which the rules are compared.
    pub compared: Vec<Metric>,
    /// The first rule against each other one.
    pub contrasts: Vec<Contrast>,
    /// For three rules or more.
    pub ranking: Option<Ranking>,
    /// The map of `success`, at the first value of any further axis.
    pub layout: Layout,
    /// For each rule.
    pub reviews: Vec<Option<Review>>,
    pub clearing: Option<Chart>,
    /// For each rule's printed sheet.
    pub tabulations: Vec<Tabulation>,
}

impl<'a> Survey<'a> {
    pub fn of(brief: &'a Brief<'a>, has_sheets: bool, progress: Progress) -> Result<Self> {
        let compared = match brief.has_chosen_metrics {
            true => brief.options.clone(),
            false => brief.options.clone().and(named_results(brief.rules)),
        };
        let options = compared.clone().and(Metric::STANDARD);
        let options = options.and(usual_metrics(brief.cells));
        let Brief { rules, cells, .. } = *brief;
        let lineup = Lineup::run(rules, cells, brief.tolerance, &options, progress)?;

        let progress = progress.uncounted();
        let mut contrasts = Vec::new();
        for pair in lineup.pairs() {
            let metrics = comparable(&pair, &compared.metrics);
            contrasts.push(Contrast::of(&pair, &metrics, &options, progress)?);
        }
        let named = Some(&compared.metrics[..]).filter(|_| brief.has_chosen_metrics);
        let ranking = Some(Ranking::of_lineup(&lineup, named));
        let ranking = ranking.filter(|it| it.sweeps.len() > 2 && !it.metrics.is_empty());
        let ranking = ranking.map(|ranking| ranking.with_worth(&options, progress));
        let sweeps = lineup.sweeps;
        let changing = changing(&sweeps, &[Metric::Success], &options, progress)?;
        let layout = Layout {
            panels: vec![0],
            ..Layout::new(brief.cells, &changing, &AxisChoice::default())?
        };
        let tabulations = match has_sheets {
            true => tabulations(brief, &options, progress)?,
            false => Vec::new(),
        };
        let reviews = brief.rules.iter().map(|rule| review(rule, brief, progress));
        Ok(Self {
            brief,
            check: CrossCheck::of(&sweeps),
            compared: compared.metrics,
            contrasts,
            ranking: ranking.transpose()?,
            layout,
            reviews: reviews.collect::<Result<_>>()?,
            clearing: clearing::chart(brief, progress)?,
            tabulations,
            sweeps,
        })
    }
}

/// Those of some metrics that can be compared in this pair, or else the standard ones.
fn comparable(pair: &Pair, metrics: &[Metric]) -> Vec<Metric> {
    let is_comparable = |metric: &&Metric| match metric {
        Metric::Named(_) => pair.base.has(metric) || pair.other.has(metric),
        _ => pair.base.has(metric) && pair.other.has(metric),
    };
    let metrics: Vec<Metric> = metrics.iter().filter(is_comparable).cloned().collect();
    if metrics.is_empty() {
        Metric::STANDARD.into()
    } else {
        metrics
    }
}

/// A rule with rows of its own is read by those, as `review` reads it. If it cannot be worked out
/// for some row that the report itself does not need, there is no review.
fn review(rule: &Rule, brief: &Brief, progress: Progress) -> Result<Option<Review>> {
    let cells = whole_table(brief.grid.clone(), rule).and_then(|grid| grid.cells([rule]));
    let options = &brief.options.solving(&[]);
    let review = cells.and_then(|cells| Review::of(rule, &cells, &[], options, progress));
    progress.advance(0)?;
    Ok(review.ok())
}

fn tabulations(brief: &Brief, options: &Options, progress: Progress) -> Result<Vec<Tabulation>> {
    let options = options.solving(&[Metric::Success]);
    let tabulate = |rule| Tabulation::of(rule, brief.cells, &options, Request::default(), progress);
    brief.rules.chunks(1).map(tabulate).collect()
}
