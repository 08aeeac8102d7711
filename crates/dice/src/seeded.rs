use std::convert::Infallible;

use rand::rngs::Xoshiro256PlusPlus;
use rand_core::{SeedableRng, TryRng};
use serde::{Deserialize, Serialize};

/// The generator behind seeded dice: xoshiro256++, seeded through SplitMix64.
///
/// A seed gives the same sequence on every platform and in every release. It is predictable, so
/// dice that must be secret need another generator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
