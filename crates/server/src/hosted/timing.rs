//! When the server plays by itself: for a bot, or for a player whose time is up.

use std::time::Duration;

use ladders_dice::Dice;
use ladders_engine::TurnResult;
use ladders_rules::QuestionKind;

use super::{Abandonment, By, Decision, Entry, Fact, HostedGame, Seat};
use crate::clock::{self, Millis};
use crate::problem::Problem;
use crate::rulebook::{AnyGame, Solve};

/// The longest pause of a bot when no person is left in the game to follow it.
const PAUSE_AMONG_BOTS: Duration = Duration::from_millis(5);
/// After so many of the server's moves in a row for each seat, its people count as gone.
const MOVES_UNTIL_ALONE: usize = 4;

/// The wait for a roll or an answer.
#[derive(Clone, Copy)]
pub(super) struct Wait {
    since: Millis,
    not_before: Option<Millis>,
}

impl Wait {
    pub(super) fn after(entry: &Entry) -> Self {
        Self { since: entry.at, not_before: entry.not_before }
    }
}

impl HostedGame {
    /// When the server is to move, if nobody has by then.
    pub(crate) fn deadline(&self, bot_pause: Duration) -> Option<Millis> {
        self.deadline_of(self.current()?, self.wait, bot_pause)
    }

    /// The deadline that `entry` will leave, to be stored with it.
    pub(crate) fn deadline_after(&self, entry: &Entry, bot_pause: Duration) -> Option<Millis> {
        let (wait, named) = (Wait::after(entry), |name: &str| self.seating.named(name));
        let seat = match &entry.facts[..] {
            [Fact::Shuffled(names), Fact::Started] => named(names.first()?)?,
            [Fact::Started] => self.seats().first()?,
            [Fact::Rolled(event)] => named(event.next_player()?)?,
            [fact] if !self.restarts_wait(fact) && !matches!(fact, Fact::Abandoned(_)) => {
                return self.deadline(bot_pause);
            }
            [Fact::Left(_)] => return Some(wait.until(self.pause_of_bots(bot_pause))),
            [Fact::Arrived(_) | Fact::Given(_)] => self.current()?,
            _ => return None,
        };
        let has_come = entry.facts.iter().any(|fact| match fact {
            Fact::Rolled(event) => event.player() == seat.name,
            fact => matches!(fact, Fact::Arrived(_) | Fact::Given(_)),
        });
        if has_come && !seat.is_bot() {
            return Some(wait.until(self.turn_time()?));
        }
        self.deadline_of(seat, wait, bot_pause)
    }

    /// Whether the player whose turn it is gets their full time from this `fact` on.
    pub(super) fn restarts_wait(&self, fact: &Fact) -> bool {
        match fact {
            Fact::Left(name) | Fact::Arrived(name) => {
                self.current().is_some_and(|seat| seat.name == *name)
            }
            Fact::Started | Fact::Given(_) | Fact::Rolled(_) => true,
            _ => false,
        }
    }

    /// On whose behalf the server would move now.
    pub(crate) fn stand_in(&self) -> By {
        if self.current().is_some_and(Seat::is_bot) { By::Bot } else { By::Timer }
    }

    /// The work that must come first, if the server is due to make a choice.
    pub(crate) fn strategy_needed(&self, now: Millis, bot_pause: Duration) -> Option<Solve> {
        let (_, question) = self.is_due(now, bot_pause).then(|| self.question())??;
        self.game().filter(|_| question.kind() == QuestionKind::Choose)?.unsolved_strategy()
    }

    pub(crate) fn roll_if_due(
        &self,
        now: Millis,
        bot_pause: Duration,
        dice: &mut dyn Dice,
    ) -> Decision {
        if !self.is_due(now, bot_pause) {
            return Ok(Vec::new());
        }
        let answer = |(game, (_, question)): (&dyn AnyGame, _)| {
            getrandom::u64().map(|word| game.bot_answer(&question, word))
        };
        let answer = self.game().zip(self.question()).map(answer).transpose();
        let answer = answer.map_err(Problem::internal)?;
        let mut facts = self.go_on(answer, dice)?;
        if matches!(&facts[..], [Fact::Rolled(event)] if self.is_deserted_after(event)) {
            facts.push(Fact::Abandoned(Abandonment::EveryoneLeft));
        }
        Ok(facts)
    }

    /// How long the person who is to move has left.
    pub(crate) fn time_left(&self, now: Millis) -> Option<Duration> {
        let person = self.current().filter(|seat| !seat.is_bot())?;
        Some(clock::left(self.deadline_of(person, self.wait, Duration::ZERO)?, now))
    }

    /// For how many moves the game has been playing by itself, if it is.
    pub(crate) fn moves_alone(&self) -> Option<usize> {
        let moves = self.seating.idle_moves();
        (!self.has_person_playing() || moves >= MOVES_UNTIL_ALONE * self.seats().len())
            .then_some(moves)
    }

    /// Whether the server will have played `idle_rounds` turns in a row for everyone, with `event`.
    /// Counting each seat's turns spares a person who is only sitting out lost ones.
    fn is_deserted_after(&self, event: &TurnResult) -> bool {
        let Some(rounds) = self.setup.idle_rounds else { return false };
        let is_idle = |(place, seat): (usize, &Seat)| {
            let ends_turn = seat.name == event.player() && !event.rolls_again();
            self.seating.idle_turns(place) + u32::from(ends_turn) >= rounds
        };
        // People who have finished cannot roll, and may be waiting to see the other places.
        let people_are_home = !self.has_person_playing() && !self.seats().iter().all(Seat::is_bot);
        event.next_player().is_some() && !people_are_home && self.unfinished().all(is_idle)
    }

    fn is_due(&self, now: Millis, bot_pause: Duration) -> bool {
        self.deadline(bot_pause).is_some_and(|deadline| deadline <= now)
    }

    fn deadline_of(&self, seat: &Seat, wait: Wait, bot_pause: Duration) -> Option<Millis> {
        if seat.is_bot() {
            Some(wait.until(self.pause_of_bots(bot_pause)))
        } else if self.seating.awaited().contains(&seat.name) {
            None
        } else {
            Some(wait.until(self.turn_time()?))
        }
    }

    fn turn_time(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.setup.turn_seconds?.into()))
    }

    fn pause_of_bots(&self, pause: Duration) -> Duration {
        if self.has_person_playing() { pause } else { pause.min(PAUSE_AMONG_BOTS) }
    }

    fn has_person_playing(&self) -> bool {
        self.unfinished().any(|(_, seat)| !seat.is_bot())
    }

    fn unfinished(&self) -> impl Iterator<Item = (usize, &Seat)> {
        let goal = self.setup.game.variant().board().goal();
        let seats = self.positions().enumerate();
        seats.filter(move |(_, (_, cell))| *cell != goal).map(|(place, (seat, _))| (place, seat))
    }
}

impl Wait {
    fn until(self, time: Duration) -> Millis {
        self.since.saturating_add(clock::millis(time)).max(self.not_before.unwrap_or(Millis::MIN))
    }
}
