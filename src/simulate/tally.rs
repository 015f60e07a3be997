//! Whole-number sums over trials, which add up the same in any order.

use super::interval;
use crate::encounter::Encounter;
use crate::metric::Estimate;

/// Sums over some trials of a number that is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum {
    pub nonzero: u64,
    pub total: u128,
    pub squares: u128,
}

impl Sum {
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

    /// The mean and the variance, with the sums centred first so that no digits cancel.
    fn moments(self, trials: u64) -> (f64, f64) {
        let n = u128::from(trials);
        let (whole, rest) = (self.total / n, self.total % n);
        let spread =
            (self.squares - whole * (self.total + rest)) as f64 - (rest as f64).powi(2) / n as f64;
        (
            self.total as f64 / n as f64,
            spread.max(0.0) / (trials.max(2) - 1) as f64,
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    count: i64,
    longest: i64,
    pub trials: u64,
    pub first_removed: Sum,
    pub first_destroyed: Sum,
    /// Creatures that are not removed in the end.
    pub stayed: Sum,
    pub attempts: Sum,
    /// Destroyed, then the named results.
    pub totals: Vec<Sum>,
    /// Trials by the number that stayed. Empty unless asked for.
    pub by_stayed: Vec<u64>,
}

impl Tally {
    pub fn new(encounter: &Encounter, histogram: bool) -> Self {
        Self {
            count: encounter.count,
            longest: encounter.longest,
            trials: 0,
            first_removed: Sum::default(),
            first_destroyed: Sum::default(),
            stayed: Sum::default(),
            attempts: Sum::default(),
            totals: vec![Sum::default(); 1 + encounter.effect.results.len()],
            by_stayed: vec![
                0;
                if histogram {
                    encounter.count as usize + 1
                } else {
                    0
                }
            ],
        }
    }

    pub fn of_no_attempts(mut self, trials: u64) -> Self {
        self.trials = trials;
        self.add_stayed(self.count, trials);
        self
    }

    pub fn add_stayed(&mut self, stayed: i64, trials: u64) {
        self.stayed.add(Sum::of(stayed, trials));
        if let Some(bar) = self.by_stayed.get_mut(stayed as usize) {
            *bar += trials;
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.trials += other.trials;
        self.first_removed.add(other.first_removed);
        self.first_destroyed.add(other.first_destroyed);
        self.stayed.add(other.stayed);
        self.attempts.add(other.attempts);
        self.totals
            .iter_mut()
            .zip(other.totals)
            .for_each(|(sum, more)| sum.add(more));
        self.by_stayed
            .iter_mut()
            .zip(other.by_stayed)
            .for_each(|(bar, more)| *bar += more);
        self
    }

    /// The standard metrics, then the named results.
    pub fn estimates(&self) -> Vec<Estimate> {
        let (trials, count) = (self.trials, self.count as u128);
        let chance = |hits| interval::chance(hits, trials);
        let mean = |sum: Sum, most: i64| {
            let (mean, variance) = sum.moments(trials);
            interval::mean(mean, variance, trials, most as f64, self.count as f64)
        };
        let all = Sum::of(self.count, trials);
        let removed = Sum {
            total: all.total - self.stayed.total,
            squares: all.squares + self.stayed.squares - 2 * count * self.stayed.total,
            ..all
        };
        let standard = [
            chance(self.first_removed.nonzero),
            chance(self.first_destroyed.nonzero),
            mean(self.first_removed, self.count),
            chance(trials - self.stayed.nonzero),
            mean(removed, self.count),
            mean(self.totals[0], self.count),
            mean(self.attempts, self.longest),
        ];
        let results = self.totals[1..]
            .iter()
            .map(|&sum| mean(sum, self.count * self.longest));
        standard.into_iter().chain(results).collect()
    }

    /// The chance of removing each number of creatures that some trial removed.
    pub fn histogram(&self) -> impl Iterator<Item = (i64, Estimate)> {
        let bars = (0..)
            .zip(self.by_stayed.iter().rev())
            .filter(|(_, hits)| **hits > 0);
        bars.map(|(removed, hits)| (removed, interval::chance(*hits, self.trials)))
    }
}
