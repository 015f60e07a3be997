//! The processor's vector instructions, chosen at run time. Every path gives the same results.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub struct Vectors(pub(super) Level);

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
}
