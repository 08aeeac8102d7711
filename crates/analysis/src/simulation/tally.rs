/// How one game came to a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Won {
        seat: usize,
        turns: u64,
    },
    /// Nobody can finish any more.
    Stalemate,
    /// The game reached the roll limit.
    CutOff,
}

impl Ending {
    /// The ending of a game that had played `earlier` turns before these.
    pub(super) fn after(self, earlier: u64) -> Self {
        match self {
            Self::Won { seat, turns } => Self::Won { seat, turns: earlier + turns },
            Self::Stalemate | Self::CutOff => self,
        }
    }
}

/// Counts over games. They are integers, so the order of merging cannot change them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) rolls: u64,
    pub(super) wins: Vec<u64>,
    pub(super) stalemates: u64,
    pub(super) cut_off: u64,
    turns: u64,
    squared_turns: u128,
}

impl Tally {
    pub(super) fn new(players: usize) -> Self {
        let wins = vec![0; players];
        Self { rolls: 0, wins, stalemates: 0, cut_off: 0, turns: 0, squared_turns: 0 }
    }

    #[inline]
    pub(super) fn count(&mut self, ending: Ending) {
        match ending {
            Ending::Won { seat, turns } => {
                self.wins[seat] += 1;
                self.turns += turns;
                self.squared_turns += u128::from(turns).pow(2);
            }
            Ending::Stalemate => self.stalemates += 1,
            Ending::CutOff => self.cut_off += 1,
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.rolls += other.rolls;
        self.wins.iter_mut().zip(&other.wins).for_each(|(wins, more)| *wins += more);
        self.stalemates += other.stalemates;
        self.cut_off += other.cut_off;
        self.turns += other.turns;
        self.squared_turns += other.squared_turns;
    }

    pub(super) fn finished(&self) -> u64 {
        self.wins.iter().sum()
    }

    pub(super) fn games(&self) -> u64 {
        self.finished() + self.stalemates + self.cut_off
    }

    pub(super) fn mean_turns(&self) -> Option<f64> {
        let finished = self.finished();
        (finished > 0).then(|| self.turns as f64 / finished as f64)
    }

    /// The sample variance. The subtraction is done in integers, where it loses nothing.
    pub(super) fn turns_variance(&self) -> Option<f64> {
        let finished = u128::from(self.finished());
        (finished > 1).then(|| {
            let scaled = finished * self.squared_turns - u128::from(self.turns).pow(2);
            scaled as f64 / (finished * (finished - 1)) as f64
        })
    }
}
