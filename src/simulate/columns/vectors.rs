//! The processor's vector instructions, chosen at run time. Every path gives the same results.
//!
//! This is the crate's only unsafe code. Calling a function compiled for instructions that the
//! processor lacks is undefined, so a `Vectors` other than `PORTABLE` is only ever made by
//! `available`, after asking the processor. Memory is reached through checked slices alone.
#![allow(unsafe_code)]

use super::packing;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors(Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Work that is compiled once for each path. `run` must be inlined for that to happen.
pub trait Work {
    fn run(self) -> Result<()>;
}

impl Vectors {
    pub const PORTABLE: Self = Self(Path::Portable);

    /// From the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        let mut paths = vec![Self::PORTABLE];
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("popcnt") && has!("bmi1") {
                paths.push(Self(Path::Avx2));
                if has!("avx512f") && has!("avx512bw") && has!("avx512vl") {
                    paths.push(Self(Path::Avx512));
                }
            }
        }
        paths
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::PORTABLE)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Path::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => "AVX-512",
        }
    }

    pub(super) fn run(self, work: impl Work) -> Result<()> {
        match self.0 {
            Path::Portable => work.run(),
            // SAFETY: `available` has seen these instructions.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { x86::with_avx512(work) },
        }
    }

    pub(super) fn mark(self, lanes: &[i16], bits: &mut [u8]) -> usize {
        match self.0 {
            Path::Portable => packing::mark(lanes, bits),
            // SAFETY: every other path has AVX2.
            #[cfg(target_arch = "x86_64")]
            _ => unsafe { x86::mark(lanes, bits) },
        }
    }

    pub(super) fn pack(self, out: &mut [i16], lanes: &[i16], bits: &[u8]) {
        match self.0 {
            Path::Portable => packing::pack(out, lanes, bits),
            // SAFETY: every other path has AVX2.
            #[cfg(target_arch = "x86_64")]
            _ => unsafe { x86::pack(out, lanes, bits) },
        }
    }

    pub(super) fn unpack(self, out: &mut [i16], packed: &[i16], bits: &[u8]) {
        match self.0 {
            Path::Portable => packing::unpack(out, packed, bits),
            // SAFETY: every other path has AVX2.
            #[cfg(target_arch = "x86_64")]
            _ => unsafe { x86::unpack(out, packed, bits) },
        }
    }
}

/// The compiler finds no vector form for moving lanes about, so these are written out.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, pod_read_unaligned};

    use super::{Result, Work};

    /// For each byte of bits, the byte shuffle that packs or unpacks eight lanes.
    static PACK: [[u8; 16]; 256] = shuffles(true);
    static UNPACK: [[u8; 16]; 256] = shuffles(false);

    const fn shuffles(pack: bool) -> [[u8; 16]; 256] {
        const ZERO: u8 = 0x80;
        let mut shuffles = [[ZERO; 16]; 256];
        let mut bits = 0;
        while bits < 256 {
            let mut lane = 0;
            let mut packed = 0;
            while lane < 8 {
                if (bits >> lane & 1 == 0) == pack {
                    let (to, from) = if pack { (packed, lane) } else { (lane, packed) };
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

    #[target_feature(enable = "avx2,popcnt,bmi1")]
    pub fn with_avx2(work: impl Work) -> Result<()> {
        work.run()
    }

    #[target_feature(enable = "avx2,popcnt,bmi1,avx512f,avx512bw,avx512vl")]
    pub fn with_avx512(work: impl Work) -> Result<()> {
        work.run()
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub fn mark(lanes: &[i16], bits: &mut [u8]) -> usize {
        let mut count = 0;
        for (bits, &block) in bits
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .zip(lanes.as_chunks::<32>().0)
        {
            let [low, high]: [__m256i; 2] = cast(block);
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            let marks = _mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, _mm256_setzero_si256()));
            *bits = marks.to_le_bytes();
            count += marks.count_ones() as usize;
        }
        count
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub fn pack(out: &mut [i16], lanes: &[i16], bits: &[u8]) {
        let mut next = 0;
        for (block, bits) in lanes
            .as_chunks::<32>()
            .0
            .iter()
            .zip(bits.as_chunks::<4>().0)
        {
            let out = &mut out[next..next + 32];
            let mut at = 0;
            for (&lanes, &byte) in block.as_chunks::<8>().0.iter().zip(bits) {
                let packed: [i16; 8] =
                    cast(_mm_shuffle_epi8(cast(lanes), cast(PACK[usize::from(byte)])));
                out[at..at + 8].copy_from_slice(&packed);
                at += byte.count_zeros() as usize;
            }
            next += at;
        }
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub fn unpack(out: &mut [i16], packed: &[i16], bits: &[u8]) {
        let mut next = 0;
        for (block, bits) in out
            .as_chunks_mut::<32>()
            .0
            .iter_mut()
            .zip(bits.as_chunks::<4>().0)
        {
            let packed = &packed[next..next + 32];
            let mut at = 0;
            for (out, &byte) in block.as_chunks_mut::<8>().0.iter_mut().zip(bits) {
                let lanes = pod_read_unaligned(bytemuck::cast_slice(&packed[at..at + 8]));
                *out = cast(_mm_shuffle_epi8(lanes, cast(UNPACK[usize::from(byte)])));
                at += byte.count_ones() as usize;
            }
            next += at;
        }
    }
}
