//! What chances are counted in. Weights are never subtracted, so no digits cancel, and a weight
//! is zero only if what it weighs is impossible.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, Gcd};
use dashu_ratio::RBig;

use crate::metric::Exact;

pub trait Weight: Clone {
    fn ratio(top: i64, bottom: i64) -> Self;
    fn is_zero(&self) -> bool;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// `other` is not zero.
    fn over(&self, other: &Self) -> Self;
    fn exact(&self) -> Exact;

    fn bits(&self) -> usize {
        0
    }

    /// The steps that one sum or product takes.
    fn effort(&self) -> usize {
        1
    }

    /// Offsets the rounding in chances that should add up to 1, which would grow with each attempt.
    fn make_up_for<'a>(&mut self, _chances: impl Iterator<Item = &'a Self>)
    where
        Self: 'a,
    {
    }

    fn zero() -> Self {
        Self::ratio(0, 1)
    }

    fn one() -> Self {
        Self::ratio(1, 1)
    }

    fn total<'a>(weights: impl Iterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        let mut total = Self::zero();
        for weight in weights {
            total.add(weight);
        }
        total
    }

    fn chance(&self, certain: bool) -> Exact {
        let mut exact = if certain {
            Self::one().exact()
        } else {
            self.exact()
        };
        // Rounding can carry a sum of chances just past 1.
        if exact.value() > 1.0 {
            exact.digits = 1.0;
            exact.exponent = 0;
        }
        Exact { certain, ..exact }
    }
}

/// `digits` × 10^(100 × `scale`): a float that cannot underflow, as (1/6)^416 would.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    digits: f64,
    scale: i32,
}

impl Wide {
    const STEP: f64 = 1e100;

    #[inline]
    fn new(digits: f64, scale: i32) -> Self {
        match digits {
            _ if digits < 1.0 / Self::STEP && digits > 0.0 => Self {
                digits: digits * Self::STEP,
                scale: scale - 1,
            },
            _ if digits > Self::STEP => Self {
                digits: digits / Self::STEP,
                scale: scale + 1,
            },
            _ => Self { digits, scale },
        }
    }
}

impl Weight for Wide {
    #[inline]
    fn ratio(top: i64, bottom: i64) -> Self {
        Self {
            digits: top as f64 / bottom as f64,
            scale: 0,
        }
    }

    fn is_zero(&self) -> bool {
        self.digits == 0.0
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        if self.scale == other.scale {
            *self = Self::new(self.digits + other.digits, self.scale);
        } else if self.is_zero() {
            *self = *other;
        } else if !other.is_zero() {
            let scale = self.scale.max(other.scale);
            let scaled = |part: &Self| part.digits * Self::STEP.powi(part.scale - scale);
            *self = Self::new(scaled(self) + scaled(other), scale);
        }
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self::new(self.digits * other.digits, self.scale + other.scale)
    }

    fn over(&self, other: &Self) -> Self {
        Self::new(self.digits / other.digits, self.scale - other.scale)
    }

    fn make_up_for<'a>(&mut self, chances: impl Iterator<Item = &'a Self>) {
        let total = Self::total(chances);
        *self = Self::new(self.digits / total.digits, self.scale - total.scale);
    }

    fn exact(&self) -> Exact {
        let exponent = if self.is_zero() { 0 } else { 100 * self.scale };
        Exact {
            digits: self.digits,
            exponent,
            certain: false,
            fraction: None,
        }
    }
}

/// So many ways out of so many. It is not reduced, since most sums then share a denominator.
#[derive(Clone, Debug)]
pub struct Counts {
    ways: UBig,
    out_of: UBig,
}

impl Weight for Counts {
    fn ratio(top: i64, bottom: i64) -> Self {
        Self {
            ways: top.unsigned_abs().into(),
            out_of: bottom.unsigned_abs().into(),
        }
    }

    fn is_zero(&self) -> bool {
        self.ways.is_zero()
    }

    fn add(&mut self, other: &Self) {
        if self.is_zero() {
            *self = other.clone();
        } else if self.out_of == other.out_of {
            self.ways += &other.ways;
        } else if !other.is_zero() {
            let (larger, smaller) = if self.out_of > other.out_of {
                (&*self, other)
            } else {
                (other, &*self)
            };
            let (times, rest) = (&larger.out_of).div_rem(&smaller.out_of);
            let (for_larger, for_smaller) = if rest.is_zero() {
                (UBig::ONE, times)
            } else {
                let common = (&smaller.out_of).gcd(&rest);
                (&smaller.out_of / &common, &larger.out_of / &common)
            };
            *self = Self {
                ways: &larger.ways * &for_larger + &smaller.ways * for_smaller,
                out_of: &larger.out_of * for_larger,
            };
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            ways: &self.ways * &other.ways,
            out_of: &self.out_of * &other.out_of,
        }
    }

    /// A quotient shares its denominator with little else, so it is reduced.
    fn over(&self, other: &Self) -> Self {
        let ways = &self.ways * &other.out_of;
        let out_of = &self.out_of * &other.ways;
        let common = (&ways).gcd(&out_of);
        Self {
            ways: ways / &common,
            out_of: out_of / common,
        }
    }

    fn exact(&self) -> Exact {
        let fraction = RBig::from_parts(self.ways.clone().into(), self.out_of.clone());
        // A bit is 0.30103 of a digit. Shifting by that many keeps a tiny chance within a float.
        let tiny = self.out_of.bit_len().saturating_sub(self.ways.bit_len());
        let places = if tiny < 300 || self.is_zero() {
            0
        } else {
            tiny * 30_103 / 100_000
        };
        let digits = (&fraction * UBig::from(10_u8).pow(places)).to_f64().value();
        Exact {
            digits,
            exponent: -(places as i32),
            certain: false,
            fraction: Some(fraction.into()),
        }
    }

    fn bits(&self) -> usize {
        self.out_of.bit_len().max(self.ways.bit_len())
    }

    fn effort(&self) -> usize {
        let words = self.bits() / 64;
        20 + 2 * words + words * words / 64
    }
}
