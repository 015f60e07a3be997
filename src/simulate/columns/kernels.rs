//! The loops over 16-bit lanes for which the compiler finds no good vector form. They are written
//! once, for SSE, AVX, NEON and WebAssembly alike.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x32, mask16x32, u8x16};

use crate::simulate::tally::Sum;

/// For each byte of bits, the shuffle of bytes that packs or unpacks eight lanes.
static PACK: [[u8; 16]; 256] = shuffles(true);
static UNPACK: [[u8; 16]; 256] = shuffles(false);

const fn shuffles(packs: bool) -> [[u8; 16]; 256] {
    // An index past the end gives 0.
    let mut shuffles = [[0x80; 16]; 256];
    let mut bits = 0;
    while bits < 256 {
        let mut lane = 0;
        let mut packed = 0;
        while lane < 8 {
            if (bits >> lane & 1 == 0) == packs {
                let to = if packs { packed } else { lane };
                let from = if packs { lane } else { packed };
                shuffles[bits][2 * to] = 2 * from as u8;
                shuffles[bits][2 * to + 1] = 2 * from as u8 + 1;
                packed += 1;
            }
            lane += 1;
        }
        bits += 1;
    }
    shuffles
}

/// Only the widest vectors have an instruction that moves a whole block's lanes.
#[inline(always)]
fn moves_whole_blocks<S: Simd>() -> bool {
    S::i16s::LEN == 32
}

#[inline(always)]
pub fn mark<S: Simd>(simd: S, lanes: &[i16], bits: &mut [u8]) -> usize {
    let mut count = 0;
    for (bits, block) in bits
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .zip(lanes.as_chunks::<32>().0)
    {
        let marks = i16x32::from_slice(simd, block).simd_gt(0).to_bitmask() as u32;
        *bits = marks.to_le_bytes();
        count += marks.count_ones() as usize;
    }
    count
}

#[inline(always)]
pub fn pack<S: Simd>(simd: S, out: &mut [i16], lanes: &[i16], bits: &[u8]) {
    let mut next = 0;
    for (block, &bits) in lanes
        .as_chunks::<32>()
        .0
        .iter()
        .zip(bits.as_chunks::<4>().0)
    {
        let out = &mut out[next..next + 32];
        let kept = !u32::from_le_bytes(bits);
        next += kept.count_ones() as usize;
        if moves_whole_blocks::<S>() {
            let kept = mask16x32::from_bitmask(simd, kept.into());
            i16x32::from_slice(simd, block)
                .compress(kept)
                .store_slice(out);
            continue;
        }
        let mut at = 0;
        for (lanes, byte) in block.as_chunks::<8>().0.iter().zip(bits) {
            let shuffle = u8x16::from_slice(simd, &PACK[usize::from(byte)]);
            i16x8::from_slice(simd, lanes)
                .swizzle_dyn(shuffle)
                .store_slice(&mut out[at..at + 8]);
            at += byte.count_zeros() as usize;
        }
    }
}

#[inline(always)]
pub fn unpack<S: Simd>(simd: S, out: &mut [i16], packed: &[i16], bits: &[u8]) {
    let mut next = 0;
    for (block, &bits) in out
        .as_chunks_mut::<32>()
        .0
        .iter_mut()
        .zip(bits.as_chunks::<4>().0)
    {
        let packed = &packed[next..next + 32];
        let filled = u32::from_le_bytes(bits);
        next += filled.count_ones() as usize;
        if moves_whole_blocks::<S>() {
            let filled = mask16x32::from_bitmask(simd, filled.into());
            i16x32::from_slice(simd, packed)
                .expand(filled)
                .store_slice(block);
            continue;
        }
        let mut at = 0;
        for (out, byte) in block.as_chunks_mut::<8>().0.iter_mut().zip(bits) {
            let shuffle = u8x16::from_slice(simd, &UNPACK[usize::from(byte)]);
            i16x8::from_slice(simd, &packed[at..at + 8])
                .swizzle_dyn_precise(shuffle)
                .store_slice(out);
            at += byte.count_ones() as usize;
        }
    }
}

/// Of the lanes where `counted` is 1, or else of all. The sum of their squares must fit 32 bits.
#[inline(always)]
pub fn sum<S: Simd>(simd: S, lanes: &[i16], counted: Option<&[i16]>) -> Sum {
    let mut sums = Sums::new(simd);
    let lanes = lanes.chunks_exact(S::i16s::LEN);
    if let Some(counted) = counted {
        for (values, counted) in lanes.zip(counted.chunks_exact(S::i16s::LEN)) {
            sums.add(S::i16s::from_slice(simd, values) * S::i16s::from_slice(simd, counted));
        }
    } else {
        for values in lanes {
            sums.add(S::i16s::from_slice(simd, values));
        }
    }
    Sum {
        nonzero: sums.nonzero.reduce_sum() as u64,
        total: sums.total.reduce_sum() as u128,
        squares: sums.squares.reduce_sum() as u128,
    }
}

struct Sums<S: Simd> {
    nonzero: S::i16s,
    total: S::i32s,
    squares: S::i32s,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self {
            nonzero: S::i16s::splat(simd, 0),
            total: S::i32s::splat(simd, 0),
            squares: S::i32s::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn add(&mut self, values: S::i16s) {
        self.nonzero += values.min(1);
        self.total += values.pairwise_widening_add();
        self.squares += values.pairwise_dot_product(values);
    }
}
