//! The figures of a game of several players.

use ladders_analysis::internal::share_within;
use ladders_analysis::{AnalysisError, Odds};
use ladders_rules::{Rules, Variant};

use crate::Figures;
use crate::target::Target;

/// The games behind a simulated share, whose standard error is then under 0.0016.
const GAMES: u32 = 100_000;

/// Adds the figures of players who never meet, from one pawn's chance of finishing on each turn.
pub(crate) fn measure_apart(pmf: &[f64], target: &Target, figures: &mut Figures) {
    let players = target.players as i32;
    figures.share_within = target.deadline.map(|deadline| {
        let in_time: f64 = pmf.iter().take(deadline.rounds as usize + 1).sum();
        1.0 - (1.0 - in_time).powi(players)
    });
    figures.first_seat_edge = target.max_edge.map(|_| {
        let (mut still_playing, mut wins) = (1.0f64, 0.0);
        for chance in pmf {
            wins += chance * still_playing.powi(players - 1);
            still_playing -= chance;
        }
        wins - 1.0 / f64::from(players)
    });
}

/// Replaces them with the figures of players who do meet, which take far longer to find.
pub(crate) fn measure_together<R: Rules>(
    variant: &Variant<R>,
    target: &Target,
    figures: &mut Figures,
) -> Result<(), AnalysisError> {
    if let Some(deadline) = target.deadline {
        let share = share_within(variant, target.players, target.strategy, deadline.rounds, GAMES);
        figures.share_within = Some(share?);
    }
    if target.max_edge.is_some() {
        let odds = Odds::following(variant, target.players, target.strategy)?;
        figures.first_seat_edge = Some(odds.win()[0] - 1.0 / target.players as f64);
    }
    Ok(())
}
