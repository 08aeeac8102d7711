//! What each request adds to a game's log. No facts means that it has been done already.

use ladders_dice::Dice;
use ladders_engine::GameError;
use ladders_engine::internal::Players;

use super::{Abandonment, Fact, HostedGame, Seat, Status};
use crate::limits;
use crate::problem::Problem;
use crate::rulebook::Answer;
use crate::secret::TokenHash;

type Decision = Result<Vec<Fact>, Problem>;

impl HostedGame {
    pub(crate) fn join(&self, seat: &Seat, token: Option<&TokenHash>) -> Decision {
        if seat.is_bot() {
            self.check_host(token)?;
        }
        if self.status() != Status::Lobby {
            return Err(Problem::conflict("already_started", "the game has started"));
        }
        if self.seats.len() >= limits::PLAYERS {
            let detail = format!("the game has {} players, which is the limit", limits::PLAYERS);
            return Err(Problem::conflict("game_full", detail));
        }
        match Players::new(self.names().into_iter().chain([seat.name.as_str()])) {
            Ok(_) => Ok(vec![Fact::Joined(seat.clone())]),
            Err(GameError::DuplicateName { name }) => {
                Err(Problem::invalid("name_taken", format!("the name {name:?} is taken")))
            }
            Err(error) => Err(Problem::invalid("invalid_name", error)),
        }
    }

    pub(crate) fn start(&self, token: Option<&TokenHash>) -> Decision {
        self.check_host(token)?;
        match self.status() {
            Status::Lobby if self.seats.is_empty() => {
                Err(Problem::conflict("no_players", "nobody has joined the game"))
            }
            Status::Lobby => Ok(vec![Fact::Started]),
            _ => Ok(Vec::new()),
        }
    }

    /// The number, and not whose turn it is, tells a retry from a new roll: after doubles it is
    /// still the same player's turn.
    pub(crate) fn roll(
        &self,
        number: u64,
        token: Option<&TokenHash>,
        dice: &mut dyn Dice,
    ) -> Decision {
        let player = self.player(token);
        let player = player.ok_or_else(|| Problem::unauthorized("this needs a player's token"))?;
        if self.event(number).is_some_and(|event| event.player() == player.name) {
            return Ok(Vec::new());
        }
        let next = self.next_roll();
        let (code, detail) = match self.current() {
            None if self.has_ended() => ("game_over", "the game has ended".to_owned()),
            None => ("not_started", "the game has not started".to_owned()),
            Some(current) if current.name != player.name => {
                ("not_your_turn", format!("it is the turn of {:?}", current.name))
            }
            Some(_) if number != next => {
                ("wrong_roll_number", format!("the next roll is {next}, not {number}"))
            }
            Some(_) => return self.throw(dice),
        };
        Err(Problem::conflict(code, detail).with_next_roll(next))
    }

    /// The first entry of the next game: the same seats and tokens, already started.
    pub(crate) fn rematch_facts(&self, token: Option<&TokenHash>) -> Decision {
        if self.player(token).is_none() && token != Some(&self.setup.host) {
            return Err(Problem::unauthorized("this needs the token of a player or of the host"));
        }
        if !self.has_ended() {
            return Err(Problem::conflict("not_over", "the game has not ended"));
        }
        let mut facts = vec![Fact::Created(Box::new(self.setup.clone()))];
        facts.extend(self.seats.iter().cloned().map(Fact::Joined));
        facts.push(Fact::Started);
        Ok(facts)
    }

    /// Rolls for whoever is next.
    pub(super) fn throw(&self, dice: &mut dyn Dice) -> Decision {
        let game = self.game().ok_or_else(|| Problem::internal("a roll in the lobby"))?;
        let roll = dice.roll().map_err(Problem::internal)?;
        let event = game.preview(roll).map_err(Problem::internal)?;
        let is_last =
            event.next_player().is_some() && event.number() >= u64::from(self.setup.max_rolls);
        let ending = is_last.then_some(Abandonment::TooManyRolls);
        Ok([Fact::Rolled(event)].into_iter().chain(ending.map(Fact::Abandoned)).collect())
    }

    /// Whether `facts` would leave a game that is being played, and that nobody can finish.
    pub(crate) fn is_stuck_after(&self, facts: &[Fact]) -> Answer {
        let answer = match facts.last() {
            Some(Fact::Started) => {
                self.variant.seat(&self.names()).ok().map(|game| game.is_stuck_after(None))
            }
            Some(Fact::Rolled(event)) => {
                self.game().map(|game| game.is_stuck_after(Some(event.roll())))
            }
            _ => None,
        };
        answer.unwrap_or(Answer::Ready(false))
    }

    fn player(&self, token: Option<&TokenHash>) -> Option<&Seat> {
        let token = token?;
        self.seats.iter().find(|seat| seat.token.as_ref() == Some(token))
    }

    fn check_host(&self, token: Option<&TokenHash>) -> Result<(), Problem> {
        if token == Some(&self.setup.host) {
            Ok(())
        } else {
            Err(Problem::unauthorized("this needs the host's token"))
        }
    }
}
