//! What rolls and answers add to a game's log.

use ladders_dice::Dice;
use ladders_engine::internal::split_inputs;
use ladders_rules::{Deed, Note, Question, QuestionKind};

use super::{Abandonment, Decision, Fact, HostedGame, Seat};
use crate::limits;
use crate::problem::Problem;
use crate::rulebook::{Progress, Stuck};
use crate::secret::TokenHash;

/// An answer as a client gives it. Each number counts from 1.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub(crate) roll: u64,
    pub(crate) index: usize,
    pub(crate) option: usize,
}

impl HostedGame {
    /// The number, and not whose turn it is, tells a retry from a new roll: after doubles it is
    /// still the same player's turn.
    pub(crate) fn roll(
        &self,
        number: u64,
        token: Option<&TokenHash>,
        dice: &mut dyn Dice,
    ) -> Decision {
        let player = self.player(token)?;
        if self.event(number).is_some_and(|event| event.player() == player.name) {
            return Ok(Vec::new());
        }
        self.check_turn(player, number)?;
        self.go_on(None, dice)
    }

    pub(crate) fn answer(
        &self,
        Answer { roll, index, option }: Answer,
        token: Option<&TokenHash>,
        dice: &mut dyn Dice,
    ) -> Decision {
        let player = self.player(token)?;
        let refuse = |code, detail: String| {
            Err(Problem::conflict(code, detail).with_next_roll(self.next_roll()))
        };
        let event = self.event(roll).filter(|event| event.player() == player.name);
        let question = match event {
            Some(_) => None,
            None => self.check_turn(player, roll).map(|()| self.question())?,
        };
        let earlier = match event {
            Some(event) => answer_among(event.notes(), index),
            None => question.as_ref().and_then(|(_, open)| answer_among(open.notes(), index)),
        };
        match (earlier, question) {
            (Some((QuestionKind::Chance, _)), _) => {
                refuse("not_asked", format!("chance has answered question {index}"))
            }
            (Some((_, given)), _) if given + 1 == option => Ok(Vec::new()),
            (Some((_, given)), _) => {
                refuse("already_answered", format!("question {index} has the answer {}", given + 1))
            }
            (None, Some((open, question))) if open == index => {
                let options = question.options().len();
                if !(1..=options).contains(&option) {
                    let detail = format!("option is {option}, but must be 1 to {options}");
                    return Err(Problem::invalid("invalid_request", detail));
                }
                self.go_on(Some(option - 1), dice)
            }
            (None, _) => refuse("not_asked", format!("roll {roll} has put no question {index}")),
        }
    }

    /// The question that waits for a person or a bot, with its index in the roll, from 1.
    pub(crate) fn question(&self) -> Option<(usize, Question)> {
        let game = self.game().filter(|_| self.abandoned.is_none())?;
        let question = game.question().filter(|it| it.kind() != QuestionKind::Chance)?;
        Some((split_inputs(game.open_inputs()).1.len() + 1, question))
    }

    /// Takes the current roll to its end, or to the next question for a person.
    pub(super) fn go_on(&self, answer: Option<usize>, dice: &mut dyn Dice) -> Decision {
        let game = self.game().ok_or_else(|| Problem::internal("a roll in the lobby"))?;
        Ok(match game.preview(answer, dice).map_err(Problem::internal)? {
            Progress::Open(inputs) if inputs.is_empty() => Vec::new(),
            Progress::Open(inputs) => vec![Fact::Given(inputs)],
            Progress::Complete(event) => {
                let is_last = event.next_player().is_some() && self.is_full_with(event.number());
                let ending = is_last.then_some(Fact::Abandoned(Abandonment::TooManyRolls));
                [Fact::Rolled(event)].into_iter().chain(ending).collect()
            }
        })
    }

    /// Whether `facts` would leave a game that is being played, and that nobody can finish.
    pub(crate) fn is_stuck_after(&self, facts: &[Fact]) -> Stuck {
        let stuck = match facts.last() {
            Some(Fact::Started) => {
                self.variant.seat(&self.seating.names()).ok().map(|game| game.is_stuck_after(None))
            }
            Some(Fact::Rolled(event)) => self.game().map(|game| game.is_stuck_after(Some(event))),
            _ => None,
        };
        stuck.unwrap_or(Stuck::Known(false))
    }

    /// Rules can make a roll's event long, so the log's size counts too.
    fn is_full_with(&self, rolls: u64) -> bool {
        let most = u64::from(self.setup.max_rolls);
        rolls >= most || self.bytes >= limits::log_bytes(most)
    }

    fn player(&self, token: Option<&TokenHash>) -> Result<&Seat, Problem> {
        let player = self.seating.holder_of(token);
        player.ok_or_else(|| Problem::unauthorized("this needs a player's token"))
    }

    fn check_turn(&self, player: &Seat, number: u64) -> Result<(), Problem> {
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
            Some(_) => return Ok(()),
        };
        Err(Problem::conflict(code, detail).with_next_roll(next))
    }
}

/// The kind of the question with this `index`, from 1, and the option that it was given, from 0.
fn answer_among<Player>(notes: &[Note<Player>], index: usize) -> Option<(QuestionKind, usize)> {
    let mut answers = notes.iter().filter_map(|note| match *note.deed() {
        Deed::Answer { asked, option, .. } => Some((asked, option)),
        _ => None,
    });
    answers.nth(index.checked_sub(1)?)
}
