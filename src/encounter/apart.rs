//! Splits an encounter whose kinds of creature have no bearing on one another.

use super::{Count, Effect, Encounter, Node, Quantity, StateSlot, Term, Var};

/// What an attempt does to one kind.
#[derive(Clone, Debug)]
pub struct Portion {
    pub effect: Effect,
    /// Whether it counts towards the encounter's effect.
    pub is_seen: bool,
}

/// One kind, in an encounter of its own.
pub struct LoneKind {
    pub encounter: Encounter,
    is_seen: bool,
}

impl Encounter {
    /// A part for each kind, if no two share a die, and none reads how another fares.
    pub fn apart(&self) -> Option<Vec<LoneKind>> {
        let has_only_fresh = self.slots.len() == self.kinds && self.fight.is_none();
        if self.portions.len() < 2 || !has_only_fresh || self.may_fail() {
            return None;
        }
        let mut is_taken = vec![false; self.graph.ids().len()];
        for (kind, portion) in self.portions.iter().enumerate() {
            let terms = Vec::from_iter(portion.effect.terms());
            let under = self.graph.under(&terms, |_| false);
            for id in self.graph.ids().filter(|&id| under[id]) {
                let is_own = match self.graph[id] {
                    Node::Read(Var::Slot(slot), _) => slot == kind,
                    // A die that is rolled afresh for each creature is never shared.
                    Node::Roll(ref roll) if roll.own => true,
                    Node::Roll(_) | Node::Each(_) => !std::mem::replace(&mut is_taken[id], true),
                    Node::Fault(_) => false,
                    _ => true,
                };
                if !is_own {
                    return None;
                }
            }
        }
        Some((0..self.kinds).map(|kind| self.part(kind)).collect())
    }

    fn part(&self, kind: usize) -> LoneKind {
        let Portion { effect, is_seen } = self.portions[kind].clone();
        let absent = StateSlot {
            start: 0,
            next: Term::ZERO,
        };
        let mut encounter = self.clone();
        encounter.slots.fill(absent);
        encounter.slots[kind] = self.slots[kind];
        encounter.over = encounter.graph.is_none(effect.fresh);
        encounter.effect = effect;
        encounter.count = self.slots[kind].start;
        encounter.portions.clear();
        encounter.measures.clear();
        LoneKind { encounter, is_seen }
    }
}

impl LoneKind {
    /// Its share of one of the whole's quantities, if it has any. The whole's attempts are the most
    /// that any part takes, and anything else is the sum of the shares.
    pub fn share(&self, quantity: Quantity, whole: &Encounter) -> Option<Quantity> {
        let own = |term: Term| {
            let mut pairs = whole.effect.terms().zip(self.encounter.effect.terms());
            match pairs.find(|(sum, _)| *sum == term) {
                Some((_, own)) if term != Term::ZERO => own,
                _ => Term::ZERO,
            }
        };
        let count = match quantity.count {
            Count::Attempts => Count::Attempts,
            _ if !self.is_seen => return None,
            Count::First(term) => Count::First(own(term)),
            Count::Total { each, last } => Count::Total {
                each: own(each),
                last: own(last),
            },
        };
        Some(Quantity { count, ..quantity })
    }
}
