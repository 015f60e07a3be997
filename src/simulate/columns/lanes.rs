//! Loops over columns, written so that the compiler turns them into vector instructions.
//!
//! Lanes past the last trial, and lanes of a branch not taken, hold junk. So nothing here may
//! panic on any value, and arithmetic wraps.

use std::ops::{Deref, DerefMut};

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::packing::{mark, pack, unpack};
use super::vectors::Vectors;
use crate::simulate::tally::Sum;

/// The trials in a batch: enough to spread each instruction's cost, few enough to stay in cache.
pub const BATCH: usize = 2048;
/// Columns are worked on in whole blocks of this many lanes.
pub const BLOCK: usize = 32;

/// The widest vector, in bytes.
const ALIGNMENT: usize = 64;

/// It starts part of the way into its buffer, since asking for aligned memory fragments the heap.
pub struct Column<T> {
    buffer: Box<[T; BATCH + 2 * BLOCK]>,
    start: usize,
}

impl<T: Copy + Default> Column<T> {
    pub fn new() -> Self {
        let buffer = Box::new([T::default(); BATCH + 2 * BLOCK]);
        Self {
            start: buffer.as_ptr().align_offset(ALIGNMENT),
            buffer,
        }
    }
}

impl<T> Deref for Column<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.buffer[self.start % BLOCK..][..BATCH + BLOCK]
    }
}

impl<T> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer[self.start % BLOCK..][..BATCH + BLOCK]
    }
}

/// A column, or one value for every lane.
#[derive(Clone, Copy)]
pub enum Input<'a, T> {
    All(T),
    Each(&'a [T]),
}

pub trait Lane:
    PrimInt
    + Default
    + WrappingAdd
    + WrappingSub
    + WrappingMul
    + AsPrimitive<i64>
    + AsPrimitive<i32>
    + From<u8>
{
    fn of(value: i64) -> Self;

    /// Rounds down. The divisor is at least 2.
    #[inline(always)]
    fn divide_by(out: &mut [Self], numbers: &[Self], divisor: Self) {
        zip(out, Input::Each(numbers), Input::All(divisor), divide);
    }

    /// Sums the lanes where `counted` is 1, or else all of them. None of those is over `most`.
    #[inline(always)]
    fn sum(_: Vectors, lanes: &[Self], counted: Option<&[Self]>, _most: i64) -> Sum {
        sum(lanes, counted)
    }

    /// Sets a bit for each lane that is above 0, and counts them.
    #[inline(always)]
    fn mark(_: Vectors, lanes: &[Self], bits: &mut [u8]) -> usize {
        mark(lanes, bits)
    }

    /// Moves the lanes whose bits are clear to the front of `out`.
    #[inline(always)]
    fn pack(_: Vectors, out: &mut [Self], lanes: &[Self], bits: &[u8]) {
        pack(out, lanes, bits);
    }

    /// Spreads `packed` over the lanes whose bits are set, with 0 in the others.
    #[inline(always)]
    fn unpack(_: Vectors, out: &mut [Self], packed: &[Self], bits: &[u8]) {
        unpack(out, packed, bits);
    }
}

impl Lane for i64 {
    #[inline(always)]
    fn of(value: i64) -> Self {
        value
    }
}

impl Lane for i16 {
    #[inline(always)]
    fn of(value: i64) -> Self {
        value as Self
    }

    /// Multiplies by the reciprocal, which is exact for 15 bits (Granlund and Montgomery, 1994).
    #[inline(always)]
    fn divide_by(out: &mut [Self], numbers: &[Self], divisor: Self) {
        let shift = (divisor - 1).ilog2() & 15;
        let reciprocal = ((1_u32 << (16 + shift)).div_ceil(divisor as u32)) as u16;
        let reciprocal = Factor::new(reciprocal);
        for (out, &numbers) in blocks_mut(out).zip(numbers.as_chunks::<BLOCK>().0) {
            let reciprocal = reciprocal.lanes();
            for at in 0..BLOCK {
                let sign = numbers[at] >> 15;
                let size = (numbers[at] ^ sign) as u16;
                out[at] = (high_half(size, reciprocal[at]) >> shift) as Self ^ sign;
            }
        }
    }

    #[inline(always)]
    fn sum(vectors: Vectors, lanes: &[Self], counted: Option<&[Self]>, most: i64) -> Sum {
        let squares_fit_32_bits = most <= const { (i32::MAX as i64 / BATCH as i64).isqrt() };
        if squares_fit_32_bits {
            vectors.sum(lanes, counted)
        } else {
            sum(lanes, counted)
        }
    }

    #[inline(always)]
    fn mark(vectors: Vectors, lanes: &[Self], bits: &mut [u8]) -> usize {
        vectors.mark(lanes, bits)
    }

    #[inline(always)]
    fn pack(vectors: Vectors, out: &mut [Self], lanes: &[Self], bits: &[u8]) {
        vectors.pack(out, lanes, bits);
    }

    #[inline(always)]
    fn unpack(vectors: Vectors, out: &mut [Self], packed: &[Self], bits: &[u8]) {
        vectors.unpack(out, packed, bits);
    }
}

#[inline(always)]
pub fn blocks_mut<T>(lanes: &mut [T]) -> impl Iterator<Item = &mut [T; BLOCK]> {
    lanes.as_chunks_mut().0.iter_mut()
}

/// One number for `high_half`, in every lane of a block.
pub struct Factor([u16; BLOCK]);

impl Factor {
    #[inline(always)]
    pub fn new(factor: u16) -> Self {
        Self([factor; BLOCK])
    }

    /// A compiler that sees the same factor in every block widens it once, and then multiplies
    /// in 32 bits at a third of the speed.
    #[inline(always)]
    pub fn lanes(&self) -> [u16; BLOCK] {
        *std::hint::black_box(&self.0)
    }
}

#[inline(always)]
pub fn high_half(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

#[inline(always)]
pub fn truth<T: Lane>(holds: bool) -> T {
    if holds { T::one() } else { T::zero() }
}

#[inline(always)]
pub fn divide<T: Lane>(number: T, divisor: T) -> T {
    let wide = AsPrimitive::<i64>::as_;
    T::of(wide(number).div_euclid(wide(divisor).max(1)))
}

/// Runs `$body` with `$lane` reading the input, once for a constant and once for a column, so
/// that neither loop has to ask which it is.
macro_rules! reading {
    ($input:expr, $length:expr, |$lane:ident| $body:expr) => {
        match $input {
            Input::All(value) => {
                let $lane = |_: usize| value;
                $body
            }
            Input::Each(column) => {
                let column = &column[..$length];
                let $lane = |at: usize| column[at];
                $body
            }
        }
    };
}

#[inline(always)]
fn fill<T>(out: &mut [T], lane: impl Fn(usize) -> T) {
    #[expect(
        clippy::needless_range_loop,
        reason = "one index for all columns lets bounds checks go"
    )]
    for at in 0..out.len() {
        out[at] = lane(at);
    }
}

#[inline(always)]
pub fn zip<T: Copy>(out: &mut [T], a: Input<T>, b: Input<T>, f: impl Fn(T, T) -> T) {
    let length = out.len();
    reading!(a, length, |a| reading!(b, length, |b| fill(out, |at| f(
        a(at),
        b(at)
    ))));
}

#[inline(always)]
pub fn zip3<T: Copy>(
    out: &mut [T],
    a: Input<T>,
    b: Input<T>,
    c: Input<T>,
    f: impl Fn(T, T, T) -> T,
) {
    let length = out.len();
    reading!(a, length, |a| reading!(b, length, |b| reading!(
        c,
        length,
        |c| fill(out, |at| f(a(at), b(at), c(at)))
    )));
}

/// The greatest of the first `length` lanes.
#[inline(always)]
pub fn greatest<T: Lane>(input: Input<T>, length: usize) -> i64 {
    match input {
        Input::All(value) => value.as_(),
        Input::Each(column) => column[..length]
            .iter()
            .fold(T::zero(), |most, &lane| most.max(lane))
            .as_(),
    }
}

#[inline(always)]
fn sum<T: Lane>(lanes: &[T], counted: Option<&[T]>) -> Sum {
    let mut sum = Sum::default();
    for (at, lane) in lanes.iter().enumerate() {
        let times = counted.map_or(1, |counted| counted[at].as_());
        sum.add(Sum::of(AsPrimitive::<i64>::as_(*lane) * times, 1));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_division_rounds_down_for_every_number() {
        let numbers: Vec<i16> = (i16::MIN..=i16::MAX).collect();
        let mut out = vec![0; numbers.len()];
        for divisor in (2..=130).chain([255, 256, 257, 1000, 9999, 16_384, 16_385, i16::MAX]) {
            i16::divide_by(&mut out, &numbers, divisor);
            assert!(
                numbers
                    .iter()
                    .zip(&out)
                    .all(|(number, out)| number.div_euclid(divisor) == *out),
                "{divisor}"
            );
        }
    }
}
