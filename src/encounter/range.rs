//! The least and the most that a number can be.

use super::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub least: i64,
    pub most: i64,
}

impl Range {
    pub const TRUTH: Self = Self::new(0, 1);

    pub const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    pub const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    pub fn single(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn within(self, other: Self) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// The range of `op` on any number from each range.
    pub fn of(op: Op, a: Self, b: Self) -> Self {
        match op {
            Op::Add | Op::Min | Op::Max => {
                Self::new(op.apply(a.least, b.least), op.apply(a.most, b.most))
            }
            Op::Subtract => Self::new(op.apply(a.least, b.most), op.apply(a.most, b.least)),
            Op::AtMost => Self::new(op.apply(a.most, b.least), op.apply(a.least, b.most)),
            Op::Equal if a.most < b.least || b.most < a.least => Self::only(0),
            Op::Equal if a == b && a.single().is_some() => Self::only(1),
            Op::Equal => Self::TRUTH,
            Op::Multiply | Op::Divide => {
                let corner = |x, y| Self::only(op.apply(x, y));
                let edge = |x| corner(x, b.least).union(corner(x, b.most));
                edge(a.least).union(edge(a.most))
            }
        }
    }
}
