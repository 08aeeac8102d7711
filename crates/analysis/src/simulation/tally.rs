use std::collections::BTreeMap;

/// Games of fewer turns are counted in a list, which is quicker than a map.
const SHORT: usize = 1024;

/// How one game came to a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// Each seat has one turn in a round, played or lost, so the turns also tell who won.
    Won { turns: u64 },
    /// Nobody can finish any more.
    Stalemate,
    /// The game reached the roll limit.
    CutOff,
}

/// Counts over games. They are integers, so the order of merging cannot change them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) rolls: u64,
    pub(super) stalemates: u64,
    pub(super) cut_off: u64,
    /// The games that were won, by their turns.
    short: Box<[u64; SHORT]>,
    long: BTreeMap<u64, u64>,
}

impl Default for Tally {
    fn default() -> Self {
        let (short, long) = (Box::new([0; SHORT]), BTreeMap::new());
        Self { rolls: 0, stalemates: 0, cut_off: 0, short, long }
    }
}

impl Tally {
    #[inline(always)]
    pub(super) fn count(&mut self, ending: Ending) {
        match ending {
            Ending::Won { turns } if turns < SHORT as u64 => self.short[turns as usize] += 1,
            Ending::Won { turns } => self.count_long(turns, 1),
            Ending::Stalemate => self.stalemates += 1,
            Ending::CutOff => self.cut_off += 1,
        }
    }

    #[inline(never)]
    fn count_long(&mut self, turns: u64, games: u64) {
        *self.long.entry(turns).or_default() += games;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.rolls += other.rolls;
        self.stalemates += other.stalemates;
        self.cut_off += other.cut_off;
        self.short.iter_mut().zip(other.short.iter()).for_each(|(games, more)| *games += more);
        other.long.iter().for_each(|(&turns, &games)| self.count_long(turns, games));
    }

    /// Each number of turns in which games were won, in ascending order, with how many.
    pub(super) fn lengths(&self) -> impl Iterator<Item = (u64, u64)> {
        let short = (0..).zip(self.short.iter().copied()).filter(|&(_, games)| games > 0);
        short.chain(self.long.iter().map(|(&turns, &games)| (turns, games)))
    }
}
