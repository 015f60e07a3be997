//! The distribution of one formula.

use std::ops::Bound::{Excluded, Unbounded};

use dashu_ratio::RBig;

use super::cells::Cells;
use super::chances::{self, Chances, Hits, chances, merge};
use super::options::Options;
use crate::encounter::Term;
use crate::error::{Error, Result};
use crate::exact::{Limit, Moment};
use crate::metric::{Exact, Figure};
use crate::number::{self, Number};
use crate::progress::Progress;
use crate::rule::{Rule, View};
use crate::simulate::{Rolled, Trial};

const MOST_VALUES: usize = 1_000_000;

pub struct Distribution {
    /// The roll's name, or else its formula.
    pub name: String,
    /// Whether its values 0 and 1 stand for false and true.
    pub is_condition: bool,
    pub values: Chances<Number>,
    /// The exact engine's limit, if it was passed.
    pub too_large: Option<Limit>,
}

impl Distribution {
    /// `rule` is one made of a formula.
    pub fn of(rule: &Rule, cells: &Cells, options: &Options, progress: Progress) -> Result<Self> {
        let bound = rule.bind(&cells.situation(0).0, View::default())?;
        let encounter = &bound.encounter;
        let roll = bound.kinds[0].roll.expect("the formula is its roll");
        let moment = Moment::at_start(encounter);
        let number = |parts: &[i64]| Number::new(parts[0], parts[1]);
        let solved = options
            .try_exact(|fractions| moment.cases(&[roll.top, roll.bottom], fractions, number))?;
        let roll_all = |progress: Progress| {
            let run = |seed, trials, hits: &mut Hits<Number>| {
                let mut trial = Trial::new(encounter, Rolled::new(seed));
                for _ in 0..trials {
                    trial.restart();
                    let value = Number::new(trial.value(roll.top)?, trial.value(roll.bottom)?);
                    *hits.entry(value).or_default() += 1;
                }
                if hits.len() > MOST_VALUES {
                    let cause = "the formula passes the limit of 1,000,000 different values";
                    return Err(Error::new(cause));
                }
                progress.advance(trials)
            };
            options.simulation.tasks(encounter, Hits::new, merge, run)
        };
        let hits = options
            .trials_due(solved.found.is_some(), progress)?
            .map(roll_all);
        let mut values = chances(solved.found, hits.transpose()?);
        // No trial is needed to tell that every roll reaches the least that the dice allow.
        let least = Number::from(encounter.graph.range(roll.top).least);
        if let Some([_, at_least]) = values.get_mut(&least).filter(|_| roll.bottom == Term::ONE) {
            at_least.exact.get_or_insert(Exact::new(1.0, true));
        }
        Ok(Self {
            name: rule.name().into(),
            is_condition: rule.rolls_a_condition(),
            values,
            too_large: solved.too_large,
        })
    }

    /// How many trials the figures rest on, unless they are exact.
    pub fn trials(&self) -> Option<u64> {
        let [chance, _] = self.values.values().next()?;
        let estimate = chance.only_estimate();
        estimate.map(|estimate| estimate.trials)
    }

    /// The chance of any value, and of at least that.
    pub fn at(&self, value: Number) -> [Figure; 2] {
        chances::of_value(&self.values, value)
    }

    /// The chances that this is lower than another roll, the same, and higher, if both are exact.
    pub fn against(&self, other: &Self) -> Option<[Figure; 3]> {
        if self.trials().or(other.trials()).is_some() {
            return None;
        }
        let value = |figure: &Figure| figure.value().unwrap_or_default();
        // Each is `None` while no pair of values falls that way.
        let beats = |first: &Self, second: &Self| {
            let pairs = second.values.iter().filter_map(|(beaten, [chance, _])| {
                let mut higher = first.values.range((Excluded(*beaten), Unbounded));
                higher
                    .next()
                    .map(|(_, [_, at_least])| value(chance) * value(at_least))
            });
            pairs.reduce(|sum, more| sum + more)
        };
        let ties = self.values.iter().filter_map(|(shared, [chance, _])| {
            Some(value(chance) * value(&other.values.get(shared)?[0]))
        });
        let ways = [
            beats(other, self),
            ties.reduce(|sum, more| sum + more),
            beats(self, other),
        ];
        let is_only_way = ways.iter().flatten().count() == 1;
        Some(ways.map(|way| match way {
            Some(chance) => Figure::known(chance.max(f64::MIN_POSITIVE), is_only_way),
            None => Figure::NEVER,
        }))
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
