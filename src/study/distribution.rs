//! The distribution of one formula.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::cells::Cells;
use super::figures::{Chances, chances};
use super::options::Options;
use crate::error::{Error, Result};
use crate::exact::Moment;
use crate::number::{self, Number};
use crate::progress::Progress;
use crate::rule::{Rule, View};
use crate::simulate::{Rolled, Trial};

const MOST_VALUES: usize = 1_000_000;

/// How many trials gave each value.
type Hits = BTreeMap<Number, u64>;

pub struct Distribution {
    pub values: Chances<Number>,
    /// The exact engine's limit, if it was passed.
    pub too_large: Option<&'static str>,
}

impl Distribution {
    /// `rule` is one made of a formula.
    pub fn of(rule: &Rule, cells: &Cells, options: &Options, progress: Progress) -> Result<Self> {
        let bound = rule.bind(&cells.situation(0).0, View::default())?;
        let encounter = &bound.encounter;
        let roll = bound.kinds[0].roll.expect("the formula is its roll");
        let moment = Moment {
            encounter,
            attempt: 1,
            slots: &encounter.start(),
        };
        let number = |parts: &[i64]| Number::new(parts[0], parts[1]);
        let solved = options
            .try_exact(|fractions| moment.cases(&[roll.top, roll.bottom], fractions, number))?;
        let roll_chunk = |progress: Progress, seed, trials, hits: &mut Hits| {
            let mut trial = Trial::new(encounter, Rolled::new(seed));
            for _ in 0..trials {
                trial.restart();
                let value = Number::new(trial.value(roll.top)?, trial.value(roll.bottom)?);
                *hits.entry(value).or_default() += 1;
            }
            if hits.len() > MOST_VALUES {
                return Err(Error::new(
                    "the formula passes the limit of 1,000,000 different values",
                ));
            }
            progress.advance(trials)
        };
        let roll_all = |progress| {
            let run = |seed, trials, hits: &mut Hits| roll_chunk(progress, seed, trials, hits);
            options.simulation.chunks(encounter, Hits::new, merge, run)
        };
        let hits = options
            .trials_due(solved.found.is_some(), progress)?
            .map(roll_all);
        Ok(Self {
            values: chances(solved.found, hits.transpose()?),
            too_large: solved.too_large,
        })
    }

    /// The mean and the standard deviation.
    pub fn moments(&self) -> (f64, f64) {
        let weighed = |of: &dyn Fn(f64) -> f64| -> f64 {
            self.values
                .iter()
                .map(|(value, [chance, _])| {
                    of(number::to_f64(*value)) * chance.value().unwrap_or_default()
                })
                .sum()
        };
        let mean = weighed(&|value| value);
        // What is left when gains and losses cancel is only rounding.
        let mean = if mean.abs() < 1e-12 * weighed(&f64::abs) {
            0.0
        } else {
            mean
        };
        (mean, weighed(&|value| (value - mean).powi(2)).sqrt())
    }

    pub fn mean_fraction(&self) -> Option<RBig> {
        self.values
            .iter()
            .try_fold(RBig::ZERO, |sum, (value, [chance, _])| {
                let value =
                    RBig::from_parts((*value.numer()).into(), value.denom().unsigned_abs().into());
                Some(sum + value * chance.exact.as_ref()?.fraction.as_deref()?)
            })
    }
}

fn merge(mut all: Hits, more: Hits) -> Hits {
    for (value, hits) in more {
        *all.entry(value).or_default() += hits;
    }
    all
}
