//! When the server rolls by itself: for a bot, or for a player whose time is up.

use std::time::Duration;

use ladders_dice::Dice;

use super::{Entry, Fact, HostedGame, Seat};
use crate::clock::{self, Millis};
use crate::problem::Problem;

/// The longest pause of a bot when no person is left in the game to follow it.
const PAUSE_AMONG_BOTS: Duration = Duration::from_millis(5);

impl HostedGame {
    /// When the server is to make the next roll, if nobody has by then.
    pub(crate) fn deadline(&self, bot_pause: Duration) -> Option<Millis> {
        self.deadline_of(self.current()?, self.waiting_since, bot_pause)
    }

    /// The deadline that `entry` will leave, to be stored with it.
    pub(crate) fn deadline_after(&self, entry: &Entry, bot_pause: Duration) -> Option<Millis> {
        let seat = match entry.facts.last()? {
            Fact::Started => self.seats.first()?,
            Fact::Rolled(event) => {
                let next = event.next_player()?;
                self.seats.iter().find(|seat| seat.name == next)?
            }
            _ => return None,
        };
        self.deadline_of(seat, entry.at, bot_pause)
    }

    pub(crate) fn roll_if_due(
        &self,
        now: Millis,
        bot_pause: Duration,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Fact>, Problem> {
        match self.deadline(bot_pause) {
            Some(deadline) if deadline <= now => self.throw(dice),
            _ => Ok(Vec::new()),
        }
    }

    /// How long the person who is to roll has left.
    pub(crate) fn time_left(&self, now: Millis) -> Option<Duration> {
        let person = self.current().filter(|seat| !seat.is_bot())?;
        Some(clock::left(self.deadline_of(person, self.waiting_since, Duration::ZERO)?, now))
    }

    fn deadline_of(&self, seat: &Seat, since: Millis, bot_pause: Duration) -> Option<Millis> {
        let goal = self.setup.game.variant().board().size();
        let wait = if !seat.is_bot() {
            Duration::from_secs(self.setup.turn_seconds?.into())
        } else if self.positions().any(|(seat, cell)| !seat.is_bot() && cell != goal) {
            bot_pause
        } else {
            bot_pause.min(PAUSE_AMONG_BOTS)
        };
        Some(since.saturating_add(clock::millis(wait)))
    }
}
