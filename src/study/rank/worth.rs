//! What a rule is worth in levels: how far along the baseline's curve its own means lie.

use std::collections::BTreeMap;

use super::{counted, mean};
use crate::error::Result;
use crate::metric::{Figure, ROUNDING};
use crate::progress::Progress;
use crate::study::compare::mean_gap;
use crate::study::limits::MOST_LEVEL;
use crate::study::luck;
use crate::study::options::Options;
use crate::study::sweep::Sweep;

/// How far past the grid's last level the curve goes.
const LEVELS_BEYOND: i64 = 10;

/// The baseline's mean at each whole level, joined by straight lines.
pub struct LevelCurve(BTreeMap<i64, Figure>);

/// The levels of the curve that the grid lacks.
pub fn other_levels(levels: &[i64]) -> Vec<i64> {
    let last = levels.last().map_or(0, |last| last + LEVELS_BEYOND);
    let all = 1..=last.min(MOST_LEVEL);
    all.filter(|level| !levels.contains(level)).collect()
}

impl LevelCurve {
    /// One for each of the options' metrics. A level at which the baseline cannot be worked out, as when its table
    /// ends, is a gap in the curve.
    pub fn of_each(baseline: &Sweep, options: &Options, progress: Progress) -> Result<Vec<Self>> {
        let at = |levels: &[i64]| {
            let cells = baseline.cells.at_levels(levels);
            match Sweep::part(&baseline.rule, &cells, counted(&cells), options, progress) {
                Err(error) if error.is_stop() => Err(error),
                swept => Ok(swept.ok()),
            }
        };
        let others = other_levels(&mean::levels(&baseline.cells));
        let mut sweeps = vec![baseline.clone()];
        if !others.is_empty() {
            sweeps.extend(at(&others)?);
        }
        if sweeps.len() == 1 {
            for level in others {
                sweeps.extend(at(&[level])?);
            }
        }
        let curve = |metric| {
            let means = |sweep| mean::by_level(sweep, metric);
            Self(sweeps.iter().flat_map(means).collect())
        };
        Ok(options.metrics.iter().map(curve).collect())
    }

    pub fn is_estimated(&self) -> bool {
        self.0.values().any(|mean| luck::margin(mean).is_some())
    }

    /// For a rule with these means at these levels. At least half of them must have a place.
    pub fn worth(&self, levels: &[i64], means: &[Figure]) -> Option<f64> {
        let widening = luck::widening(levels.len() * self.0.len());
        let ahead = |(&level, mean)| Some(self.only_place(mean, widening)? - level as f64);
        let ahead: Vec<f64> = levels.iter().zip(means).filter_map(ahead).collect();
        (2 * ahead.len() >= levels.len()).then(|| mean_gap(&ahead))
    }

    /// Where the curve has this mean, if that is at one place only.
    fn only_place(&self, mean: &Figure, widening: f64) -> Option<f64> {
        let value = mean.value()?;
        let is_above = |one, other| luck::is_above(one, other, widening, ROUNDING * value.max(1.0));
        let mut places = Vec::new();
        for (&level, here) in &self.0 {
            if !is_above(here, mean) && !is_above(mean, here) {
                places.push(level as f64);
            } else if let Some(next) = self.0.get(&(level + 1))
                && (is_above(mean, here) && is_above(next, mean)
                    || is_above(here, mean) && is_above(mean, next))
            {
                let (from, to) = (here.value()?, next.value()?);
                places.push(level as f64 + (value - from) / (to - from));
            }
        }
        (places.len() == 1).then(|| places[0])
    }
}
