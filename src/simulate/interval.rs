//! How far trials can be trusted. Rare events are common in a grid, so each formula here either
//! holds for them or is mended where it does not.

use std::sync::LazyLock;

use statrs::distribution::{ContinuousCDF, Gamma, Normal, StudentsT};

use crate::metric::Estimate;

const MISS: f64 = 0.05;

static Z: LazyLock<f64> = LazyLock::new(|| Normal::standard().inverse_cdf(1.0 - MISS / 2.0));

/// The least expected number of events under which 1, 2 or 3 of them are no surprise.
static FEW_EVENTS: LazyLock<[f64; 3]> = LazyLock::new(|| {
    let least = |events| Gamma::new(events, 1.0).map_or(0.0, |wait| wait.inverse_cdf(MISS));
    [1.0, 2.0, 3.0].map(least)
});

/// The Wilson interval. For up to three events, where its near end is too bold, that end is
/// Poisson's instead (Brown, Cai and DasGupta, 2001).
pub fn chance(hits: u64, trials: u64) -> Estimate {
    let n = trials as f64;
    let z = *Z;
    let near_end = |events: u64| {
        let x = events as f64;
        let wilson = (x + z * z / 2.0 - z * (x * (n - x) / n + z * z / 4.0).sqrt()) / (n + z * z);
        match events {
            0 => 0.0,
            1..=3 => wilson.min(FEW_EVENTS[events as usize - 1] / n),
            _ => wilson,
        }
    };
    let mean = hits as f64 / n;
    Estimate {
        mean,
        low: near_end(hits),
        high: 1.0 - near_end(trials - hits),
        trials,
        variance: mean * (1.0 - mean),
        most: 1.0,
    }
}

/// What some trials showed of a number.
#[derive(Clone, Copy)]
pub struct Sample {
    pub mean: f64,
    pub variance: f64,
    pub trials: u64,
}

/// Student's interval, widened as Wilson's is for a chance.
///
/// If the true mean is further out than the trials', they have seen too few of some rare event,
/// and so too little variance as well. So each end allows for the variance that it would take to
/// move the mean there with events as far out as a trial can be: at 0 below, and at `most` above.
/// Once the trials vary at all, an event is taken to add no more than `usual` to the mean.
pub fn mean(sample: Sample, most: f64, usual: f64) -> Estimate {
    const MANY_TRIALS: u64 = 1000;
    let Sample {
        mean,
        variance,
        trials,
    } = sample;
    let n = trials as f64;
    let quantile = match StudentsT::new(0.0, 1.0, n - 1.0) {
        Ok(student) if trials < MANY_TRIALS => student.inverse_cdf(1.0 - MISS / 2.0),
        _ => *Z,
    };
    // Solves arm² = quantile² × (variance + arm × leap) / n.
    let arm = |leap: f64| {
        let lean = quantile.powi(2) * leap / (2.0 * n);
        lean + (lean.powi(2) + quantile.powi(2) * variance / n).sqrt()
    };
    let furthest = if variance > 0.0 { usual } else { most };
    Estimate {
        mean,
        low: (mean - arm(mean)).max(0.0),
        high: (mean + arm(furthest.min(most - mean))).min(most),
        trials,
        variance,
        most,
    }
}

/// The trials that make any chance's 95% half-width at most `half`.
pub fn trials_for(half: f64) -> f64 {
    (*Z / (2.0 * half)).powi(2).ceil()
}

/// How unlikely a share of `seen` is when the chance is `truth`, per trial: the Kullback–Leibler
/// divergence. By Chernoff's bound, a tail has a chance of at most exp(−trials × this).
fn surprise(seen: f64, truth: f64) -> f64 {
    let part = |seen: f64, truth: f64, ahead: f64| {
        if seen > 0.0 {
            seen * (ahead / truth).ln_1p()
        } else {
            0.0
        }
    };
    part(seen, truth, seen - truth) + part(1.0 - seen, 1.0 - truth, truth - seen)
}

/// Whether the true value could be `truth`. If it is, this errs with a chance of at most `risk`.
///
/// Chances use Chernoff's bound, and means the empirical Bernstein bound (Maurer and Pontil, 2009).
pub fn could_be(estimate: &Estimate, truth: f64, is_chance: bool, risk: f64) -> bool {
    let n = estimate.trials as f64;
    if is_chance {
        return n * surprise(estimate.mean, truth.clamp(0.0, 1.0)) <= (2.0 / risk).ln();
    }
    let log = (4.0 / risk).ln();
    let reach =
        (2.0 * estimate.variance * log / n).sqrt() + 7.0 * estimate.most * log / (3.0 * (n - 1.0));
    // The last term allows for rounding in `truth`, which a vast number of trials could see.
    estimate.trials < 2 || (estimate.mean - truth).abs() <= reach + 1e-12 * truth
}

/// The chances that `could_be` allows.
pub fn likely_range(estimate: &Estimate, risk: f64) -> (f64, f64) {
    let end = |mut outside: f64| {
        let mut inside = estimate.mean;
        for _ in 0..40 {
            let middle = f64::midpoint(inside, outside);
            if could_be(estimate, middle, true, risk) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        outside
    };
    (end(0.0), end(1.0))
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    /// The true chance that the interval holds the mean, where each trial is `usual` but for a
    /// `rare` value with this chance. No trial can pass 10.
    fn coverage(usual: f64, rare: f64, chance: f64, trials: u64) -> f64 {
        let truth = usual + chance * (rare - usual);
        let events = Binomial::new(chance, trials).unwrap();
        let holds = |&seen: &u64| {
            let n = trials as f64;
            let share = seen as f64 / n;
            let sample = Sample {
                mean: usual + share * (rare - usual),
                variance: (rare - usual).powi(2) * share * (1.0 - share) * n / (n - 1.0),
                trials,
            };
            let estimate = mean(sample, 10.0, 10.0);
            (estimate.low..=estimate.high).contains(&truth)
        };
        let seen = (0..=trials.min(200)).filter(holds);
        seen.map(|seen| events.pmf(seen)).sum()
    }

    #[test]
    fn a_means_interval_holds_at_any_rarity() {
        for (usual, rare) in [
            (0.0, 10.0),
            (0.0, 1.0),
            (10.0, 0.0),
            (1.0, 10.0),
            (5.0, 0.0),
        ] {
            for (trials, steps) in [(30, 3), (1000, 120), (1_000_000, 120)] {
                for step in 0..steps {
                    // From 0.01 events expected to about 100, in small steps.
                    let events = 0.01 * 10_f64.powf(f64::from(step * (120 / steps)) / 30.0);
                    let coverage = coverage(usual, rare, events / trials as f64, trials);
                    assert!(
                        coverage > 0.94,
                        "{usual}, {rare}, {events} in {trials}: {coverage}"
                    );
                }
            }
        }
    }
}
