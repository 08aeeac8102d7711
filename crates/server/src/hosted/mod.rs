//! A game as its log tells it. Nothing here does I/O or reads a clock.
//!
//! A request is first decided, which gives facts and changes nothing. The facts are applied only
//! once they are stored, by the same code that loads a game.

mod decide;
mod entry;
#[cfg(test)]
mod tests;
mod timing;

use std::error::Error;
use std::sync::Arc;

use ladders_engine::TurnResult;
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) use self::entry::{Abandonment, Entry, Fact, Seat, Setup};
use crate::clock::Millis;
use crate::rulebook::{AnyGame, AnyVariant, Rulebook};
use crate::secret::GameId;

/// Why a log makes no game.
pub(crate) type Damage = Box<dyn Error + Send + Sync>;

pub(crate) struct HostedGame {
    setup: Setup,
    variant: Arc<dyn AnyVariant>,
    seats: Vec<Seat>,
    /// `None` in the lobby.
    game: Option<Box<dyn AnyGame>>,
    /// When the wait for the next roll began.
    waiting_since: Millis,
    abandoned: Option<Abandonment>,
    rematch: Option<GameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Lobby,
    Playing,
    Over,
    Abandoned,
}

impl HostedGame {
    /// The game after the first entry of a log.
    pub(crate) fn open(entry: Entry, rulebook: &Rulebook) -> Result<Self, Damage> {
        let mut facts = entry.facts.into_iter();
        let Some(Fact::Created(setup)) = facts.next() else {
            return Err("the log does not begin with the game".into());
        };
        let variant = rulebook.variant(&setup.game)?;
        if variant.policies() != setup.policies {
            let (stored, served) = (&setup.policies, variant.policies());
            return Err(format!("its policies are {stored:?}, and this server's {served:?}").into());
        }
        let mut hosted = Self {
            setup: *setup,
            variant,
            seats: Vec::new(),
            game: None,
            waiting_since: entry.at,
            abandoned: None,
            rematch: None,
        };
        hosted.apply(Entry { at: entry.at, facts: facts.collect() })?;
        Ok(hosted)
    }

    /// After a failure the game is of no use.
    pub(crate) fn apply(&mut self, entry: Entry) -> Result<(), Damage> {
        for fact in entry.facts {
            match (self.status(), fact, &mut self.game) {
                (Status::Lobby, Fact::Joined(seat), _) => self.seats.push(seat),
                (Status::Lobby, Fact::Started, _) => {
                    self.game = Some(self.variant.seat(&self.names())?);
                }
                (Status::Playing, Fact::Rolled(event), Some(game)) => game.replay(&event)?,
                (Status::Playing, Fact::Abandoned(why), _) => self.abandoned = Some(why),
                (Status::Over | Status::Abandoned, Fact::Rematch(id), _) => self.rematch = Some(id),
                (status, ..) => {
                    return Err(format!("it cannot follow the status {status:?}").into());
                }
            }
        }
        self.waiting_since = entry.at;
        Ok(())
    }

    pub(crate) fn status(&self) -> Status {
        match (self.game(), self.abandoned) {
            (None, _) => Status::Lobby,
            (Some(_), Some(_)) => Status::Abandoned,
            (Some(game), None) if game.current_seat().is_some() => Status::Playing,
            (Some(_), None) => Status::Over,
        }
    }

    /// Whether the last roll has been played.
    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.status(), Status::Over | Status::Abandoned)
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The game, once it has started.
    pub(crate) fn game(&self) -> Option<&dyn AnyGame> {
        self.game.as_deref()
    }

    pub(crate) fn history(&self) -> &[TurnResult] {
        self.game().map_or(&[], AnyGame::history)
    }

    /// The roll with this `number`, from 1.
    pub(crate) fn event(&self, number: u64) -> Option<&TurnResult> {
        self.history().get(usize::try_from(number).ok()?.checked_sub(1)?)
    }

    pub(crate) fn next_roll(&self) -> u64 {
        self.history().len() as u64 + 1
    }

    /// Who is to roll, while the game is being played.
    pub(crate) fn current(&self) -> Option<&Seat> {
        let seat = self.game()?.current_seat()?;
        self.abandoned.is_none().then(|| &self.seats[seat])
    }

    /// Each seat with its cell.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (&Seat, u32)> {
        let start = self.setup.game.variant().board().start();
        let cell = move |seat: usize| self.game().map_or(start, |game| game.positions()[seat]);
        self.seats.iter().zip((0..).map(cell).take(self.seats.len()))
    }

    pub(crate) fn abandoned(&self) -> Option<Abandonment> {
        self.abandoned
    }

    pub(crate) fn rematch(&self) -> Option<&GameId> {
        self.rematch.as_ref()
    }

    fn names(&self) -> Vec<&str> {
        self.seats.iter().map(|seat| seat.name.as_str()).collect()
    }
}
