use std::collections::VecDeque;
use std::fmt;

use ladders_rules::Question;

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

    /// A change has left the game waiting for `player` to answer. The answer comes in the notes of
    /// the next question, or of the roll's event. A question of the kind `Chance` waits for
    /// `advance`, and not for the player.
    fn on_question(&mut self, player: &str, question: &Question) {}
}

impl fmt::Debug for dyn GameObserver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameObserver")
    }
}

/// One call of a hook.
#[derive(Debug)]
pub(crate) enum Notice {
    Turn(TurnResult),
    GameOver(Vec<String>),
    Undo(TurnResult),
    Question(String, Question),
}

impl Notice {
    pub(crate) fn tell(&self, observer: &mut dyn GameObserver) {
        match self {
            Self::Turn(turn) => observer.on_turn(turn),
            Self::Undo(turn) => observer.on_undo(turn),
            Self::Question(player, question) => observer.on_question(player, question),
            Self::GameOver(ranking) => {
                observer.on_game_over(&ranking.iter().map(String::as_str).collect::<Vec<_>>());
            }
        }
    }
}

/// Those whom a game tells of its changes.
#[derive(Debug, Default)]
pub(crate) struct Audience {
    pub(crate) observers: Vec<Box<dyn GameObserver>>,
    /// A shared game keeps its notices here, to deliver them outside its lock.
    pub(crate) outbox: Option<VecDeque<Notice>>,
}

impl Audience {
    pub(crate) fn is_listening(&self) -> bool {
        self.outbox.is_some() || !self.observers.is_empty()
    }

    pub(crate) fn tell(&mut self, notice: Notice) {
        match &mut self.outbox {
            Some(outbox) => outbox.push_back(notice),
            None => self.observers.iter_mut().for_each(|observer| notice.tell(&mut **observer)),
        }
    }
}
