//! What a number can come to, which shows the parts of a formula that cannot matter.

use crate::number::{self, Number};

/// Sums of thirds are not exact in floating point.
const SLACK: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
    /// Whether dice bear on it.
    pub is_rolled: bool,
}

impl Interval {
    pub const ANY: Self = Self {
        least: f64::NEG_INFINITY,
        most: f64::INFINITY,
        is_whole: false,
        is_rolled: false,
    };

    pub fn whole(least: f64, most: f64) -> Self {
        Self {
            least,
            most,
            is_whole: true,
            is_rolled: false,
        }
    }

    pub fn only(number: Number) -> Self {
        let value = number::to_f64(number);
        Self {
            is_whole: number.is_integer(),
            ..Self::whole(value, value)
        }
    }

    fn joint(self, other: Self, least: f64, most: f64) -> Self {
        Self {
            least,
            most,
            is_whole: self.is_whole && other.is_whole,
            is_rolled: self.is_rolled || other.is_rolled,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        self.joint(other, self.least + other.least, self.most + other.most)
    }

    pub fn times(self, other: Self) -> Self {
        // Nothing times infinity is nothing.
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let corners = [
            product(self.least, other.least),
            product(self.least, other.most),
            product(self.most, other.least),
            product(self.most, other.most),
        ];
        let least = corners.into_iter().fold(f64::INFINITY, f64::min);
        let most = corners.into_iter().fold(f64::NEG_INFINITY, f64::max);
        self.joint(other, least, most)
    }

    pub fn inverse(self) -> Self {
        let unknown = Self {
            is_rolled: self.is_rolled,
            ..Self::ANY
        };
        if self.least < 0.0 {
            return unknown;
        }
        Self {
            least: 1.0 / self.most,
            most: 1.0 / self.least.abs(),
            ..unknown
        }
    }

    pub fn either(self, other: Self) -> Self {
        self.joint(
            other,
            self.least.min(other.least),
            self.most.max(other.most),
        )
    }

    pub fn lower(self, other: Self) -> Self {
        self.joint(
            other,
            self.least.min(other.least),
            self.most.min(other.most),
        )
    }

    pub fn higher(self, other: Self) -> Self {
        self.joint(
            other,
            self.least.max(other.least),
            self.most.max(other.most),
        )
    }

    /// Whichever way it is rounded.
    pub fn rounded(self) -> Self {
        Self {
            least: self.least.floor(),
            most: self.most.ceil(),
            is_whole: true,
            ..self
        }
    }

    pub fn is_under(self, other: Self) -> bool {
        self.most < other.least - SLACK
    }

    pub fn is_at_most(self, other: Self) -> bool {
        self.most <= other.least + SLACK
    }
}
