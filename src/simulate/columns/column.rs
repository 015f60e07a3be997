//! One number for each trial of a chunk, and loops over such columns.
//!
//! Lanes past the last trial, and lanes of a branch not taken, hold junk. So nothing here may
//! panic on any value, and arithmetic wraps.

use std::ops::{Deref, DerefMut};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::lanes::{LINE, Lane};
use super::vectors::Vectors;

/// The trials in a chunk: enough to spread each instruction's cost, few enough to stay in cache.
pub const CHUNK: usize = 2048;
/// Columns are worked on in whole blocks of this many lanes, which fill whole lines at any width.
pub const BLOCK: usize = LINE;

/// It starts part of the way into its buffer, since asking for aligned memory fragments the heap.
pub struct Column<T> {
    buffer: Box<[T; CHUNK + BLOCK]>,
    start: usize,
}

impl<T: Copy + Default> Column<T> {
    pub fn new() -> Self {
        let buffer = Box::new([T::default(); CHUNK + BLOCK]);
        Self {
            start: buffer.as_ptr().align_offset(LINE),
            buffer,
        }
    }
}

impl<T> Deref for Column<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.buffer[self.start % BLOCK..][..CHUNK]
    }
}

impl<T> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer[self.start % BLOCK..][..CHUNK]
    }
}

/// A column, or one value for every lane.
#[derive(Clone, Copy)]
pub enum LaneInput<'a, T> {
    All(T),
    Each(&'a [T]),
}

impl<'a, T: Lane> LaneInput<'a, T> {
    #[inline]
    pub fn at(self, lane: usize) -> i64 {
        match self {
            Self::All(value) => value.into(),
            Self::Each(column) => column[lane].into(),
        }
    }

    #[inline]
    pub fn copy_to(self, out: &mut [T]) {
        match self {
            Self::All(value) => out.fill(value),
            Self::Each(column) => out.copy_from_slice(&column[..out.len()]),
        }
    }

    /// One value is first written to every lane of `room`.
    #[inline]
    pub fn to_column(self, room: &'a mut [T]) -> &'a [T] {
        match self {
            Self::All(value) => {
                room.fill(value);
                room
            }
            Self::Each(column) => column,
        }
    }

    /// Of the first `trials` lanes.
    pub fn greatest(self, vectors: Vectors, trials: usize) -> i64 {
        let Self::Each(column) = self else {
            return self.at(0);
        };
        let (blocks, rest) = column[..trials].split_at(trials / BLOCK * BLOCK);
        let of_blocks = dispatch!(vectors.0, simd => {
            let mut most = T::Vector::splat(simd, T::ZERO);
            for line in lines(blocks) {
                most = most.max(T::Vector::load_array_ref(simd, line));
            }
            most.reduce_max()
        });
        rest.iter().copied().fold(of_blocks, Ord::max).into()
    }
}

#[inline(always)]
pub fn lines<T: Lane>(lanes: &[T]) -> &[T::Line] {
    bytemuck::cast_slice(lanes)
}

#[inline(always)]
pub fn lines_mut<T: Lane>(lanes: &mut [T]) -> &mut [T::Line] {
    bytemuck::cast_slice_mut(lanes)
}

/// Fills `out`, whose lanes are of the given type, with an expression in vectors. Each name in it
/// is a `column`, a single `value`, or an `input`: a [`LaneInput`], which may be either.
///
/// Each `input` doubles the loops that are compiled, so that none has to ask which it has.
macro_rules! lanewise {
    ($lane:ty, $vectors:expr, $out:expr => |$($name:ident: $kind:ident),+| $body:expr) => {{
        let out: &mut [$lane] = $out;
        fearless_simd::dispatch!($vectors.0, simd => {
            let out = super::column::lines_mut(out);
            lanewise!(@read $lane, simd out at [$($name $kind)+] [] $body)
        })
    }};
    (@read $lane:ty, $simd:ident $out:ident $at:ident [$name:ident input $($rest:tt)*] $read:tt $body:expr) => {
        match $name {
            LaneInput::All($name) => lanewise!(@read $lane, $simd $out $at [$name value $($rest)*] $read $body),
            LaneInput::Each($name) => lanewise!(@read $lane, $simd $out $at [$name column $($rest)*] $read $body),
        }
    };
    (@read $lane:ty, $simd:ident $out:ident $at:ident [$name:ident value $($rest:tt)*] $read:tt $body:expr) => {{
        let $name = <$lane as Lane>::Vector::splat($simd, $name);
        lanewise!(@read $lane, $simd $out $at [$($rest)*] $read $body)
    }};
    (@read $lane:ty, $simd:ident $out:ident $at:ident [$name:ident column $($rest:tt)*] [$($read:tt)*] $body:expr) => {{
        let lines = &super::column::lines($name)[..$out.len()];
        lanewise!(@read $lane, $simd $out $at [$($rest)*] [
            $($read)* let $name = <$lane as Lane>::Vector::load_array_ref($simd, &lines[$at]);
        ] $body)
    }};
    (@read $lane:ty, $simd:ident $out:ident $at:ident [] [$($read:tt)*] $body:expr) => {
        for $at in 0..$out.len() {
            $($read)*
            $body.store_array(&mut $out[$at]);
        }
    };
}

pub(super) use lanewise;
