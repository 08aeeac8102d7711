//! What a roll adds to a game's log.

use ladders_dice::Dice;

use super::{Abandonment, Decision, Fact, HostedGame};
use crate::limits;
use crate::problem::Problem;
use crate::rulebook::Answer;
use crate::secret::TokenHash;

impl HostedGame {
    /// The number, and not whose turn it is, tells a retry from a new roll: after doubles it is
    /// still the same player's turn.
    pub(crate) fn roll(
        &self,
        number: u64,
        token: Option<&TokenHash>,
        dice: &mut dyn Dice,
    ) -> Decision {
        let player = self.seating.holder_of(token);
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

    /// Rolls for whoever is next.
    pub(super) fn throw(&self, dice: &mut dyn Dice) -> Decision {
        let game = self.game().ok_or_else(|| Problem::internal("a roll in the lobby"))?;
        let roll = dice.roll().map_err(Problem::internal)?;
        let event = game.preview(roll).map_err(Problem::internal)?;
        let is_last = event.next_player().is_some() && self.is_full_with(event.number());
        let ending = is_last.then_some(Abandonment::TooManyRolls);
        Ok([Fact::Rolled(event)].into_iter().chain(ending.map(Fact::Abandoned)).collect())
    }

    /// Rules can make a roll's event long, so the log's size counts too.
    fn is_full_with(&self, rolls: u64) -> bool {
        let most = u64::from(self.setup.max_rolls);
        rolls >= most || self.bytes >= limits::log_bytes(most)
    }

    /// Whether `facts` would leave a game that is being played, and that nobody can finish.
    pub(crate) fn is_stuck_after(&self, facts: &[Fact]) -> Answer {
        let answer = match facts.last() {
            Some(Fact::Started) => {
                self.variant.seat(&self.seating.names()).ok().map(|game| game.is_stuck_after(None))
            }
            Some(Fact::Rolled(event)) => {
                self.game().map(|game| game.is_stuck_after(Some(event.roll())))
            }
            _ => None,
        };
        answer.unwrap_or(Answer::Ready(false))
    }
}
