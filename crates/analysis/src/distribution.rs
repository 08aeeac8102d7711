use crate::Limits;
use crate::chain::Chain;
use crate::error::Result;
use crate::flow::TurnPlayer;

/// The cost of keeping one chance, which bounds the length of the list.
pub(crate) const ENTRY_COST: usize = 2000;

/// The chance of finishing on each turn, for one pawn or for the first of a table.
///
/// ```
/// # use {ladders_analysis::Solo, ladders_board::Board, ladders_rules::Variant};
/// let lengths = Solo::new(&Variant::new(Board::classic()))?.distribution()?;
/// assert_eq!((lengths.mode(), lengths.median()), (Some(22), Some(32)));
/// assert_eq!(lengths.quantile(0.9), Some(72));
/// # Ok::<(), ladders_analysis::AnalysisError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    pmf: Vec<f64>,
    tail: f64,
    games: Option<u64>,
}

impl Distribution {
    pub(crate) fn of(pmf: Vec<f64>, tail: f64) -> Self {
        Self { pmf, tail, games: None }
    }

    pub(crate) fn of_sample(pmf: Vec<f64>, games: u64) -> Self {
        Self { pmf, tail: 0.0, games: Some(games) }
    }

    /// Follows `chain` from `start`, which will take at least about so many `turns`. `finish` has
    /// the chance of finishing from each node.
    pub(crate) fn follow(
        chain: &Chain,
        finish: &[f64],
        start: usize,
        turns: f64,
        limits: Limits,
    ) -> Result<Self> {
        let mut budget = limits.budget();
        let player = TurnPlayer::new(chain, finish, &mut budget)?;
        budget.foresee(turns * (player.work_per_turn + ENTRY_COST) as f64)?;
        let mut flow = player.begin(start, 0, &mut budget)?;
        let negligible = 1e-12 * flow.tail;
        let mut pmf = vec![0.0];
        while flow.tail > 0.0 && flow.tail >= negligible {
            budget.spend(ENTRY_COST)?;
            pmf.push(player.play(&mut flow, &mut budget)?);
        }
        Ok(Self::of(pmf, flow.tail))
    }

    /// The same lengths in rounds, each of which has a turn for so many `players`. A round counts
    /// once it has begun.
    #[must_use]
    pub fn in_rounds(&self, players: usize) -> Self {
        let rounds = self.pmf[1..].chunks(players.max(1)).map(|round| round.iter().sum());
        Self { pmf: [0.0].into_iter().chain(rounds).collect(), ..*self }
    }

    /// The chance of finishing on turn `n` is `pmf()[n]`. With the [tail](Self::tail), they add
    /// up to the chance of finishing at all.
    pub fn pmf(&self) -> &[f64] {
        &self.pmf
    }

    /// The chance of finishing later than [`Self::pmf`] goes: under 1e-12.
    pub fn tail(&self) -> f64 {
        self.tail
    }

    /// The number of games behind the chances if they were simulated; `None` if they are exact.
    pub fn sampled_games(&self) -> Option<u64> {
        self.games
    }

    /// The likeliest length, the shortest of several. `None` if the pawn cannot finish.
    pub fn mode(&self) -> Option<usize> {
        let peak = self.pmf.iter().copied().fold(0.0, f64::max);
        // Rounding must not decide between equal chances.
        self.pmf.iter().position(|&chance| chance > peak * (1.0 - 1e-13))
    }

    /// The fewest turns within which half of all pawns finish, if half ever do.
    pub fn median(&self) -> Option<usize> {
        self.quantile(0.5)
    }

    /// The fewest turns within which at least this `share` of all pawns finish, if so many do.
    pub fn quantile(&self, share: f64) -> Option<usize> {
        let mut finished = 0.0;
        self.pmf.iter().position(|chance| {
            finished += chance;
            finished >= share * (1.0 - 1e-14)
        })
    }
}
