use super::row::LANES;

const IDLE: u64 = u64::MAX;

/// Which lanes hold a game, when games are played side by side.
///
/// Exactly the games that are wanted begin, and all of them are played out. To stop at the last
/// one wanted and drop those under way would favour short games.
#[derive(Debug)]
pub(super) struct Roster {
    /// The step at which each lane's game began. An [`IDLE`] lane plays on, and is not counted.
    began: [u64; LANES],
    waiting: u64,
    unsettled: u64,
    pub(super) step: u64,
}

impl Roster {
    pub(super) fn new(games: u64) -> Self {
        let began = std::array::from_fn(|lane| if (lane as u64) < games { 0 } else { IDLE });
        Self { began, waiting: games.saturating_sub(LANES as u64), unsettled: games, step: 0 }
    }

    #[inline(always)]
    pub(super) fn is_done(&self) -> bool {
        self.unsettled == 0
    }

    /// The steps that the game in `lane` has taken, if there is one.
    #[inline(always)]
    pub(super) fn age(&self, lane: usize) -> Option<u64> {
        self.step.checked_sub(self.began[lane])
    }

    /// Gives `lane` to the next game, and returns the age of the one that it held.
    #[inline(always)]
    pub(super) fn replace(&mut self, lane: usize) -> Option<u64> {
        let age = self.age(lane)?;
        self.began[lane] = if self.waiting > 0 { self.step } else { IDLE };
        self.waiting = self.waiting.saturating_sub(1);
        self.unsettled -= 1;
        Some(age)
    }
}

/// The lanes whose flag is 1. The others must be 0.
#[inline(always)]
pub(super) fn flagged(flags: &[u8; LANES]) -> impl Iterator<Item = usize> + use<> {
    let mut bits = 0u128;
    for (index, &eight) in flags.as_chunks().0.iter().enumerate() {
        // The product gathers the low bits of eight bytes in its top byte.
        let gathered = u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bits |= u128::from(gathered) << (8 * index);
    }
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}
