//! All that is worked out to say how two rules differ.

use super::asterisks::{Asterisks, adjust};
use super::compare::{Gaps, Pair};
use super::options::Options;
use super::sweep::changing;
use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;

pub struct Contrast {
    pub pair: Pair,
    /// One for each metric.
    pub findings: Vec<Finding>,
    /// The axes along which the first attempt's chances change.
    pub changing: Vec<usize>,
    pub asterisks: Option<Asterisks>,
}

/// One metric of a pair of sweeps.
pub struct Finding {
    pub pair: Pair,
    pub metric: Metric,
    pub gaps: Gaps,
    /// The axes along which either rule's figure changes.
    pub changing: Vec<usize>,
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
        let finding = |metric| Finding::new(pair, metric, options, progress);
        Ok(Self {
            pair: pair.clone(),
            findings: metrics.iter().map(finding).collect::<Result<_>>()?,
            changing: changing(
                &pair.sweeps().map(Clone::clone),
                &Self::NEEDS,
                options,
                progress,
            )?,
            asterisks: adjust(pair, options, progress)?,
        })
    }
}

impl Finding {
    pub fn new(
        pair: &Pair,
        metric: &Metric,
        options: &Options,
        progress: Progress,
    ) -> Result<Self> {
        let sweeps = pair.sweeps().map(Clone::clone);
        Ok(Self {
            pair: pair.clone(),
            metric: metric.clone(),
            gaps: pair.gaps(metric),
            changing: changing(&sweeps, std::slice::from_ref(metric), options, progress)?,
        })
    }

    /// Counts once the cells that differ only along an axis that changes nothing.
    pub fn distinct(self) -> Self {
        let cells = self.pair.base.cells.across(&self.changing);
        Self {
            gaps: self.pair.gaps_in(&self.metric, &cells),
            ..self
        }
    }
}
