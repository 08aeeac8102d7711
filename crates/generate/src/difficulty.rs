use ladders_analysis::{AnalysisError, Limits, Solo, Strategy};
use ladders_board::{Board, Layout};
use ladders_rules::internal::Explore;
use ladders_rules::{Rules, Variant};

/// A length in words: a multiple of the mean turns on the same board without jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// 0.85 times as long: the ladders help more than the snakes hurt.
    Easy,
    /// 1.2 times as long, about as on the classic board.
    #[default]
    Medium,
    /// 1.8 times as long.
    Hard,
}

impl Difficulty {
    /// The mean turns that this stands for, with the size, dice and rules of `variant`.
    pub(crate) fn turns<R: Rules>(
        self,
        variant: &Variant<R>,
        strategy: Strategy,
    ) -> Result<f64, AnalysisError> {
        let factor = match self {
            Self::Easy => 0.85,
            Self::Medium => 1.2,
            Self::Hard => 1.8,
        };
        Ok((factor * plain_turns(variant, strategy)?).max(1.0))
    }
}

/// The mean without jumps, but for a snake down one row from each cell that would strand a pawn.
/// Where even that board may never end, the distance over the mean roll stands in.
fn plain_turns<R: Rules>(variant: &Variant<R>, strategy: Strategy) -> Result<f64, AnalysisError> {
    let (size, start) = (variant.board().size(), variant.board().start());
    let with_snakes_on = |heads: &[u32]| {
        let lowest = heads.first().copied().unwrap_or(size);
        let tail = lowest.saturating_sub(Layout::new(size, None).columns()).max(start).max(1);
        let board =
            Board::builder(size).start(start).snakes(heads.iter().map(|&head| (head, tail)));
        let variant = variant.clone().with_board(board.build().ok()?).ok()?;
        Solo::following(&variant, start, strategy, Limits::default()).ok()
    };
    let cured = with_snakes_on(&[]).and_then(|bare| match bare.is_certain_to_end() {
        true => Some(bare),
        false => with_snakes_on(&bare.dead_ends()),
    });
    if let Some(mean) = cured.and_then(|solo| solo.mean_turns().ok()) {
        return Ok(mean);
    }
    let rolls = variant.distinct_rolls()?.into_iter();
    let mean_roll: f64 = rolls.map(|(roll, chance)| f64::from(roll.total()) * chance).sum();
    Ok(f64::from(size - start) / mean_roll)
}
