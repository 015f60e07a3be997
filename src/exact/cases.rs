//! Rows of values, each with its chance.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::budget::{Budget, Result};
use super::weight::Weight;

pub type CaseRow = SmallVec<[i64; 6]>;
pub type Cases<W> = IndexMap<CaseRow, W, FxBuildHasher>;

/// Both branches of an `If` are worked out, so a fault is a value until a root turns out to be it.
/// Fault `n` is `FAULT + n`, far below any number.
pub const FAULT: i64 = i64::MIN;

/// Storing a case takes about as long as this many steps.
pub const STEPS_TO_MERGE: usize = 10;

pub fn merge<W: Weight>(cases: &mut Cases<W>, row: CaseRow, weight: &W) -> Result<()> {
    let values = row.len();
    match cases.entry(row) {
        Entry::Occupied(mut sum) => sum.get_mut().add(weight),
        Entry::Vacant(new) => _ = new.insert(weight.clone()),
    }
    Budget::hold_like(cases.len(), values, weight)
}

pub fn certain<W: Weight>(row: CaseRow) -> Cases<W> {
    Cases::from_iter([(row, W::one())])
}

pub fn is_fault(value: i64) -> bool {
    value < FAULT / 2
}

pub fn fault_among(values: &[i64]) -> Option<i64> {
    values.iter().copied().find(|&value| is_fault(value))
}
