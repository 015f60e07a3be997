//! A whole distribution, from either engine or from both.

use std::collections::BTreeMap;

use crate::exact::ValueChance;
use crate::metric::{Exact, Figure};
use crate::simulate::chance;

/// Each value's chance, and the chance of at least that.
pub type Chances<K> = BTreeMap<K, [Figure; 2]>;

/// How many trials gave each value.
pub type Hits<K> = BTreeMap<K, u64>;

/// One distribution, from the exact engine's cases and from how many trials gave each value.
pub fn chances<K: Ord + Copy>(
    cases: Option<Vec<ValueChance<K>>>,
    hits: Option<Hits<K>>,
) -> Chances<K> {
    let mut chances = Chances::new();
    for case in cases.into_iter().flatten() {
        let figures = [case.chance, case.at_least].map(|exact| Figure {
            exact: Some(exact),
            estimate: None,
        });
        chances.insert(case.value, figures);
    }
    let Some(hits) = hits else {
        return chances;
    };
    for &value in hits.keys() {
        chances.entry(value).or_default();
    }
    let trials = hits.values().sum();
    let mut at_least = 0;
    for (value, figures) in chances.iter_mut().rev() {
        let hits = hits.get(value).copied().unwrap_or_default();
        at_least += hits;
        for (figure, hits) in figures.iter_mut().zip([hits, at_least]) {
            figure.estimate = Some(chance(hits, trials).into());
        }
    }
    chances
}

/// The chance of a value, and of at least that, whether or not it is among those listed.
pub fn of_value<K: Ord + Copy>(chances: &Chances<K>, value: K) -> [Figure; 2] {
    let Some([any, _]) = chances.values().next() else {
        return Default::default();
    };
    let never = Figure {
        exact: any.exact.as_ref().map(|exact| Exact {
            fraction: exact.fraction.as_ref().map(|_| Box::default()),
            ..Exact::IMPOSSIBLE
        }),
        estimate: (any.estimate.as_ref()).map(|estimate| chance(0, estimate.trials).into()),
    };
    match chances.range(value..).next() {
        Some((&next, figures)) if next == value => figures.clone(),
        Some((_, [_, at_least])) => [never, at_least.clone()],
        None => [never.clone(), never],
    }
}

pub fn merge<K: Ord>(mut all: Hits<K>, more: Hits<K>) -> Hits<K> {
    for (value, hits) in more {
        *all.entry(value).or_default() += hits;
    }
    all
}
