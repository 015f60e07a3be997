//! Where generators come from.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand_pcg::Pcg32;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::encounter::Encounter;

#[derive(Clone, Copy)]
pub struct Seed(pub(super) u128);

impl Seed {
    pub fn of(seed: u64, encounter: &Encounter) -> Self {
        Self(encounter.fingerprint()).part(seed)
    }

    /// An unrelated seed for each number. PCG's own streams and jumps are not unrelated enough.
    pub fn part(self, number: u64) -> Self {
        Self(xxh3_128_with_seed(&self.0.to_le_bytes(), number))
    }

    /// Attempts after the first roll dice of their own, so that the first attempts come out the
    /// same whether or not the rest are played.
    pub fn for_later_attempts(self) -> Self {
        self.part(u64::MAX)
    }

    /// It multiplies in 64 bits. WebAssembly has to imitate the 128 of the larger PCGs.
    pub fn generator(self) -> Pcg32 {
        Pcg32::new(self.0 as u64, (self.0 >> 64) as u64)
    }

    /// For dice in bulk. It gives 64 bits at a step and never multiplies, so it suits vectors.
    pub fn wide_generator(self) -> Xoshiro256PlusPlus {
        let halves = [0, 1].map(|half| self.part(half).0.to_le_bytes());
        Xoshiro256PlusPlus::from_seed(bytemuck::cast(halves))
    }
}
