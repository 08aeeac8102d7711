use std::fmt;

use ladders_rules::{Question, Rules};

use crate::Game;

/// A [`SharedGame`](crate::SharedGame) at one version.
#[derive(Clone, PartialEq, Eq)]
pub struct GameView {
    version: u64,
    current_player: Option<String>,
    positions: Vec<(String, u32)>,
    ranking: Vec<String>,
    owed_turns: Vec<u8>,
    question: Option<Question>,
}

impl GameView {
    pub(crate) fn of<R: Rules, D>(game: &Game<R, D>) -> Self {
        Self {
            version: game.version(),
            current_player: game.current_player().map(str::to_owned),
            positions: game.positions().map(|(name, cell)| (name.to_owned(), cell)).collect(),
            ranking: game.ranking().into_iter().map(str::to_owned).collect(),
            owed_turns: game.state().owed_turns().to_vec(),
            question: game.question(),
        }
    }

    /// The version to name in a request that is based on this view.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Who rolls or answers next, or `None` once the game is over.
    pub fn current_player(&self) -> Option<&str> {
        self.current_player.as_deref()
    }

    /// Each player with their cell, in seat order.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.positions.iter().map(|(name, cell)| (name.as_str(), *cell))
    }

    /// The question that waits for the current player, if one does. One of the kind `Chance` waits
    /// for `advance`.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Each player with the number of turns that they have still to lose, in seat order.
    pub fn owed_turns(&self) -> impl ExactSizeIterator<Item = (&str, u8)> {
        self.positions().map(|(name, _)| name).zip(self.owed_turns.iter().copied())
    }

    /// The first player to finish.
    pub fn winner(&self) -> Option<&str> {
        self.ranking.first().map(String::as_str)
    }

    /// The finishers in order, as [`Game::ranking`] gives them.
    pub fn ranking(&self) -> Vec<&str> {
        self.ranking.iter().map(String::as_str).collect()
    }
}

// Users' snapshots may hold the debug form, so a view without a question shows these four fields.
impl fmt::Debug for GameView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("GameView");
        shown.field("version", &self.version).field("current_player", &self.current_player);
        shown.field("positions", &self.positions).field("ranking", &self.ranking);
        if let Some(question) = &self.question {
            shown.field("question", question);
        }
        shown.finish()
    }
}
