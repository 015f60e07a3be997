//! Closes lanes up, and spreads them out again. It moves bytes, whatever the lanes' width.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x16, u8x64};

use super::column::{BLOCK, CHUNK, lines};
use super::lanes::{LINE, Lane, range_test};
use super::vectors::Vectors;
use crate::encounter::Range;

/// The bytes that one shuffle can move about, on any processor.
const SHUFFLED: usize = 16;
const IN_EVERY_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// For each byte of bits, where each of eight bytes comes from.
static PACK: [u64; 256] = shuffles(true);
static UNPACK: [u64; 256] = shuffles(false);

const fn shuffles(packs: bool) -> [u64; 256] {
    let mut shuffles = [0; 256];
    let mut bits = 0;
    while bits < 256 {
        // A place past the end gives 0.
        let mut from = [0x80; 8];
        let mut place = 0;
        let mut packed = 0;
        while place < 8 {
            let is_moved = (bits >> place & 1 == 1) == packs;
            if is_moved && packs {
                from[packed] = place as u8;
            } else if is_moved {
                from[place] = packed as u8;
            }
            packed += is_moved as usize;
            place += 1;
        }
        shuffles[bits] = u64::from_le_bytes(from);
        bits += 1;
    }
    shuffles
}

/// Only the widest vectors have an instruction that moves a whole line's bytes.
#[inline(always)]
fn moves_whole_lines<S: Simd>(_: S) -> bool {
    S::u8s::LEN == LINE
}

/// Some of a chunk's lanes.
pub struct MarkedLanes {
    vectors: Vectors,
    /// A bit for each byte of a lane that is not marked.
    bits: Vec<u64>,
    lines: usize,
    /// How to pack, which is worked out once for all the columns.
    shuffles: Vec<[u8; SHUFFLED]>,
    places: Vec<u16>,
}

impl MarkedLanes {
    pub fn new<T: Lane>(vectors: Vectors) -> Self {
        Self {
            vectors,
            bits: vec![0; CHUNK * size_of::<T>() / LINE],
            lines: 0,
            shuffles: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Marks those of the first `trials` lanes that are in the range, and counts them.
    pub fn mark<T: Lane>(&mut self, column: &[T], range: Range, trials: usize) -> usize {
        let (shift, top) = range_test::<T>(range);
        let lines = lines(&column[..trials.next_multiple_of(BLOCK)]);
        self.lines = lines.len();
        let bits = &mut self.bits[..lines.len()];
        let bytes = trials * size_of::<T>();
        let marked = dispatch!(self.vectors.0, simd => {
            for (bits, line) in bits.iter_mut().zip(lines) {
                let is_outside = (T::Vector::load_array_ref(simd, line) + shift).simd_gt(top);
                let ones = T::Vector::splat(simd, T::of(-1));
                let marks = is_outside.select(ones, T::Vector::splat(simd, T::ZERO));
                *bits = marks.to_bytes().cast_signed().simd_lt(0).to_bitmask();
            }
            let mut past_the_end = u64::MAX << (bytes % LINE);
            for bits in &mut bits[bytes / LINE..] {
                *bits |= std::mem::replace(&mut past_the_end, u64::MAX);
            }
            let mut marked = 0;
            for bits in bits {
                marked += bits.count_zeros();
            }
            marked
        });
        marked as usize / size_of::<T>()
    }

    /// Must come between `mark` and `pack`.
    pub fn plan_packing(&mut self) {
        let halves: &[[u8; 2]] = cast_slice(&self.bits[..self.lines]);
        self.shuffles.resize(halves.len(), [0; _]);
        self.places.resize(halves.len(), 0);
        let plan = self.shuffles.iter_mut().zip(&mut self.places).zip(halves);
        dispatch!(self.vectors.0, simd => if !moves_whole_lines(simd) {
            let mut next = 0;
            for ((shuffle, place), &[low, high]) in plan {
                let kept = u32::from(low).count_ones() as usize;
                let rest = PACK[usize::from(high)] + 8 * IN_EVERY_BYTE;
                *run_mut(shuffle, 0) = PACK[usize::from(low)].to_le_bytes();
                *run_mut(shuffle, kept) = rest.to_le_bytes();
                *place = next;
                next += u16::from_le_bytes([low, high]).count_ones() as u16;
            }
        });
    }

    /// Moves the lanes that are not marked to the front of `out`, and leaves junk after them.
    pub fn pack<T: Lane>(&self, out: &mut [T], column: &[T]) {
        let out: &mut [u8] = cast_slice_mut(out);
        let bytes: &[u8] = cast_slice(column);
        dispatch!(self.vectors.0, simd => if moves_whole_lines(simd) {
            pack_lines(simd, out, bytes, &self.bits[..self.lines]);
        } else {
            pack_by_plan(simd, out, bytes, &self.shuffles, &self.places);
        });
    }

    /// Spreads `packed` over the lanes that are marked, with 0 in the others.
    pub fn unpack<T: Lane>(&self, out: &mut [T], packed: &[T]) {
        let out: &mut [u8] = cast_slice_mut(out);
        let packed: &[u8] = cast_slice(packed);
        let bits = &self.bits[..self.lines];
        dispatch!(self.vectors.0, simd => if moves_whole_lines(simd) {
            unpack_lines(simd, out, packed, bits);
        } else {
            unpack_by_shuffles(simd, out, packed, cast_slice(bits));
        });
    }
}

/// As an array, so that storing to it is no call even in a build for size.
#[inline(always)]
fn run_mut<const LENGTH: usize>(bytes: &mut [u8], start: usize) -> &mut [u8; LENGTH] {
    let run = &mut bytes[start..start + LENGTH];
    run.first_chunk_mut().expect("it is that long")
}

#[inline(always)]
fn pack_by_plan<S: Simd>(
    simd: S,
    out: &mut [u8],
    bytes: &[u8],
    shuffles: &[[u8; SHUFFLED]],
    places: &[u16],
) {
    // A line at a time, so that the compiler unrolls the loop.
    const TO_A_LINE: usize = LINE / SHUFFLED;
    let lines = bytes.as_chunks().0.as_chunks::<TO_A_LINE>().0;
    let shuffles = shuffles.as_chunks::<TO_A_LINE>().0;
    let places = places.as_chunks::<TO_A_LINE>().0;
    for ((line, shuffles), places) in lines.iter().zip(shuffles).zip(places) {
        for at in 0..TO_A_LINE {
            u8x16::load_array_ref(simd, &line[at])
                .swizzle_dyn(u8x16::load_array_ref(simd, &shuffles[at]))
                .store_array(run_mut(out, places[at].into()));
        }
    }
}

#[inline(always)]
fn unpack_by_shuffles<S: Simd>(simd: S, out: &mut [u8], packed: &[u8], halves: &[[u8; 2]]) {
    let mut next = 0;
    for (out, &[low, high]) in out.as_chunks_mut().0.iter_mut().zip(halves) {
        let taken = (!low).count_ones();
        let rest = UNPACK[usize::from(high)] + u64::from(taken) * IN_EVERY_BYTE;
        let shuffle = fearless_simd::u64x2::load_array(simd, [UNPACK[usize::from(low)], rest]);
        u8x16::from_slice(simd, &packed[next as usize..next as usize + SHUFFLED])
            .swizzle_dyn_precise(shuffle.to_bytes())
            .store_array(out);
        next += taken + (!high).count_ones();
    }
}

#[inline(always)]
fn pack_lines<S: Simd>(simd: S, out: &mut [u8], bytes: &[u8], bits: &[u64]) {
    let mut next = 0;
    for (line, &bits) in bytes.as_chunks().0.iter().zip(bits) {
        u8x64::load_array_ref(simd, line)
            .compress(mask8x64::from_bitmask(simd, bits))
            .store_array(run_mut(out, next));
        next += bits.count_ones() as usize;
    }
}

#[inline(always)]
fn unpack_lines<S: Simd>(simd: S, out: &mut [u8], packed: &[u8], bits: &[u64]) {
    let mut next = 0;
    for (out, &bits) in out.as_chunks_mut().0.iter_mut().zip(bits) {
        u8x64::from_slice(simd, &packed[next..next + LINE])
            .expand(mask8x64::from_bitmask(simd, !bits))
            .store_array(out);
        next += bits.count_zeros() as usize;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::simulate::Seed;

    fn check<T: Lane>(vectors: Vectors, trials: usize, share: f64) {
        let mut dice = Seed(1).generator();
        let truths: Vec<T> = (0..CHUNK).map(|_| dice.random_bool(share).into()).collect();
        let column: Vec<T> = (0..CHUNK).map(|_| T::of(dice.random())).collect();
        let is_marked = |&lane: &usize| truths[lane] == T::ONE;
        let unmarked = (0..trials).filter(|lane| !is_marked(lane));
        let packed: Vec<T> = unmarked.map(|lane| column[lane]).collect();
        let mut unpacked = vec![T::ZERO; trials];
        for (lane, &value) in (0..trials).filter(is_marked).zip(&column) {
            unpacked[lane] = value;
        }

        let mut marks = MarkedLanes::new::<T>(vectors);
        assert_eq!(
            marks.mark(&truths, Range::only(1), trials),
            trials - packed.len()
        );
        marks.plan_packing();
        let mut out = column.clone();
        marks.pack(&mut out, &column);
        assert!(out.starts_with(&packed));
        marks.unpack(&mut out, &column);
        assert!(out.starts_with(&unpacked));

        // The widest vectors' way, which any processor can imitate.
        let bits = &marks.bits[..marks.lines];
        let bytes = cast_slice(&column);
        dispatch!(vectors.0, simd => pack_lines(simd, cast_slice_mut(&mut out), bytes, bits));
        assert!(out.starts_with(&packed));
        dispatch!(vectors.0, simd => unpack_lines(simd, cast_slice_mut(&mut out), bytes, bits));
        assert!(out.starts_with(&unpacked));
    }

    #[test]
    fn lanes_of_every_width_close_up_and_spread_out() {
        for (_, vectors) in Vectors::available() {
            for trials in [1, 63, 64, 1001, CHUNK] {
                for share in [0.0, 0.1, 0.5, 1.0] {
                    check::<i8>(vectors, trials, share);
                    check::<i16>(vectors, trials, share);
                    check::<i64>(vectors, trials, share);
                }
            }
        }
    }
}
