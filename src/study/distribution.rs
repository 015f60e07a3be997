//! The distribution of one formula.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::cells::Cells;
use super::options::Options;
use crate::error::{Error, Result};
use crate::exact::Moment;
use crate::metric::Figure;
use crate::number::{self, Number};
use crate::progress::Progress;
use crate::rule::{Rule, View};
use crate::simulate::{Rolled, Trial, chance};

const MOST_VALUES: usize = 1_000_000;

pub struct Distribution {
    /// Each value's chance, and the chance of at least that.
    pub values: BTreeMap<Number, [Figure; 2]>,
    /// The exact engine's limit, if it was passed.
    pub too_large: Option<&'static str>,
}

impl Distribution {
    /// `rule` is one made of a formula.
    pub fn of(rule: &Rule, cells: &Cells, options: &Options, progress: Progress) -> Result<Self> {
        let bound = rule.bind(&cells.situation(0).0, View::default())?;
        let (encounter, roll) = (
            &bound.encounter,
            bound.kinds[0].roll.expect("the formula is its roll"),
        );
        let moment = Moment {
            encounter,
            attempt: 1,
            slots: &encounter.start(),
        };
        let (cases, too_large) = options.try_exact(|fractions| {
            moment.cases(&[roll.top, roll.bottom], fractions, |it| {
                Number::new(it[0], it[1])
            })
        })?;
        let simulates = options.always_simulates() || cases.is_none();
        let exact = |it| Figure {
            exact: Some(it),
            estimate: None,
        };
        let mut values: BTreeMap<_, _> = cases
            .into_iter()
            .flatten()
            .map(|it| (it.value, [it.chance, it.at_least].map(exact)))
            .collect();
        if !simulates {
            return Ok(Self { values, too_large });
        }
        let merge = |mut all: BTreeMap<Number, u64>, more: BTreeMap<_, _>| {
            more.into_iter()
                .for_each(|(value, hits)| *all.entry(value).or_default() += hits);
            all
        };
        let hits =
            options
                .simulation
                .chunks(encounter, BTreeMap::new, merge, |seed, trials, hits| {
                    let mut trial = Trial::new(encounter, Rolled::new(seed));
                    for _ in 0..trials {
                        trial.restart();
                        *hits
                            .entry(Number::new(
                                trial.value(roll.top)?,
                                trial.value(roll.bottom)?,
                            ))
                            .or_default() += 1;
                    }
                    progress.advance(trials)?;
                    (hits.len() <= MOST_VALUES).then_some(()).ok_or_else(|| {
                        Error::new("the formula passes the limit of 1,000,000 different values")
                    })
                })?;
        for &value in hits.keys() {
            values.entry(value).or_default();
        }
        let mut at_least = 0;
        for (value, figures) in values.iter_mut().rev() {
            let hits = hits.get(value).copied().unwrap_or_default();
            at_least += hits;
            for (figure, hits) in figures.iter_mut().zip([hits, at_least]) {
                figure.estimate = Some(chance(hits, options.simulation.trials).into());
            }
        }
        Ok(Self { values, too_large })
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
