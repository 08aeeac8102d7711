//! One game for many threads.

use std::collections::VecDeque;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ladders_dice::{Dice, IntoRoll};
use ladders_rules::{RuleSet, Rules};

use crate::{Game, GameError, GameObserver, GameView, Input, NoDice, TurnResult};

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
    is_delivering: bool,
}

impl<R: Rules, D> SharedGame<R, D> {
    /// Shares `game`, with its observers.
    pub fn new(mut game: Game<R, D>) -> Self {
        game.audience().outbox = Some(VecDeque::new());
        Self(Arc::new(Mutex::new(Inner { game, is_delivering: false })))
    }

    /// As [`Game::roll_for`], if the game is still at the version `seen`.
    ///
    /// # Errors
    ///
    /// As that method, and if the game is no longer at `seen`.
    pub fn roll_for(
        &self,
        player: &str,
        roll: impl IntoRoll,
        seen: Option<u64>,
    ) -> Result<TurnResult, GameError> {
        let roll = roll.into_roll()?;
        self.change(seen, |game| game.roll_for(player, roll))
    }

    /// As [`Game::give`], if it is the turn of `player` and the game is still at the version `seen`.
    ///
    /// The caller decides the throws and chance, so do not pass it what a remote player sends. Use
    /// [`answer`](Self::answer) for that.
    ///
    /// # Errors
    ///
    /// As that method, and if it is not their turn or the game is no longer at `seen`.
    pub fn give(
        &self,
        player: &str,
        input: Input,
        seen: Option<u64>,
    ) -> Result<Option<TurnResult>, GameError> {
        self.change(seen, |game| game.check_turn(player).and_then(|()| game.give(input)))
    }

    /// As [`Game::undo`], if the game is still at the version `seen`.
    ///
    /// # Errors
    ///
    /// As that method, and if the game is no longer at `seen`.
    pub fn undo(&self, seen: Option<u64>) -> Result<TurnResult, GameError> {
        self.change(seen, Game::undo)
    }

    /// Adds an observer.
    pub fn observe(&self, observer: impl GameObserver) {
        self.lock().game.observe(observer);
    }

    /// The game as it stands, read in one go.
    pub fn view(&self) -> GameView {
        GameView::of(&self.lock().game)
    }

    /// A copy of the events that stand, oldest first.
    pub fn history(&self) -> Vec<TurnResult> {
        self.lock().game.history().to_vec()
    }

    /// As [`Game::fork`]: a copy to look ahead in, or to read all that a view leaves out.
    pub fn fork(&self) -> Game<R> {
        self.lock().game.fork()
    }

    /// Dice and policies run before a game changes, so one that panics leaves it whole.
    fn lock(&self) -> MutexGuard<'_, Inner<R, D>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(
        &self,
        seen: Option<u64>,
        action: impl FnOnce(&mut Game<R, D>) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        let mut inner = self.lock();
        let current = inner.game.version();
        if let Some(seen) = seen.filter(|&seen| seen != current) {
            return Err(GameError::StaleVersion { seen, current });
        }
        let result = action(&mut inner.game)?;
        // A thread that is delivering already, perhaps this one, will get to these notices.
        if !inner.is_delivering {
            self.deliver(inner);
        }
        Ok(result)
    }

    fn deliver<'a>(&'a self, mut inner: MutexGuard<'a, Inner<R, D>>) {
        inner.is_delivering = true;
        while let Some(notice) = inner.game.audience().outbox.as_mut().and_then(VecDeque::pop_front)
        {
            let observers = mem::take(&mut inner.game.audience().observers);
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
            inner.game.audience().observers.splice(0..0, survivors);
        }
        inner.is_delivering = false;
    }
}

impl<R: Rules, D: Dice> SharedGame<R, D> {
    /// As [`Game::play_turn`], if the game is still at the version `seen`.
    ///
    /// # Errors
    ///
    /// As that method, and if the game is no longer at `seen`.
    pub fn play_turn(&self, player: &str, seen: Option<u64>) -> Result<TurnResult, GameError> {
        self.change(seen, |game| game.play_turn(player))
    }

    /// As [`Game::advance`], if it is the turn of `player` and the game is still at the version `seen`.
    ///
    /// # Errors
    ///
    /// As that method, and if it is not their turn or the game is no longer at `seen`.
    pub fn advance(
        &self,
        player: &str,
        seen: Option<u64>,
    ) -> Result<Option<TurnResult>, GameError> {
        self.change(seen, |game| game.check_turn(player).and_then(|()| game.advance()))
    }

    /// As [`Game::answer`], if it is the turn of `player` and the game is still at the version
    /// `seen`. With that version, a repeated answer cannot fall to the next question.
    ///
    /// # Errors
    ///
    /// As that method, and if it is not their turn or the game is no longer at `seen`.
    pub fn answer(
        &self,
        player: &str,
        option: usize,
        seen: Option<u64>,
    ) -> Result<Option<TurnResult>, GameError> {
        self.change(seen, |game| game.check_turn(player).and_then(|()| game.answer(option)))
    }
}

impl<R: Rules, D> Clone for SharedGame<R, D> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}
