//! Where two rules differ, by how much, and whether that is within a tolerance.

mod lineup;
pub mod trend;

pub use lineup::{Lineup, all_meet_turn_numbers, meets_turn_numbers};

use super::luck;
use super::sweep::Sweep;
use crate::error::{Error, Result};
use crate::metric::{Figure, Metric, ROUNDING};
use crate::rule::Rule;
use crate::simulate::likely_range;

/// The chance that any of one comparison's simultaneous intervals misses.
const RISK: f64 = 0.05;

/// A gap in a mean, as a share of the group, weighs this much against one in a chance. Chances are
/// what players see, so they lead unless a mean has much more to show.
const WEIGHT_OF_A_MEAN: f64 = 0.75;

/// Whether two rules' chances agree within a tolerance, in every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They are the same.
    Identical,
    /// No gap is beyond the tolerance.
    Equivalent,
    /// Some gap is beyond the tolerance.
    Different,
    /// The trials are too few to tell.
    Undecided,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Identical => "identical",
            Self::Equivalent => "equivalent",
            Self::Different => "different",
            Self::Undecided => "undecided",
        }
    }
}

/// As a probability, from percentage points.
pub fn tolerance(points: f64) -> Result<f64> {
    let is_sound = (0.0..=100.0).contains(&points);
    is_sound
        .then_some(points / 100.0)
        .ok_or_else(|| Error::new("the tolerance is in percentage points, from 0 to 100"))
}

/// Refuses a result that not all of the rules name.
pub fn comparable<'r>(rules: impl IntoIterator<Item = &'r Rule>, metrics: &[Metric]) -> Result<()> {
    for rule in rules {
        if let Some(metric) = metrics
            .iter()
            .find(|metric| rule.own_metric(metric).is_none())
        {
            let thing = match metric {
                Metric::Outcome(name) => format!("outcome `{}`", name.outcome()),
                result => format!("result `{}`", result.name()),
            };
            return Err(Error::new(format!(
                "{} has no {thing} to compare",
                rule.name
            )));
        }
    }
    Ok(())
}

impl Sweep {
    /// A result that its rule does not name never happens.
    pub fn compared(&self, cell: usize, metric: &Metric) -> &Figure {
        static NEVER: Figure = Figure::NEVER;
        match metric {
            Metric::Named(_) if !self.has(metric) => &NEVER,
            _ => self.figure(cell, metric),
        }
    }

    /// Its figure minus another rule's. Exact values that differ only by rounding differ by 0.
    pub fn minus(&self, base: &Self, cell: usize, metric: &Metric) -> Option<f64> {
        let [own, bases] = [self, base].map(|sweep| sweep.compared(cell, metric));
        let difference = own.value()? - bases.value()?;
        let is_same = bases.equals(own) || self.is_like(base, cell, metric);
        Some(if is_same { 0.0 } else { difference })
    }
}

/// One rule against a baseline. It is cheap to clone.
#[derive(Clone)]
pub struct Pair {
    pub base: Sweep,
    pub other: Sweep,
    pub tolerance: f64,
}

/// One metric of a pair, over some cells. Gaps are absolute.
#[derive(Clone, Debug, Default)]
pub struct Gaps {
    pub cells: usize,
    /// Whether the exact engine gave every figure.
    pub is_exact: bool,
    /// If not, the widest 95% margin of any one difference.
    pub margin: Option<f64>,
    pub max: f64,
    pub mean: f64,
    /// The cells with a gap, widest first.
    pub worst: Vec<usize>,
    pub beyond: usize,
    pub at_tolerance: usize,
    /// The cells that are not a foregone conclusion under both rules, and their mean gap.
    pub contested: usize,
    pub contested_mean: f64,
    /// For the base and then the other.
    pub sides: [GapSide; 2],
    /// Means have none.
    pub verdict: Option<Verdict>,
    /// What the trials alone say.
    pub simulated_verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GapSide {
    /// The cells where this rule's figure is the higher, and its greatest lead.
    pub ahead: usize,
    pub lead: f64,
    /// The cells that are impossible under this rule only.
    pub impossible: usize,
}

impl Pair {
    pub fn sweeps(&self) -> [&Sweep; 2] {
        [&self.base, &self.other]
    }

    pub fn figures(&self, cell: usize, metric: &Metric) -> [&Figure; 2] {
        self.sweeps().map(|sweep| sweep.compared(cell, metric))
    }

    /// Those of some metrics that both rules have.
    pub fn shared(&self, metrics: &[Metric]) -> Vec<Metric> {
        let is_shared = |metric: &&Metric| self.base.has(metric) && self.other.has(metric);
        metrics.iter().filter(is_shared).cloned().collect()
    }

    /// Other minus base.
    pub fn difference(&self, cell: usize, metric: &Metric) -> Option<f64> {
        self.other.minus(&self.base, cell, metric)
    }

    /// The same from the trials alone, with its 95% interval.
    pub fn estimated_difference(&self, cell: usize, metric: &Metric) -> Option<(f64, (f64, f64))> {
        let [base, other] = self.figures(cell, metric).map(|figure| {
            figure
                .estimate
                .as_ref()
                .map(|estimate| [estimate.low, estimate.mean, estimate.high])
        });
        Some((other?[1] - base?[1], subtract(other?, base?)))
    }

    /// How far off `difference` may be, unless it is exact.
    pub fn margin(&self, cell: usize, metric: &Metric) -> Option<f64> {
        self.other.margin_from(&self.base, cell, metric)
    }

    /// How many times its margin a difference must be, to stand out among all of this pair's.
    pub fn widening(&self) -> f64 {
        luck::widening(self.base.range.len() * self.base.metrics.len())
    }

    /// How much a difference matters, from 0 to 1.
    pub fn weight(&self, cell: usize, metric: &Metric, difference: f64) -> f64 {
        if metric.is_chance() {
            return difference.abs();
        }
        let share = difference.abs() / self.base.cells.creatures(cell);
        share.min(1.0) * WEIGHT_OF_A_MEAN
    }

    pub fn gaps(&self, metric: &Metric) -> Gaps {
        self.gaps_in(metric, &Vec::from_iter(self.base.range.clone()))
    }

    pub fn gaps_in(&self, metric: &Metric, cells: &[usize]) -> Gaps {
        let differences: Vec<_> = cells
            .iter()
            .filter_map(|&cell| Some((cell, self.difference(cell, metric)?)))
            .collect();
        let mut gaps = Gaps {
            cells: differences.len(),
            is_exact: true,
            ..Gaps::default()
        };
        for &(cell, difference) in &differences {
            let figures = self.figures(cell, metric);
            let gap = difference.abs();
            gaps.is_exact &= figures.iter().all(|figure| figure.exact.is_some());
            gaps.margin = [gaps.margin, self.margin(cell, metric)]
                .into_iter()
                .flatten()
                .reduce(f64::max);
            gaps.max = gaps.max.max(gap);
            gaps.mean += gap;
            gaps.beyond += usize::from(gap > self.tolerance + ROUNDING);
            gaps.at_tolerance += usize::from((gap - self.tolerance).abs() <= ROUNDING);
            let is_sure = |figure: &&Figure| {
                figure.is_certain() || (figure.exact.is_none() && figure.value() == Some(1.0))
            };
            let is_foregone =
                figures.iter().all(is_sure) || !figures.iter().any(|figure| figure.is_possible());
            gaps.contested += usize::from(!is_foregone);
            for (at, side) in gaps.sides.iter_mut().enumerate() {
                let lead = if at == 0 { -difference } else { difference };
                side.ahead += usize::from(lead > 0.0);
                side.lead = side.lead.max(lead);
                side.impossible +=
                    usize::from(figures[at].is_impossible() && figures[1 - at].is_possible());
            }
        }
        gaps.contested_mean = gaps.mean / gaps.contested.max(1) as f64;
        gaps.mean /= gaps.cells.max(1) as f64;
        let mut worst: Vec<_> = differences
            .iter()
            .filter(|(_, difference)| *difference != 0.0)
            .collect();
        worst.sort_by_key(|(_, difference)| -sort_key(difference.abs()));
        gaps.worst = worst.into_iter().map(|(cell, _)| *cell).collect();
        if metric.is_chance() {
            let verdict = |trust_exact| {
                let spans = differences
                    .iter()
                    .map(|&(cell, _)| self.span(cell, metric, gaps.cells, trust_exact));
                self.verdict(spans)
            };
            gaps.simulated_verdict = verdict(false);
            let is_known =
                (differences.iter()).all(|&(cell, _)| self.margin(cell, metric).is_none());
            gaps.verdict = if is_known && gaps.max <= ROUNDING {
                Some(Verdict::Identical)
            } else {
                verdict(true)
            };
        }
        gaps
    }

    /// An interval for other minus base that holds at once with those of `cells` others.
    ///
    /// The risk is shared among the cells (Bonferroni). Each rule's own limits come from
    /// Chernoff's bound, which holds for rare events too.
    fn span(
        &self,
        cell: usize,
        metric: &Metric,
        cells: usize,
        trust_exact: bool,
    ) -> Option<(f64, f64)> {
        if trust_exact && self.other.is_like(&self.base, cell, metric) {
            return Some((0.0, 0.0));
        }
        let [base, other] =
            self.figures(cell, metric)
                .map(|figure| match (&figure.exact, &figure.estimate) {
                    (Some(exact), _) if trust_exact => Some([exact.value(); 3]),
                    (_, Some(estimate)) => {
                        let (low, high) = likely_range(estimate, RISK / cells as f64);
                        Some([low, estimate.mean, high])
                    }
                    _ => None,
                });
        Some(subtract(other?, base?))
    }

    fn verdict(&self, spans: impl Iterator<Item = Option<(f64, f64)>>) -> Option<Verdict> {
        let limit = self.tolerance + ROUNDING;
        let mut verdict = Verdict::Equivalent;
        for span in spans {
            let (low, high) = span?;
            if low > limit || high < -limit {
                return Some(Verdict::Different);
            } else if low < -limit || high > limit {
                verdict = Verdict::Undecided;
            }
        }
        Some(verdict)
    }
}

/// The interval of a difference, from each side's low end, value and high end (Newcombe, 1998).
fn subtract([low, value, high]: [f64; 3], [other_low, other, other_high]: [f64; 3]) -> (f64, f64) {
    (
        value - other - (value - low).hypot(other_high - other),
        value - other + (high - value).hypot(other - other_low),
    )
}

/// Orders gaps, so that those which differ only by rounding tie.
pub fn sort_key(gap: f64) -> i64 {
    (gap * 1e10).round() as i64
}

/// Puts first the metric whose difference weighs most. More attempts are only a means to an end.
pub fn precedence(metric: &Metric, weight: f64) -> impl Ord + use<> {
    (*metric == Metric::Attempts, -sort_key(weight))
}

/// What is left when gains and losses cancel is only rounding.
pub fn mean_gap(gaps: &[f64]) -> f64 {
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    let is_rounding = gaps.iter().any(|gap| mean.abs() <= ROUNDING * gap.abs());
    if is_rounding { 0.0 } else { mean }
}
