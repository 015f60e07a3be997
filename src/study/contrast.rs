//! All that is worked out to say how two rules differ.

use indexmap::{IndexMap, IndexSet};

use super::asterisks::{Asterisks, adjust};
use super::compare::{Gaps, Pair, precedence, sort_key};
use super::options::Options;
use super::region::Region;
use super::sweep::changing;
use crate::error::Result;
use crate::metric::{Figure, Metric};
use crate::progress::Progress;
use crate::rule::Rule;

pub struct Contrast {
    pub pair: Pair,
    /// One for each metric.
    pub findings: Vec<Finding>,
    /// The axes along which the first attempt's chances change.
    pub changing: Vec<usize>,
    pub asterisks: Option<Asterisks>,
}

/// One metric of a pair of sweeps.
#[derive(Clone)]
pub struct Finding {
    pub pair: Pair,
    pub metric: Metric,
    /// The axes along which either rule's figure changes.
    pub changing: Vec<usize>,
    /// Exact cells that differ only along another axis count once.
    pub gaps: Gaps,
    /// Widest first. Those that could be the luck of the trials are left out.
    pub differences: Vec<Difference>,
}

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub cell: usize,
    /// Other minus base.
    pub by: f64,
}

/// Which way the other rule's figures lie from the base's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    Neither,
    Higher,
    Lower,
    Both,
}

/// Some cells with the same difference.
pub struct Patch {
    pub cells: Vec<usize>,
    /// If they are just those of a simple shape.
    pub region: Option<Region>,
    /// Whether they all have the same two figures.
    pub is_uniform: bool,
}

/// The results that any of these rules names.
pub fn named_results<'r>(rules: impl IntoIterator<Item = &'r Rule>) -> Vec<Metric> {
    let names: IndexSet<&str> = rules.into_iter().flat_map(Rule::results).collect();
    let named = names.into_iter().map(|name| Metric::Named(name.into()));
    named.collect()
}

impl Contrast {
    /// The sweeps must have these metrics, as well as those named.
    pub const NEEDS: [Metric; 2] = [Metric::Success, Metric::Destroy];

    pub fn of(
        pair: &Pair,
        metrics: &[Metric],
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let sweeps = pair.sweeps().map(Clone::clone);
        let applies = |metric: &&Metric| sweeps.iter().any(|sweep| sweep.has(metric));
        let finding = |metric| Finding::new(pair, metric, options, progress);
        let findings = metrics.iter().filter(applies).map(finding);
        Ok(Self {
            pair: pair.clone(),
            findings: findings.collect::<Result<_>>()?,
            changing: changing(&sweeps, &Self::NEEDS, options, progress)?,
            asterisks: adjust(pair, options, progress)?,
        })
    }
}

/// The finding with the widest difference, or the first of several that tie. `None` if the rules
/// show no difference at all.
pub fn most_important(findings: &[Finding]) -> Option<&Finding> {
    let differing = findings.iter().filter(|finding| finding.widest().is_some());
    differing.min_by_key(|finding| precedence(&finding.metric, finding.weight()))
}

impl Finding {
    pub fn new(
        pair: &Pair,
        metric: &Metric,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let sweeps = pair.sweeps().map(Clone::clone);
        let changing = changing(&sweeps, std::slice::from_ref(metric), options, progress)?;
        let mut gaps = pair.gaps(metric);
        if gaps.is_exact {
            gaps = pair.gaps_in(metric, &pair.base.cells.across(&changing));
        }
        let widening = pair.widening();
        let beyond_luck = |&cell: &usize| {
            let by = pair.difference(cell, metric)?;
            let margin = pair.margin(cell, metric).unwrap_or_default();
            (by.abs() > margin * widening).then_some(Difference { cell, by })
        };
        Ok(Self {
            pair: pair.clone(),
            metric: metric.clone(),
            differences: gaps.worst.iter().filter_map(beyond_luck).collect(),
            gaps,
            changing,
        })
    }

    pub fn widest(&self) -> Option<Difference> {
        self.differences.first().copied()
    }

    /// The widest difference that goes the other way from the widest of all.
    pub fn widest_against(&self) -> Option<Difference> {
        let widest = self.widest()?;
        let mut differences = self.differences.iter().copied();
        differences.find(|difference| difference.by.signum() != widest.by.signum())
    }

    pub fn lean(&self) -> Lean {
        match self.widest() {
            None => Lean::Neither,
            Some(_) if self.widest_against().is_some() => Lean::Both,
            Some(widest) if widest.by > 0.0 => Lean::Higher,
            Some(_) => Lean::Lower,
        }
    }

    /// Its cells are then views of one encounter, which it would mislead to count or to average.
    pub fn is_of_mixed_group(&self) -> bool {
        self.pair.base.cells.situation(0).0.foes.len() > 1
    }

    /// For the base, and then the other.
    pub fn figures(&self, cell: usize) -> [&Figure; 2] {
        self.pair.figures(cell, &self.metric)
    }

    /// Other minus base, over all the cells.
    pub fn mean_difference(&self) -> f64 {
        let differences = self.gaps.worst.iter();
        let differences = differences.filter_map(|&cell| self.pair.difference(cell, &self.metric));
        differences.sum::<f64>() / self.gaps.cells.max(1) as f64
    }

    /// The widest gap that the luck of the trials could make, or hide.
    pub fn blur(&self) -> Option<f64> {
        Some(self.gaps.margin? * self.pair.widening())
    }

    /// How much the widest difference matters, from 0 to 1.
    pub fn weight(&self) -> f64 {
        let weight = |gap: &Difference| self.pair.weight(gap.cell, &self.metric, gap.by);
        self.differences.iter().map(weight).fold(0.0, f64::max)
    }

    /// The few widest differences, each with all the cells that tie for it.
    pub fn patches(&self, most: usize) -> Vec<Patch> {
        let cells = &self.pair.base.cells;
        // Estimates of what is really one cell differ by luck alone.
        let mut places = IndexSet::new();
        let mut ties: IndexMap<i64, Vec<usize>> = IndexMap::new();
        for &Difference { cell, by } in &self.differences {
            let place = self.changing.iter().map(|&axis| cells.along(axis, cell));
            let has_room = ties.len() < most || ties.contains_key(&sort_key(by));
            if has_room && places.insert(place.collect::<Vec<_>>()) {
                ties.entry(sort_key(by)).or_default().push(cell);
            }
        }
        ties.into_values().map(|cells| self.patch(cells)).collect()
    }

    /// Whether luck could not have made another gap the widest.
    pub fn has_clear_widest(&self) -> bool {
        let mut sizes = self
            .gaps
            .worst
            .iter()
            .filter_map(|&cell| Some(self.pair.difference(cell, &self.metric)?.abs()));
        match (self.blur(), sizes.next(), sizes.next()) {
            (Some(blur), Some(widest), Some(next)) => widest - next > 2.0 * blur,
            _ => true,
        }
    }

    pub fn widest_patch(&self) -> Option<Patch> {
        self.patches(1).pop()
    }

    fn patch(&self, cells: Vec<usize>) -> Patch {
        let values = |cell| {
            self.figures(cell)
                .map(|figure| figure.value().map(sort_key))
        };
        Patch {
            is_uniform: cells.iter().all(|&cell| values(cell) == values(cells[0])),
            region: Region::of(&cells, &self.changing, &self.pair),
            cells,
        }
    }
}
