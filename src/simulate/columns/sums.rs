//! Tallies a chunk: the lanes where `counted` is 1, or else all of them.

use fearless_simd::prelude::*;

use super::column::CHUNK;
use super::lanes::{LINE, Lane};
use crate::simulate::tally::TrialSums;

/// A chunk of numbers up to this has a sum of squares that fits 32 bits.
pub const MOST_SMALL: i64 = (i32::MAX as i64 / CHUNK as i64).isqrt();

pub fn one_by_one<T: Lane>(lanes: &[T], counted: Option<&[T]>) -> TrialSums {
    let mut sum = TrialSums::default();
    for (at, lane) in lanes.iter().enumerate() {
        let times = counted.map_or(1, |counted| counted[at].into());
        sum.add(TrialSums::of(lane.size() * times, 1));
    }
    sum
}

#[inline(always)]
pub fn of_small<S: Simd>(simd: S, lanes: &[i16], counted: Option<&[i16]>) -> TrialSums {
    let mut nonzero = S::i16s::splat(simd, 0);
    let mut total = S::i32s::splat(simd, 0);
    let mut squares = total;
    for at in 0..lanes.len() / S::i16s::LEN {
        let mut values: S::i16s = vector(simd, lanes, at);
        if let Some(counted) = counted {
            values *= vector::<S, S::i16s>(simd, counted, at);
        }
        nonzero += values.min(1);
        total += values.pairwise_widening_add();
        squares += values.pairwise_dot_product(values);
    }
    TrialSums {
        nonzero: nonzero.reduce_sum() as u64,
        total: total.reduce_sum() as u128,
        squares: squares.reduce_sum() as u128,
    }
}

#[inline(always)]
pub fn of_bytes<S: Simd>(simd: S, lanes: &[u8], counted: Option<&[u8]>) -> TrialSums {
    let mut sums = ByteSums::<S> {
        zeros: S::u8s::splat(simd, 0),
        total: S::u16s::splat(simd, 0),
        squares: S::i32s::splat(simd, 0),
    };
    let lines = lanes.as_chunks::<LINE>().0;
    if let Some(counted) = counted {
        for (line, counted) in lines.iter().zip(counted.as_chunks::<LINE>().0) {
            for at in 0..LINE / S::u8s::LEN {
                let mask = S::u8s::splat(simd, 0) - vector::<S, S::u8s>(simd, counted, at);
                sums.add(vector::<S, S::u8s>(simd, line, at) & mask);
            }
        }
    } else {
        for line in lines {
            for at in 0..LINE / S::u8s::LEN {
                sums.add(vector(simd, line, at));
            }
        }
    }
    let zeros = sums.zeros.pairwise_widening_add().reduce_sum();
    TrialSums {
        nonzero: lanes.len() as u64 - u64::from(zeros),
        total: sums.total.pairwise_widening_add().reduce_sum().into(),
        squares: sums.squares.reduce_sum() as u128,
    }
}

#[inline(always)]
fn vector<S: Simd, V: SimdBase<S>>(simd: S, lanes: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &lanes[at * V::LEN..][..V::LEN])
}

/// Each part is as narrow as a chunk allows, in the narrowest vectors.
struct ByteSums<S: Simd> {
    zeros: S::u8s,
    total: S::u16s,
    squares: S::i32s,
}

const _: () = assert!(CHUNK / 16 * 2 * u8::MAX as usize <= u16::MAX as usize);

impl<S: Simd> ByteSums<S> {
    #[inline(always)]
    fn add(&mut self, values: S::u8s) {
        self.zeros = values.simd_eq(0).select(self.zeros + 1, self.zeros);

        let pairs: S::u16s = values.bitcast();
        let even: S::i16s = (pairs & 0xff).bitcast();
        let odd: S::i16s = (pairs >> 8).bitcast();
        self.total += (even + odd).bitcast::<S::u16s>();
        self.squares += even.pairwise_dot_product(even) + odd.pairwise_dot_product(odd);
    }
}

#[cfg(test)]
mod tests {
    use super::super::vectors::Vectors;
    use super::*;

    fn check_full_chunks<T: Lane>(most: i64) {
        let falling = |lane: usize| T::of(most - lane as i64 % (most + 1));
        let thirds: Vec<T> = (0..CHUNK).map(|lane| T::from(lane % 3 == 0)).collect();
        for lanes in [vec![T::of(most); CHUNK], (0..CHUNK).map(falling).collect()] {
            for (path, vectors) in Vectors::available() {
                for counted in [None, Some(&thirds[..])] {
                    let sum = T::tally(vectors, &lanes, counted, most);
                    assert_eq!(sum, one_by_one(&lanes, counted), "{path}");
                }
            }
        }
    }

    #[test]
    fn the_largest_numbers_do_not_overflow() {
        check_full_chunks::<i8>(u8::MAX.into());
        check_full_chunks::<i16>(MOST_SMALL);
    }
}
