use std::ops::RangeInclusive;

use ladders_dice::SeededRng;
use rand_core::Rng;

/// The search's choices. The mappings are our own, so that a new `rand` cannot change a seed's
/// board.
#[derive(Debug)]
pub(crate) struct Random(SeededRng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(SeededRng::new(seed))
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below((range.end() - range.start()) as usize + 1) as u32
    }

    /// From 1 to `most`, with each order of magnitude about as likely as the others.
    pub(crate) fn any_scale(&mut self, most: u32) -> u32 {
        let scale = 2 << self.within(0..=most.max(1).ilog2());
        self.within(1..=most.clamp(1, scale))
    }

    /// `distance`, forward or back.
    pub(crate) fn either_way(&mut self, distance: u32) -> i32 {
        if self.below(2) == 0 { distance as i32 } else { -(distance as i32) }
    }
}
