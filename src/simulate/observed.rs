//! What trials showed of one measure, in a form that can be pooled with other trials'.

use super::interval::{Sample, chance, mean};
use crate::metric::Estimate;

/// All that an estimate is made from.
#[derive(Clone, Copy)]
pub enum Observed {
    Chance {
        hits: u64,
        trials: u64,
    },
    /// See [`mean`].
    Mean {
        sample: Sample,
        most: f64,
        usual: f64,
    },
}

impl Observed {
    pub fn estimate(self) -> Estimate {
        match self {
            Self::Chance { hits, trials } => chance(hits, trials),
            Self::Mean {
                sample,
                most,
                usual,
            } => mean(sample, most, usual),
        }
    }

    /// As if both had come from one run of trials.
    pub fn pool(self, other: Self) -> Self {
        match (self, other) {
            (
                Self::Chance { hits, trials },
                Self::Chance {
                    hits: more_hits,
                    trials: more_trials,
                },
            ) => Self::Chance {
                hits: hits + more_hits,
                trials: trials + more_trials,
            },
            (
                Self::Mean {
                    sample,
                    most,
                    usual,
                },
                Self::Mean {
                    sample: other_sample,
                    most: other_most,
                    usual: other_usual,
                },
            ) => Self::Mean {
                sample: sample.pool(other_sample),
                most: most.max(other_most),
                usual: usual.max(other_usual),
            },
            _ => unreachable!("a measure is a chance in every encounter or in none"),
        }
    }
}

impl Sample {
    pub(super) const EMPTY: Self = Self {
        mean: 0.0,
        variance: 0.0,
        trials: 0,
    };

    fn pool(self, other: Self) -> Self {
        let trials = self.trials + other.trials;
        let gap = other.mean - self.mean;
        let share = other.trials as f64 / trials.max(1) as f64;
        let within = |sample: Self| sample.variance * sample.trials.saturating_sub(1) as f64;
        let between = gap * gap * share * self.trials as f64;
        Self {
            mean: self.mean + gap * share,
            variance: (within(self) + within(other) + between) / (trials.max(2) - 1) as f64,
            trials,
        }
    }
}
