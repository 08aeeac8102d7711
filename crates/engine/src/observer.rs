use std::fmt;

use crate::TurnResult;

/// Hears of each change to a game, after it is made and in order. Every hook is optional.
///
/// ```
/// # use {ladders_board::Board, ladders_engine::*};
/// struct Commentator;
///
/// impl GameObserver for Commentator {
///     fn on_turn(&mut self, turn: &TurnResult) {
///         println!("{turn}");
///     }
/// }
/// let mut game = Game::new(Board::classic(), ["alice", "bob"])?;
/// game.observe(Commentator);
/// # Ok::<(), GameError>(())
/// ```
#[allow(unused_variables, reason = "the names document the hooks")]
pub trait GameObserver: Send + Sync + 'static {
    /// A roll was played.
    fn on_turn(&mut self, turn: &TurnResult) {}

    /// The roll just reported ended the game. The winner is first in `ranking`.
    fn on_game_over(&mut self, ranking: &[&str]) {}

    /// A roll was taken back.
    fn on_undo(&mut self, turn: &TurnResult) {}
}

impl fmt::Debug for dyn GameObserver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameObserver")
    }
}
