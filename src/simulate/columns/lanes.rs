//! The widths that a column's numbers can have. The narrower they are, the more go at once.

use bytemuck::{Pod, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, dispatch, i8x64, i16x32, i64x8, u8x64, u16x32};

use super::column::{BLOCK, LaneInput, lanewise};
use super::sums;
use super::vectors::Vectors;
use crate::encounter::{Op, Range};
use crate::simulate::tally::TrialSums;

/// The bytes that are worked on at once: the widest vector, or several narrower ones.
pub const LINE: usize = 64;

pub trait Lane: SimdIntElement + Pod + Ord + Into<i64> {
    type Line: Pod;
    type Vector<S: Simd>: SimdInt<S, Element = Self, Array = Self::Line, ByteVector = u8x64<S>>;

    const ZERO: Self;
    const ONE: Self;
    const LEAST: Self;
    const MOST: Self;

    /// Wraps.
    fn of(value: i64) -> Self;

    /// What a lane holds, if that is known not to be negative. It may use the sign's bit.
    fn size(self) -> i64;

    /// The numbers must fit.
    fn block<S: Simd>(first: i16x32<S>, second: i16x32<S>) -> [Self; BLOCK];

    /// Rounds down. The divisor is at least 2.
    fn divide_by(_: Vectors, out: &mut [Self], numbers: &[Self], divisor: Self) {
        divide(out, numbers, LaneInput::All(divisor));
    }

    /// Sums the sizes where `counted` is 1, or else all of them. None of those is over `most`.
    fn tally(_: Vectors, lanes: &[Self], counted: Option<&[Self]>, _most: i64) -> TrialSums {
        sums::one_by_one(lanes, counted)
    }
}

impl Lane for i8 {
    type Line = [Self; 64];
    type Vector<S: Simd> = i8x64<S>;

    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LEAST: Self = Self::MIN;
    const MOST: Self = Self::MAX;

    #[inline(always)]
    fn of(value: i64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn size(self) -> i64 {
        self.cast_unsigned().into()
    }

    #[inline(always)]
    fn block<S: Simd>(first: i16x32<S>, second: i16x32<S>) -> [Self; BLOCK] {
        first.saturating_narrow(second).to_array()
    }

    /// As for 16 bits. The product needs twice the room, so odd and even lanes go apart.
    fn divide_by(vectors: Vectors, out: &mut [Self], numbers: &[Self], divisor: Self) {
        let shift = 8 + (divisor - 1).ilog2();
        let reciprocal = (1_u16 << shift).div_ceil(divisor as u16);
        lanewise!(Self, vectors, out => |numbers: column| {
            let sign = numbers.simd_lt(0).to_vector();
            let pairs: u16x32<_> = (numbers ^ sign).bitcast();
            let even = ((pairs & 0xff) * reciprocal) >> shift;
            let odd = ((pairs >> 8) * reciprocal) >> shift;
            (even | odd << 8).bitcast::<i8x64<_>>() ^ sign
        });
    }

    fn tally(vectors: Vectors, lanes: &[Self], counted: Option<&[Self]>, _most: i64) -> TrialSums {
        let counted = counted.map(cast_slice);
        dispatch!(vectors.0, simd => sums::of_bytes(simd, cast_slice(lanes), counted))
    }
}

impl Lane for i16 {
    type Line = [Self; 32];
    type Vector<S: Simd> = i16x32<S>;

    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LEAST: Self = Self::MIN;
    const MOST: Self = Self::MAX;

    #[inline(always)]
    fn of(value: i64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn size(self) -> i64 {
        self.cast_unsigned().into()
    }

    #[inline(always)]
    fn block<S: Simd>(first: i16x32<S>, second: i16x32<S>) -> [Self; BLOCK] {
        bytemuck::cast([first.to_array(), second.to_array()])
    }

    /// Multiplies by the reciprocal, which is exact for 15 bits (Granlund and Montgomery, 1994).
    fn divide_by(vectors: Vectors, out: &mut [Self], numbers: &[Self], divisor: Self) {
        let shift = (divisor - 1).ilog2();
        let reciprocal = [(1_u32 << (16 + shift)).div_ceil(divisor as u32) as u16; 32];
        lanewise!(Self, vectors, out => |numbers: column| {
            let sign = numbers >> 15;
            let size = (numbers ^ sign).cast_unsigned();
            (high_halves(size, &reciprocal) >> shift).cast_signed() ^ sign
        });
    }

    fn tally(vectors: Vectors, lanes: &[Self], counted: Option<&[Self]>, most: i64) -> TrialSums {
        if most > sums::MOST_SMALL {
            return sums::one_by_one(lanes, counted);
        }
        dispatch!(vectors.0, simd => sums::of_small(simd, lanes, counted))
    }
}

impl Lane for i64 {
    type Line = [Self; 8];
    type Vector<S: Simd> = i64x8<S>;

    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LEAST: Self = Self::MIN;
    const MOST: Self = Self::MAX;

    #[inline(always)]
    fn of(value: i64) -> Self {
        value
    }

    #[inline(always)]
    fn size(self) -> i64 {
        self
    }

    #[inline(always)]
    fn block<S: Simd>(first: i16x32<S>, second: i16x32<S>) -> [Self; BLOCK] {
        i16::block(first, second).map(Self::from)
    }
}

/// A `shift` and a `top`, such that a number is outside the range just if `number + shift > top`.
/// Moving the range to the lanes' lowest values lets that one comparison test both its ends.
#[inline]
pub fn range_test<T: Lane>(range: Range) -> (T, T) {
    let lowest: i64 = T::LEAST.into();
    let shift = lowest.wrapping_sub(range.least.max(lowest));
    let top = range.most.min(T::MOST.into()).wrapping_add(shift);
    (T::of(shift), T::of(top))
}

/// The high half of each product.
#[inline(always)]
pub fn high_halves<S: Simd>(numbers: u16x32<S>, factors: &[u16; 32]) -> u16x32<S> {
    // A compiler that sees the same factors in every turn of a loop widens them once, and then
    // multiplies in 32 bits at a third of the speed.
    let factors = u16x32::load_array_ref(numbers.simd, std::hint::black_box(factors));
    let (first, second) = numbers.widening_mul(factors);
    first
        .bitcast::<u16x32<S>>()
        .unzip_high(second.bitcast::<u16x32<S>>())
}

/// Rounds down. No processor has a vector instruction for it.
pub fn divide<T: Lane>(out: &mut [T], numbers: &[T], divisors: LaneInput<T>) {
    for (lane, out) in out.iter_mut().enumerate() {
        *out = T::of(Op::Divide.apply(numbers[lane].into(), divisors.at(lane)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_division<T: Lane>(divisors: impl Iterator<Item = i64> + Clone) {
        let numbers: Vec<T> = (T::LEAST.into()..=T::MOST.into()).map(T::of).collect();
        let mut out = numbers.clone();
        for (path, vectors) in Vectors::available() {
            for divisor in divisors.clone() {
                T::divide_by(vectors, &mut out, &numbers, T::of(divisor));
                let is_right =
                    |(&number, &out): (&T, &T)| number.into().div_euclid(divisor) == out.into();
                assert!(numbers.iter().zip(&out).all(is_right), "{path}: {divisor}");
            }
        }
    }

    #[test]
    fn narrow_division_rounds_down_for_every_number() {
        check_division::<i8>(2..=127);
        check_division::<i16>((2..=130).chain([255, 256, 257, 1000, 9999, 16_384, 16_385, 32_767]));
    }
}
