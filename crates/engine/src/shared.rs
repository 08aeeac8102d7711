//! One game for many threads.

use std::collections::VecDeque;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ladders_dice::{Dice, IntoRoll};
use ladders_rules::{RuleSet, Rules};

use crate::{Game, GameError, GameObserver, NoDice, TurnResult};

/// A [`Game`] behind one lock, with the turn check inside it. Clones are handles to the same game.
///
/// A turn check does not stop a double click after doubles, since it is still the same player's
/// turn. So each request may name the [version](GameView::version) that its sender saw, and is
/// refused if the game has moved on.
///
/// Observers run outside the lock, one event at a time and in order, on one of the calling
/// threads. They may call back into the game. One that panics is dropped, and play goes on.
///
/// ```
/// # use {ladders_board::Board, ladders_engine::*};
/// let game = SharedGame::new(Game::new(Board::classic(), ["alice"])?.with_seed(7));
/// let seen = game.view().version();
/// assert!(game.play_turn("alice", Some(seen)).is_ok());
/// assert!(game.play_turn("alice", Some(seen)).is_err());
/// # Ok::<(), GameError>(())
/// ```
#[derive(Debug)]
pub struct SharedGame<R: Rules = RuleSet, D = NoDice>(Arc<Mutex<Inner<R, D>>>);

#[derive(Debug)]
struct Inner<R: Rules, D> {
    game: Game<R, D>,
    /// Those that no thread has taken out to deliver a notice to.
    observers: Vec<Box<dyn GameObserver>>,
    notices: VecDeque<Notice>,
    is_delivering: bool,
}

#[derive(Debug)]
enum Notice {
    Turn(TurnResult),
    GameOver(Vec<String>),
    Undo(TurnResult),
}

impl Notice {
    fn tell(&self, observer: &mut dyn GameObserver) {
        match self {
            Self::Turn(turn) => observer.on_turn(turn),
            Self::Undo(turn) => observer.on_undo(turn),
            Self::GameOver(ranking) => {
                observer.on_game_over(&ranking.iter().map(String::as_str).collect::<Vec<_>>());
            }
        }
    }
}

impl<R: Rules, D> SharedGame<R, D> {
    /// Shares `game`, and takes over its observers.
    pub fn new(mut game: Game<R, D>) -> Self {
        let observers = mem::take(&mut game.observers);
        let inner = Inner { game, observers, notices: VecDeque::new(), is_delivering: false };
        Self(Arc::new(Mutex::new(inner)))
    }

    /// As [`Game::roll_for`], if the game is still at the version `seen`.
    pub fn roll_for(
        &self,
        player: &str,
        roll: impl IntoRoll,
        seen: Option<u64>,
    ) -> Result<TurnResult, GameError> {
        let roll = roll.into_roll()?;
        self.change(seen, Notice::Turn, |game| game.roll_for(player, roll))
    }

    /// As [`Game::undo`], if the game is still at the version `seen`.
    pub fn undo(&self, seen: Option<u64>) -> Result<TurnResult, GameError> {
        self.change(seen, Notice::Undo, Game::undo)
    }

    /// Adds an observer.
    pub fn observe(&self, observer: impl GameObserver) {
        self.lock().observers.push(Box::new(observer));
    }

    /// The game as it stands, read in one go.
    pub fn view(&self) -> GameView {
        let game = &self.lock().game;
        GameView {
            version: game.version(),
            current_player: game.current_player().map(str::to_owned),
            positions: game.positions().map(|(name, cell)| (name.to_owned(), cell)).collect(),
            ranking: owned_ranking(game),
        }
    }

    /// A copy of the events that stand, oldest first.
    pub fn history(&self) -> Vec<TurnResult> {
        self.lock().game.history().to_vec()
    }

    /// Dice and policies run before a game changes, so one that panics leaves it whole.
    fn lock(&self) -> MutexGuard<'_, Inner<R, D>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(
        &self,
        seen: Option<u64>,
        notice: fn(TurnResult) -> Notice,
        action: impl FnOnce(&mut Game<R, D>) -> Result<TurnResult, GameError>,
    ) -> Result<TurnResult, GameError> {
        let mut inner = self.lock();
        let current = inner.game.version();
        if let Some(seen) = seen.filter(|&seen| seen != current) {
            return Err(GameError::StaleVersion { seen, current });
        }
        let turn = action(&mut inner.game)?;
        inner.notices.push_back(notice(turn.clone()));
        if inner.game.is_over() {
            let ranking = owned_ranking(&inner.game);
            inner.notices.push_back(Notice::GameOver(ranking));
        }
        // A thread that is delivering already, perhaps this one, will get to these notices.
        if !inner.is_delivering {
            self.deliver(inner);
        }
        Ok(turn)
    }

    fn deliver<'a>(&'a self, mut inner: MutexGuard<'a, Inner<R, D>>) {
        inner.is_delivering = true;
        while let Some(notice) = inner.notices.pop_front() {
            let observers = mem::take(&mut inner.observers);
            drop(inner);
            // The closure owns the observer, so one that panics is dropped inside the guard.
            let tell = |mut observer: Box<dyn GameObserver>| {
                catch_unwind(AssertUnwindSafe(|| {
                    notice.tell(&mut *observer);
                    observer
                }))
                .ok()
            };
            let survivors: Vec<_> = observers.into_iter().filter_map(tell).collect();
            inner = self.lock();
            inner.observers.splice(0..0, survivors);
        }
        inner.is_delivering = false;
    }
}

impl<R: Rules, D: Dice> SharedGame<R, D> {
    /// As [`Game::play_turn`], if the game is still at the version `seen`.
    pub fn play_turn(&self, player: &str, seen: Option<u64>) -> Result<TurnResult, GameError> {
        self.change(seen, Notice::Turn, |game| game.play_turn(player))
    }
}

impl<R: Rules, D> Clone for SharedGame<R, D> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

fn owned_ranking<R: Rules, D>(game: &Game<R, D>) -> Vec<String> {
    game.ranking().into_iter().map(str::to_owned).collect()
}

/// A [`SharedGame`] at one version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameView {
    version: u64,
    current_player: Option<String>,
    positions: Vec<(String, u32)>,
    ranking: Vec<String>,
}

impl GameView {
    /// The version to name in a request that is based on this view.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Who rolls next, or `None` once the game is over.
    pub fn current_player(&self) -> Option<&str> {
        self.current_player.as_deref()
    }

    /// Each player with their cell, in seat order.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.positions.iter().map(|(name, cell)| (name.as_str(), *cell))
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
