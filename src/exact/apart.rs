//! Solves kinds of creature one at a time where they are independent. Together, their states
//! multiply.

use std::collections::BTreeMap;

use super::budget::{Budget, Result};
use super::chain::{self, Carried, ChainQuery};
use super::weight::Weight;
use crate::encounter::{Count, Encounter, LoneKind, Quantity};

/// With no more states than this, kinds are quicker solved together.
const FEW_STATES: i64 = 200;

pub struct KindsApart<'e> {
    whole: &'e Encounter,
    parts: Vec<LoneKind>,
}

impl<'e> KindsApart<'e> {
    pub fn of(whole: &'e Encounter) -> Option<Self> {
        let states = whole.slots.iter().map(|slot| slot.start + 1);
        if states.fold(1, i64::saturating_mul) <= FEW_STATES || whole.limit == Some(0) {
            return None;
        }
        let parts = whole.apart()?;
        Some(Self { whole, parts })
    }

    fn shares(&self, quantity: Quantity) -> impl Iterator<Item = (&Encounter, Quantity)> {
        (self.parts.iter())
            .filter_map(move |part| Some((&part.encounter, part.share(quantity, self.whole)?)))
    }

    pub fn mean<W: Weight>(&self, quantity: Quantity, budget: Budget) -> Result<W> {
        let mut mean = W::zero();
        if quantity.count == Count::Attempts {
            for (attempts, chance) in self.carry::<W>(quantity, i64::MAX, budget)? {
                mean.add(&chance.times(&W::ratio(attempts, 1)));
            }
            return Ok(mean);
        }
        for (part, share) in self.shares(quantity) {
            let query = ChainQuery {
                averaged: &[share],
                carried: share,
                cap: 0,
                first_attempt_only: share.is_of_first_attempt(),
            };
            mean.add(&chain::walk::<W>(part, &query, budget)?.averages[0].mean);
        }
        Ok(mean)
    }

    /// The distribution, with its values from `cap` up not told apart.
    pub fn carry<W: Weight>(
        &self,
        quantity: Quantity,
        cap: i64,
        mut budget: Budget,
    ) -> Result<Carried<W>> {
        let combine = |a: i64, b: i64| match quantity.count {
            Count::Attempts => a.max(b),
            Count::First(_) | Count::Total { .. } => cap.min(a + b),
        };
        let mut so_far = BTreeMap::from([(0, W::one())]);
        for (part, share) in self.shares(quantity) {
            let own = chain::carry::<W>(part, share, cap, budget)?;
            let mut together = BTreeMap::<i64, W>::new();
            for (&before, weight) in &so_far {
                budget.weigh(20 * own.len(), weight)?;
                for (value, chance) in &own {
                    let sum = together.entry(combine(before, *value));
                    sum.or_insert_with(W::zero).add(&weight.times(chance));
                }
            }
            so_far = together;
        }
        Ok(so_far.into_iter().collect())
    }
}
