//! Means of exact figures, in which a tiny chance stays possible and a certainty stays certain.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use crate::exact::ValueChance;
use crate::metric::Exact;

/// Something, after the chance that it comes about.
pub type Weighed<T> = (Exact, T);

/// Below this, digits are scaled up, so that a product of two cannot underflow.
const TINY: f64 = 1e-100;
const TINY_PLACES: i32 = 100;

pub fn product<'a>(factors: impl IntoIterator<Item = &'a Exact>) -> Exact {
    let times = |product: Exact, factor: &Exact| {
        let (digits, exponent) = scaled(factor.digits, factor.exponent);
        let (digits, exponent) = scaled(product.digits * digits, product.exponent + exponent);
        let fractions = product.fraction.zip(factor.fraction.as_deref());
        Exact {
            digits,
            exponent,
            certain: product.certain && factor.certain,
            fraction: fractions.map(|(one, other)| Box::new(*one * other)),
        }
    };
    factors.into_iter().fold(certainty(true), times)
}

/// The chances must add up to 1.
pub fn mean<'a>(weighed: impl Iterator<Item = (&'a Exact, &'a Exact)> + Clone) -> Exact {
    let terms = weighed
        .clone()
        .map(|(chance, value)| product([chance, value]));
    let total = terms.fold(zero(), |total, term| sum(&total, &term));
    let mut values = weighed.map(|(_, value)| value);
    let first = values.next().expect("some number appears");
    // Where the number makes no difference, rounding makes none either.
    let is_same = |value: &Exact| value == first;
    if values.all(is_same) {
        let fraction = total.fraction;
        return Exact {
            fraction,
            ..first.clone()
        };
    }
    total
}

/// One figure for each measure, from the lists that come about with these chances.
pub fn means(weighed: &[Weighed<Vec<Exact>>]) -> Vec<Exact> {
    let (_, first) = &weighed[0];
    let of_measure = |at: usize| mean(weighed.iter().map(|(chance, list)| (chance, &list[at])));
    (0..first.len()).map(of_measure).collect()
}

/// One distribution, from those that come about with these chances.
pub fn cases(weighed: &[Weighed<Vec<ValueChance<i64>>>]) -> Vec<ValueChance<i64>> {
    let mut chances = BTreeMap::new();
    for (chance, cases) in weighed {
        for case in cases {
            let total = chances.entry(case.value).or_insert_with(zero);
            *total = sum(total, &product([chance, &case.chance]));
        }
    }
    let is_certain = chances.len() == 1;
    let mut at_least = zero();
    let mut cases = Vec::new();
    for (at, (value, chance)) in chances.into_iter().enumerate().rev() {
        at_least = sum(&at_least, &chance);
        let surely = |exact: &Exact| certainty(exact.fraction.is_some());
        cases.push(ValueChance {
            value,
            at_least: if at == 0 {
                surely(&at_least)
            } else {
                at_least.clone()
            },
            chance: if is_certain { surely(&chance) } else { chance },
        });
    }
    cases.reverse();
    cases
}

fn sum(one: &Exact, other: &Exact) -> Exact {
    let possible = [one, other].into_iter().filter(|term| term.possible());
    let exponent = possible
        .clone()
        .map(|term| term.exponent)
        .max()
        .unwrap_or(0);
    let digits = possible.map(|term| term.digits * 10_f64.powi(term.exponent - exponent));
    let fractions = one.fraction.as_deref().zip(other.fraction.as_deref());
    Exact {
        digits: digits.fold(0.0, |total, term| total + term),
        exponent,
        certain: false,
        fraction: fractions.map(|(one, other)| Box::new(one + other)),
    }
}

fn scaled(mut digits: f64, mut exponent: i32) -> (f64, i32) {
    while digits > 0.0 && digits < TINY {
        digits /= TINY;
        exponent -= TINY_PLACES;
    }
    (digits, exponent)
}

fn zero() -> Exact {
    Exact {
        fraction: Some(RBig::ZERO.into()),
        ..Exact::IMPOSSIBLE
    }
}

fn certainty(with_fraction: bool) -> Exact {
    Exact {
        fraction: with_fraction.then(|| RBig::ONE.into()),
        ..Exact::new(1.0, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_chance_of_a_tiny_chance_is_still_possible() {
        let chance = |digits| Exact::new(digits, false);
        let tiny = chance(1e-250);
        let mixed = mean([(&tiny, &tiny), (&chance(1.0), &chance(0.0))].into_iter());
        assert!(mixed.possible() && !mixed.certain);
        assert!((mixed.digits.log10() + f64::from(mixed.exponent) + 500.0).abs() < 1e-9);
    }
}
