//! What is measured of an encounter, and the two kinds of answer.

use dashu_ratio::RBig;
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Debug, PartialEq, Eq, Hash, EnumIter)]
pub enum Metric {
    Success,
    Destroy,
    Affected,
    Cleared,
    Removed,
    Destroyed,
    Attempts,
    /// Only in a fight.
    Denied,
    /// One of a rule's own results.
    #[strum(disabled)]
    Named(String),
    #[strum(disabled)]
    Outcome(OutcomeName),
}

/// One of a rule's outcomes, named as a metric: `outcome:critical`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OutcomeName(String);

impl OutcomeName {
    const PREFIX: &str = "outcome:";

    pub fn new(outcome: &str) -> Self {
        Self([Self::PREFIX, outcome].concat())
    }

    /// As the rule calls it.
    pub fn outcome(&self) -> &str {
        &self.0[Self::PREFIX.len()..]
    }
}

impl Metric {
    /// Those that are given unless others are asked for.
    pub const STANDARD: [Self; 7] = [
        Self::Success,
        Self::Destroy,
        Self::Affected,
        Self::Cleared,
        Self::Removed,
        Self::Destroyed,
        Self::Attempts,
    ];

    /// The rest of ours, which must be asked for.
    pub fn optional() -> impl Iterator<Item = Self> {
        Self::iter().filter(|metric| !Self::STANDARD.contains(metric))
    }

    /// Any name that is not ours may be a rule's.
    pub fn called(name: &str) -> Self {
        if let Some(outcome) = name.strip_prefix(OutcomeName::PREFIX) {
            return Self::Outcome(OutcomeName::new(outcome.trim()));
        }
        let ours = Self::iter().find(|metric| metric.name() == name);
        ours.unwrap_or_else(|| Self::Named(name.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Success => "success",
            Self::Destroy => "destroy",
            Self::Affected => "affected",
            Self::Cleared => "cleared",
            Self::Removed => "removed",
            Self::Destroyed => "destroyed",
            Self::Attempts => "attempts",
            Self::Denied => "denied",
            Self::Named(name) | Self::Outcome(OutcomeName(name)) => name,
        }
    }

    /// Whether the first attempt settles it.
    pub fn is_of_first_attempt(&self) -> bool {
        match self {
            Self::Success | Self::Destroy | Self::Affected | Self::Outcome(_) => true,
            Self::Cleared
            | Self::Removed
            | Self::Destroyed
            | Self::Attempts
            | Self::Denied
            | Self::Named(_) => false,
        }
    }

    /// A probability or a share, which is given in percent.
    pub fn is_chance(&self) -> bool {
        match self {
            Self::Success | Self::Destroy | Self::Cleared | Self::Denied | Self::Outcome(_) => true,
            Self::Affected | Self::Removed | Self::Destroyed | Self::Attempts | Self::Named(_) => {
                false
            }
        }
    }

    /// Whether more of it is good for the priest. A rule's own result may be a curse.
    pub fn is_kindness(&self) -> bool {
        match self {
            Self::Success | Self::Destroy | Self::Affected | Self::Cleared => true,
            Self::Removed | Self::Destroyed | Self::Denied => true,
            Self::Attempts | Self::Named(_) | Self::Outcome(_) => false,
        }
    }

    /// Whether it is blind to a rule's own results, such as a stun.
    pub fn counts_only_removals(&self) -> bool {
        match self {
            Self::Success | Self::Destroy | Self::Affected | Self::Cleared => true,
            Self::Removed | Self::Destroyed | Self::Attempts => true,
            Self::Denied | Self::Named(_) | Self::Outcome(_) => false,
        }
    }

    pub fn is_outcome(&self) -> bool {
        matches!(self, Self::Outcome(_))
    }
}

/// An answer of the exact engine: `digits` × 10^`exponent`, which is 0 only if it truly is.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Exact {
    pub digits: f64,
    pub exponent: i32,
    /// A chance with no way to fail.
    pub certain: bool,
    pub fraction: Option<Box<RBig>>,
}

impl Exact {
    pub const IMPOSSIBLE: Self = Self::new(0.0, false);

    /// With no fraction.
    pub const fn new(value: f64, certain: bool) -> Self {
        Self {
            digits: value,
            exponent: 0,
            certain,
            fraction: None,
        }
    }

    pub fn value(&self) -> f64 {
        self.digits * 10_f64.powi(self.exponent)
    }

    pub fn possible(&self) -> bool {
        self.digits > 0.0
    }
}

/// An answer of the simulator.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Estimate {
    pub mean: f64,
    /// The ends of the 95% interval.
    pub low: f64,
    pub high: f64,
    pub trials: u64,
    /// The variance among the trials.
    pub variance: f64,
    /// The most that one trial could have given.
    pub most: f64,
}

impl Estimate {
    /// The longer arm of the interval.
    pub fn half_width(&self) -> f64 {
        (self.high - self.mean).max(self.mean - self.low)
    }
}

/// What the engines that ran have to say of one metric in one cell.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Figure {
    pub exact: Option<Exact>,
    pub estimate: Option<Box<Estimate>>,
}

impl Figure {
    pub const NEVER: Self = Self::known(0.0, false);

    pub const fn known(value: f64, certain: bool) -> Self {
        Self {
            exact: Some(Exact::new(value, certain)),
            estimate: None,
        }
    }

    /// Its estimate, if that is all there is.
    pub fn only_estimate(&self) -> Option<&Estimate> {
        self.estimate.as_deref().filter(|_| self.exact.is_none())
    }

    /// The exact value where there is one.
    pub fn value(&self) -> Option<f64> {
        self.exact
            .as_ref()
            .map(Exact::value)
            .or(self.estimate.as_ref().map(|estimate| estimate.mean))
    }

    pub fn is_impossible(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| !exact.possible())
    }

    pub fn is_possible(&self) -> bool {
        self.exact
            .as_ref()
            .map_or(self.value() > Some(0.0), Exact::possible)
    }

    pub fn is_certain(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| exact.certain)
    }

    /// Whether both are known to be the same, but for rounding. Estimates never are.
    pub fn equals(&self, other: &Self) -> bool {
        match (&self.exact, &other.exact) {
            (Some(a), Some(b)) => {
                let alike = (a.certain, a.possible()) == (b.certain, b.possible());
                alike && (a.value() - b.value()).abs() <= ROUNDING * a.value()
            }
            _ => self.value().is_none() && other.value().is_none(),
        }
    }
}

/// What is allowed for rounding when exact values are compared.
pub const ROUNDING: f64 = 1e-12;
