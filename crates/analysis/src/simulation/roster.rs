use super::row::LANES;

/// Some of the lanes, as a bit for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct LaneSet([u64; LANES / 64]);

impl LaneSet {
    /// The lanes whose flag is 1. The others must be 0.
    // Compiled on its own: vector instructions multiply whole words slowly.
    #[inline(never)]
    fn flagged(flags: &[u8; LANES]) -> Self {
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let add = |word: u64, &eight: &[u8; 8]| word << 8 | gather(eight);
        let word = |at: usize| flags[64 * at..][..64].as_chunks().0.iter().rev().fold(0, add);
        Self(std::array::from_fn(word))
    }

    /// Goes through them in order, until `visit` fails.
    #[inline(always)]
    pub(super) fn try_each<E>(
        self,
        mut visit: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * at + word.trailing_zeros() as usize)?;
                word &= word - 1;
            }
        }
        Ok(())
    }
}

/// Which lanes hold a game, when games are played side by side.
///
/// Exactly the games that are wanted begin, and all of them are played out. To stop at the last
/// one wanted and drop those under way would favour short games.
#[derive(Debug)]
pub(super) struct Roster {
    /// The other lanes play on, and are not counted.
    busy: LaneSet,
    waiting: u64,
}

impl Roster {
    pub(super) fn new(games: u64) -> Self {
        let busy = LaneSet::flagged(&std::array::from_fn(|lane| u8::from((lane as u64) < games)));
        Self { busy, waiting: games.saturating_sub(LANES as u64) }
    }

    #[inline(always)]
    pub(super) fn is_done(&self) -> bool {
        self.busy.0 == [0; _]
    }

    #[inline(always)]
    pub(super) fn is_busy(&self, lane: usize) -> bool {
        self.busy.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// Gives the lanes whose flag is 1 to the next games. Returns those of them that held one.
    #[inline(always)]
    pub(super) fn replace_all(&mut self, flags: &[u8; LANES]) -> LaneSet {
        let mut ended = LaneSet::flagged(flags);
        ended.0.iter_mut().zip(self.busy.0).for_each(|(ended, busy)| *ended &= busy);
        match self.waiting.checked_sub(ended.0.map(u64::count_ones).iter().sum::<u32>().into()) {
            Some(waiting) => self.waiting = waiting,
            None => (0..LANES).filter(|&lane| flags[lane] == 1).for_each(|lane| self.replace(lane)),
        }
        ended
    }

    /// Gives `lane` to the next game, if one is waiting.
    pub(super) fn replace(&mut self, lane: usize) {
        match self.waiting.checked_sub(1) {
            Some(waiting) => self.waiting = waiting,
            None => self.busy.0[lane / 64] &= !(1 << (lane % 64)),
        }
    }
}
