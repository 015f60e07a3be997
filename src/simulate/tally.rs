//! Whole-number sums over trials, which add up the same in any order.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::interval::{Sample, mean};
use super::observed::Observed;
use crate::encounter::{Encounter, Measure, Quantity, Summary};
use crate::metric::Estimate;

/// Sums over some trials of a number that is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrialSums {
    pub nonzero: u64,
    pub total: u128,
    pub squares: u128,
}

impl TrialSums {
    /// Of so many trials that all gave this value.
    pub fn of(value: i64, trials: u64) -> Self {
        let value = u128::from(value.unsigned_abs());
        let total = value * u128::from(trials);
        Self {
            nonzero: if value > 0 { trials } else { 0 },
            total,
            squares: total * value,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.nonzero += other.nonzero;
        self.total += other.total;
        self.squares += other.squares;
    }

    /// The sums of `most` less each trial's number. It cannot tell how many of those are 0.
    fn taken_from(self, most: i64, trials: u64) -> Self {
        let all = Self::of(most, trials);
        Self {
            nonzero: all.nonzero,
            total: all.total - self.total,
            squares: all.squares + self.squares - 2 * most as u128 * self.total,
        }
    }

    /// The sums are centred first, so that no digits cancel.
    fn sample(self, trials: u64) -> Sample {
        if trials == 0 {
            return Sample::EMPTY;
        }
        let whole = self.total / u128::from(trials);
        let rest = self.total % u128::from(trials);
        let centred = self.squares - whole * (self.total + rest);
        let deviations = centred as f64 - (rest as f64).powi(2) / trials as f64;
        Sample {
            mean: self.total as f64 / trials as f64,
            variance: deviations.max(0.0) / (trials.max(2) - 1) as f64,
            trials,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub quantities: Vec<Quantity>,
    /// One for each quantity.
    pub sums: Vec<TrialSums>,
    /// How many trials gave each value of the one quantity, if that is wanted in place of its sums.
    pub spread: Option<FxHashMap<i64, u64>>,
    pub trials: u64,
    /// The most attempts that any trial made.
    pub longest: i64,
}

impl Tally {
    /// Of all that these measures need, each quantity once.
    pub fn for_measures(measures: &[Measure]) -> Self {
        let mut quantities = Vec::new();
        for quantity in measures.iter().map(kept_for) {
            if !quantities.contains(&quantity) {
                quantities.push(quantity);
            }
        }
        Self::of(quantities)
    }

    pub fn for_spread(quantity: Quantity) -> Self {
        Self {
            spread: Some(FxHashMap::default()),
            ..Self::of(vec![quantity])
        }
    }

    fn of(quantities: Vec<Quantity>) -> Self {
        Self {
            sums: vec![TrialSums::default(); quantities.len()],
            quantities,
            spread: None,
            trials: 0,
            longest: 0,
        }
    }

    pub fn of_no_attempts(mut self, trials: u64) -> Self {
        self.trials = trials;
        for at in 0..self.quantities.len() {
            self.add(at, self.quantities[at].untried, trials);
        }
        self
    }

    /// Counts so many trials in which one of the quantities had this value.
    pub fn add(&mut self, quantity: usize, value: i64, trials: u64) {
        match &mut self.spread {
            Some(spread) => *spread.entry(value).or_default() += trials,
            None => self.sums[quantity].add(TrialSums::of(value, trials)),
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.trials += other.trials;
        self.longest = self.longest.max(other.longest);
        for (sum, more) in self.sums.iter_mut().zip(other.sums) {
            sum.add(more);
        }
        for (value, trials) in other.spread.into_iter().flatten() {
            self.add(0, value, trials);
        }
        self
    }

    /// The measure must be one of those that the tally is for.
    pub fn observed(&self, measure: &Measure, encounter: &Encounter) -> Observed {
        let kept = kept_for(measure);
        let at = self.quantities.iter().position(|&other| other == kept);
        let mut sum = self.sums[at.expect("the tally is for this measure")];
        let quantity = measure.quantity;
        match measure.summary {
            Summary::Any => Observed::Chance {
                hits: sum.nonzero,
                trials: self.trials,
            },
            Summary::Nothing => Observed::Chance {
                hits: self.trials - sum.nonzero,
                trials: self.trials,
            },
            Summary::Share => {
                let most = quantity.most as f64;
                let sample = sum.sample(self.trials);
                let shares = Sample {
                    mean: sample.mean / most,
                    variance: sample.variance / (most * most),
                    ..sample
                };
                Observed::Mean {
                    sample: shares,
                    most: 1.0,
                    usual: 1.0,
                }
            }
            Summary::Mean => {
                if kept != quantity {
                    sum = sum.taken_from(quantity.most, self.trials);
                }
                let usual = quantity.most_after(self.longest).max(encounter.count);
                Observed::Mean {
                    sample: sum.sample(self.trials),
                    most: quantity.most as f64,
                    usual: usual as f64,
                }
            }
        }
    }
}

/// The mean of the quantity that an encounter has for its one measure, from how many trials gave
/// each value.
pub fn mean_of_hits(hits: &BTreeMap<i64, u64>, encounter: &Encounter) -> Estimate {
    let mut sums = TrialSums::default();
    for (&value, &trials) in hits {
        sums.add(TrialSums::of(value, trials));
    }
    let most = encounter.measures[0].quantity.most;
    let usual = hits.keys().copied().fold(encounter.count, i64::max);
    mean(sums.sample(hits.values().sum()), most as f64, usual as f64)
}

/// The quantity that trials keep for the sake of a measure.
fn kept_for(measure: &Measure) -> Quantity {
    match (measure.summary, measure.shortfall) {
        (Summary::Mean, Some(shortfall)) => shortfall,
        _ => measure.quantity,
    }
}
