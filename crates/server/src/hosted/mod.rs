//! A game as its log tells it. Nothing here does I/O or reads a clock.
//!
//! A request is first decided, which gives facts and changes nothing. The facts are applied only
//! once they are stored, by the same code that loads a game.

mod entry;
mod hosting;
mod playing;
mod seating;
#[cfg(test)]
mod tests;
mod timing;

use std::error::Error;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use ladders_engine::TurnResult;
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) use self::entry::{Abandonment, By, Entry, Fact, Seat, Setup, StoredGame};
pub(crate) use self::playing::Answer;
use self::seating::Seating;
use self::timing::Wait;
use crate::problem::Problem;
use crate::rulebook::{AnyGame, AnyVariant, Rulebook};
use crate::secret::GameId;

/// Why a log makes no game.
pub(crate) type Damage = Box<dyn Error + Send + Sync>;

/// What a request adds to the log. No facts means that it has been done already.
pub(crate) type Decision = Result<Vec<Fact>, Problem>;

pub(crate) struct HostedGame {
    setup: Setup,
    variant: Arc<dyn AnyVariant>,
    seating: Seating,
    /// `None` in the lobby.
    game: Option<Box<dyn AnyGame>>,
    /// Who began each roll, the one that is under way included.
    makers: Vec<Option<By>>,
    wait: Wait,
    abandoned: Option<Abandonment>,
    rematch: Option<GameId>,
    /// The size of the log.
    bytes: u64,
    record_header: OnceLock<Bytes>,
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
        let wait = Wait::after(&entry);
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
            seating: Seating::default(),
            game: None,
            makers: Vec::new(),
            wait,
            abandoned: None,
            rematch: None,
            bytes: 0,
            record_header: OnceLock::new(),
        };
        hosted.apply(Entry::new(entry.at, facts.collect()))?;
        Ok(hosted)
    }

    /// After a failure the game is of no use.
    pub(crate) fn apply(&mut self, entry: Entry) -> Result<(), Damage> {
        let wait = Wait::after(&entry);
        for fact in entry.facts {
            if self.restarts_wait(&fact) {
                self.wait = wait;
            }
            self.apply_fact(fact, entry.by)?;
        }
        Ok(())
    }

    fn apply_fact(&mut self, fact: Fact, by: Option<By>) -> Result<(), Damage> {
        match (self.status(), fact, &mut self.game) {
            (Status::Lobby, Fact::Joined(seat), _) => self.seating.add(seat),
            (_, Fact::Left(name), None) => self.seating.remove(&name)?,
            (_, Fact::Left(name), Some(_)) => self.seating.give_to_bot(&name)?,
            (Status::Lobby, Fact::Shuffled(names), _) => self.seating.reorder(&names)?,
            (Status::Lobby, Fact::Started, _) => {
                self.game = Some(self.variant.seat(&self.seating.names())?);
            }
            (Status::Playing, Fact::Awaited(name), _) => self.seating.wait_for(name),
            (Status::Playing, Fact::Arrived(name), _) => self.seating.welcome(&name),
            (Status::Playing, Fact::Given(inputs), Some(game)) => {
                self.makers.resize(game.history().len() + 1, by);
                self.seating.note_move(game.current_seat().unwrap_or_default(), by, None);
                for input in inputs {
                    if game.give(input)?.is_some() {
                        return Err("it completes a roll that was stored as open".into());
                    }
                }
            }
            (Status::Playing, Fact::Rolled(event), Some(game)) => {
                self.makers.resize(game.history().len() + 1, by);
                self.seating.note_move(game.current_seat().unwrap_or_default(), by, Some(&event));
                game.replay(&event)?;
            }
            (Status::Lobby | Status::Playing, Fact::Abandoned(why), _) => {
                self.abandoned = Some(why)
            }
            (Status::Over | Status::Abandoned, Fact::Rematch(id), _) => self.rematch = Some(id),
            (status, ..) => return Err(format!("it cannot follow the status {status:?}").into()),
        }
        Ok(())
    }

    /// Notes that the log has grown by so many bytes.
    pub(crate) fn add_bytes(&mut self, bytes: usize) {
        self.bytes += bytes as u64;
    }

    pub(crate) fn status(&self) -> Status {
        match (self.game(), self.abandoned) {
            (None, None) => Status::Lobby,
            (_, Some(_)) => Status::Abandoned,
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
        self.seating.seats()
    }

    pub(crate) fn seating(&self) -> &Seating {
        &self.seating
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

    pub(crate) fn maker_of(&self, number: u64) -> Option<By> {
        *self.makers.get(usize::try_from(number).ok()?.checked_sub(1)?)?
    }

    pub(crate) fn next_roll(&self) -> u64 {
        self.history().len() as u64 + 1
    }

    /// Who is to roll, while the game is being played.
    pub(crate) fn current(&self) -> Option<&Seat> {
        let seat = self.game()?.current_seat()?;
        self.abandoned.is_none().then(|| &self.seats()[seat])
    }

    /// Each seat with its cell.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (&Seat, u32)> {
        let start = self.setup.game.variant().board().start();
        let cell = move |seat: usize| self.game().map_or(start, |game| game.positions()[seat]);
        self.seats().iter().zip((0..self.seats().len()).map(cell))
    }

    pub(crate) fn abandoned(&self) -> Option<Abandonment> {
        self.abandoned
    }

    pub(crate) fn rematch(&self) -> Option<&GameId> {
        self.rematch.as_ref()
    }

    /// The first line of the game's record. It holds the game file, so all downloads share it.
    pub(crate) fn record_header(&self) -> Result<Bytes, Problem> {
        if self.game.is_none() {
            return Err(Problem::conflict("not_started", "a record begins when its game starts"));
        }
        if let Some(header) = self.record_header.get() {
            return Ok(header.clone());
        }
        let unplayed = self.variant.seat(&self.seating.names()).map_err(Problem::internal)?;
        let record = unplayed.record().map_err(Problem::internal)?.with_looks_of(&self.setup.game);
        Ok(self.record_header.get_or_init(|| record.to_string().into()).clone())
    }
}
