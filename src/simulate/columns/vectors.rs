//! The processor's vector instructions, chosen at run time. Every path gives the same results.

use fearless_simd::{Level, dispatch};

use super::kernels;
use crate::error::Result;
use crate::simulate::tally::Sum;

#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

/// Work that is compiled once for each path. `run` must be inlined for that to happen.
pub trait Work {
    fn run(self) -> Result<()>;
}

impl Vectors {
    /// What every processor of this family has.
    pub const PORTABLE: Self = Self(Level::baseline());

    pub fn best() -> Self {
        Self(Level::new())
    }

    /// From the slowest to the fastest, with their names.
    #[cfg(target_arch = "x86_64")]
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        let paths = [
            ("SSE2", Some(Self::PORTABLE.0)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
        ];
        paths
            .into_iter()
            .filter_map(|(name, level)| Some((name, Self(level?))))
            .collect()
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn available() -> Vec<(&'static str, Self)> {
        vec![("portable", Self::PORTABLE)]
    }

    pub(super) fn run(self, work: impl Work) -> Result<()> {
        dispatch!(self.0, _ => work.run())
    }

    pub(super) fn mark(self, lanes: &[i16], bits: &mut [u8]) -> usize {
        dispatch!(self.0, simd => kernels::mark(simd, lanes, bits))
    }

    pub(super) fn pack(self, out: &mut [i16], lanes: &[i16], bits: &[u8]) {
        dispatch!(self.0, simd => kernels::pack(simd, out, lanes, bits));
    }

    pub(super) fn unpack(self, out: &mut [i16], packed: &[i16], bits: &[u8]) {
        dispatch!(self.0, simd => kernels::unpack(simd, out, packed, bits));
    }

    pub(super) fn sum(self, lanes: &[i16], counted: Option<&[i16]>) -> Sum {
        dispatch!(self.0, simd => kernels::sum(simd, lanes, counted))
    }
}
