//! What the means alone hide: where the lead changes hands, and how rules stand cell by cell.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::{LEVEL_WITHIN, Ranking, counted, mean};
use crate::metric::{Figure, Metric};
use crate::study::compare::sort_key;
use crate::study::luck;

/// Rules play alike if no figures are further apart than this: 2 points, or 2% of a mean over 1.
const ALIKE_WITHIN: f64 = 0.02;

/// Some levels in a row, and the rules that nothing beats at any of them.
pub struct LeadingRun {
    pub rules: Vec<usize>,
    pub levels: RangeInclusive<i64>,
    /// Whether some other rule is as good at one of those levels.
    pub is_shared: bool,
}

/// How a rule stands to another, in every cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Same,
    Alike,
    NeverBetter,
}

impl Ranking {
    /// From the lowest level up. Each lasts as long as it can.
    pub fn leading_runs(&self, metric: usize) -> Vec<LeadingRun> {
        let scores = &self.scores[metric];
        let widening = self.widening_for(self.levels.len());
        let mut runs: Vec<LeadingRun> = Vec::new();
        for (at, &level) in self.levels.iter().enumerate() {
            let means = || scores.iter().map(|score| &score.by_level[at]);
            let is_beaten = |own| means().any(|of| luck::is_above(of, own, widening, LEVEL_WITHIN));
            let best = (0..scores.len()).filter(|&rule| !is_beaten(&scores[rule].by_level[at]));
            let best: Vec<usize> = best.collect();
            match runs.last_mut() {
                Some(run) if run.rules.iter().any(|rule| best.contains(rule)) => {
                    run.is_shared |= run.rules != best;
                    run.rules.retain(|rule| best.contains(rule));
                    run.levels = *run.levels.start()..=level;
                }
                _ => runs.push(LeadingRun {
                    rules: best,
                    levels: level..=level,
                    is_shared: false,
                }),
            }
        }
        runs
    }

    /// The places along an axis at which all the rules of the first rank are beaten, by the rules
    /// that are best there.
    pub fn upsets(&self, metric: usize, axis: usize) -> IndexMap<Vec<usize>, Vec<usize>> {
        let along = |sweep| mean::along(sweep, &self.metrics[metric], axis);
        let means: Vec<Vec<Figure>> = self.sweeps.iter().map(along).collect();
        let widening = self.widening_for(means[0].len());
        let mut upsets: IndexMap<Vec<usize>, Vec<usize>> = IndexMap::new();
        for place in 0..means[0].len() {
            let here = || means.iter().map(|means| &means[place]);
            let Some(top) = here().max_by_key(|mean| mean.value().map(sort_key)) else {
                continue;
            };
            let is_best =
                |&rule: &usize| !luck::is_above(top, &means[rule][place], widening, LEVEL_WITHIN);
            let best = Vec::from_iter((0..means.len()).filter(is_best));
            if best.iter().all(|&rule| self.scores[metric][rule].rank > 1) {
                upsets.entry(best).or_default().push(place);
            }
        }
        upsets
    }

    /// The first of `others` that this rule is the same as; failing that, like; failing that,
    /// never better than. Nothing is claimed that luck could undo.
    pub fn relation(&self, rule: usize, others: &[usize]) -> Option<(Relation, usize)> {
        let widening = self.widening_for(counted(self.cells()).len());
        let relations = [Relation::Same, Relation::Alike, Relation::NeverBetter];
        relations.into_iter().find_map(|relation| {
            let holds = |&&other: &&usize| self.is_related(rule, relation, other, widening);
            Some((relation, *others.iter().find(holds)?))
        })
    }

    fn is_related(&self, rule: usize, relation: Relation, other: usize, widening: f64) -> bool {
        let (own, others) = (&self.sweeps[rule], &self.sweeps[other]);
        let holds = |cell, metric: &Metric| {
            let gap = own.minus(others, cell, metric).unwrap_or_default();
            let margin = own.margin_from(others, cell, metric);
            let blur = margin.unwrap_or_default() * widening;
            let size = own.figure(cell, metric).value().unwrap_or_default();
            match relation {
                Relation::Same => gap == 0.0 && margin.is_none(),
                Relation::Alike => gap.abs() + blur <= ALIKE_WITHIN * size.max(1.0),
                Relation::NeverBetter => metric.is_kindness() && gap + blur <= 0.0,
            }
        };
        // A first look at the means spares most pairs a look at their cells.
        let may_hold = |scores: &Vec<super::Score>| {
            let [own, others] = [rule, other].map(|rule| scores[rule].mean.value());
            let (own, others) = (own.unwrap_or_default(), others.unwrap_or_default());
            match relation {
                Relation::Same => (own - others).abs() <= LEVEL_WITHIN,
                Relation::Alike => (own - others).abs() <= ALIKE_WITHIN * (1.0 + own),
                Relation::NeverBetter => own <= others + LEVEL_WITHIN,
            }
        };
        let mut cells = counted(self.cells());
        self.scores.iter().all(may_hold)
            && cells.all(|cell| self.metrics.iter().all(|metric| holds(cell, metric)))
    }

    /// For comparing every pair of rules in this many places.
    fn widening_for(&self, places: usize) -> f64 {
        luck::widening(self.sweeps.len().pow(2) * self.metrics.len() * places)
    }
}
