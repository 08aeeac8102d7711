use crate::error::Result;
use crate::flow::TurnPlayer;
use crate::solve::Solver;

/// The chance of finishing on each turn, for one pawn.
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
}

impl Distribution {
    pub(crate) fn new(solver: &Solver, start: usize) -> Result<Self> {
        /// The cost of keeping one chance, which bounds the length of the list.
        const ENTRY_COST: usize = 2000;
        let mut budget = solver.limits().budget();
        let player = TurnPlayer::new(solver, &mut budget)?;
        budget.foresee(player.work_from(start)?)?;
        let mut flow = player.begin(start, false, &mut budget)?;
        let negligible = 1e-12 * flow.tail;
        let mut pmf = vec![0.0];
        while flow.tail > 0.0 && flow.tail >= negligible {
            budget.spend(ENTRY_COST)?;
            pmf.push(player.play(&mut flow, &mut budget)?);
        }
        Ok(Self { pmf, tail: flow.tail })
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
