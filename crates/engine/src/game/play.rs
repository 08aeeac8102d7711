//! Going forward: rolls and answers.

use ladders_dice::{Dice, IntoRoll};
use ladders_rules::internal::Given;
use ladders_rules::{Need, QuestionKind, Reason, Rules, StepError};

use super::{Course, Game};
use crate::dealer::{Dealer, Supply};
use crate::observer::Notice;
use crate::{GameError, Input, TurnResult};

const NOTHING: Given<'static> = Given { roll: None, answers: &[] };

impl<R: Rules, D: Dice> Game<R, D> {
    /// Rolls the game's dice once for `player`, if it is their turn.
    ///
    /// # Errors
    ///
    /// As [`play_next`](Self::play_next), and if it is not their turn.
    pub fn play_turn(&mut self, player: &str) -> Result<TurnResult, GameError> {
        self.check_turn(player)?;
        self.play_next()
    }

    /// Rolls the game's dice once for whoever is next. The dice also settle questions of chance.
    ///
    /// # Errors
    ///
    /// If the game is over, or the dice or a policy fail. If a person must answer a question,
    /// [`GameError::Needs`]: use [`advance`](Self::advance), which deals the same throw.
    pub fn play_next(&mut self) -> Result<TurnResult, GameError> {
        self.course.play_whole(Supply::new(NOTHING, Some(&mut self.dice)))
    }

    /// Rolls until the game is over.
    ///
    /// # Errors
    ///
    /// As [`play_next`](Self::play_next). Some valid games never end, so it stops with
    /// [`GameError::Unfinished`] after `max_rolls`. The rolls played until an error stand.
    pub fn play_to_end(&mut self, max_rolls: usize) -> Result<(), GameError> {
        for _ in 0..max_rolls {
            if self.is_over() {
                break;
            }
            self.play_next()?;
        }
        if self.is_over() { Ok(()) } else { Err(GameError::Unfinished { rolls: max_rolls }) }
    }

    /// Throws the dice and settles chance, until the roll is complete or a person must answer.
    /// Returns the roll's event, or `None` while a [`question`](Self::question) waits.
    ///
    /// # Errors
    ///
    /// If the game is over, or the dice or a policy fail.
    pub fn advance(&mut self) -> Result<Option<TurnResult>, GameError> {
        self.course.play_on(Supply::new(NOTHING, Some(&mut self.dice)))
    }

    /// Answers the question that waits with the `option` of this index, from 0, and then
    /// [advances](Self::advance).
    ///
    /// # Errors
    ///
    /// As `advance`; and if no question waits, it has no such option, or it is for chance to answer.
    pub fn answer(&mut self, option: usize) -> Result<Option<TurnResult>, GameError> {
        if let Some(question) = self.question().filter(|it| it.kind() == QuestionKind::Chance) {
            return Err(GameError::ChanceDecides { question: question.into() });
        }
        let brought = Given { roll: None, answers: &[option] };
        self.course.play_on(Supply::new(brought, Some(&mut self.dice)))
    }
}

impl<R: Rules, D> Game<R, D> {
    /// Plays the caller's roll, such as `4` or `[2, 2]`, for whoever is next.
    ///
    /// # Errors
    ///
    /// If the game is over, its dice cannot show the roll, or a policy fails. If a rule puts a
    /// question, [`GameError::Needs`]: use [`give`](Self::give).
    pub fn roll(&mut self, roll: impl IntoRoll) -> Result<TurnResult, GameError> {
        self.current_player().ok_or(GameError::GameOver)?;
        let brought = Given { roll: Some(roll.into_roll()?), answers: &[] };
        self.course.play_whole(Supply::new(brought, None))
    }

    /// As [`roll`](Self::roll), if it is the turn of `player`.
    ///
    /// # Errors
    ///
    /// As `roll`, and if it is not their turn.
    pub fn roll_for(&mut self, player: &str, roll: impl IntoRoll) -> Result<TurnResult, GameError> {
        self.check_turn(player)?;
        self.roll(roll)
    }

    /// Gives the game what it [needs](Self::need), for a caller who brings everything: throws, and
    /// the answers of people and of chance. Returns the event once the roll is complete.
    ///
    /// # Errors
    ///
    /// If the game is over, it needs the other kind of input, the dice cannot show the roll, the
    /// question has no such option, or a policy fails.
    pub fn give(&mut self, input: Input) -> Result<Option<TurnResult>, GameError> {
        self.course.play_on(Supply::new(input.as_given(), None))
    }

    pub(crate) fn check_turn(&self, player: &str) -> Result<(), GameError> {
        let players = &self.course.players;
        let unknown = || GameError::UnknownPlayer { name: player.to_owned() };
        let player = players.name(players.seat_of(player).ok_or_else(unknown)?);
        match self.current_player().ok_or(GameError::GameOver)? {
            current if current == player => Ok(()),
            current => Err(GameError::NotYourTurn {
                player: player.to_owned(),
                current: current.to_owned(),
            }),
        }
    }
}

impl<'a> Supply<'a> {
    fn new(brought: Given<'a>, dice: Option<&'a mut dyn Dice>) -> Self {
        Self { brought, is_trusted: false, dice }
    }
}

impl<R: Rules> Course<R> {
    /// Completes a roll, or changes nothing.
    fn play_whole(&mut self, supply: Supply<'_>) -> Result<TurnResult, GameError> {
        self.piles.recall();
        match self.attempt(supply, true)? {
            None => Ok(self.accept_roll()),
            Some(need) => Err(GameError::Needs(need)),
        }
    }

    /// Takes the roll as far as the supply goes, and keeps it open if that is not to its end.
    pub(super) fn play_on(&mut self, supply: Supply<'_>) -> Result<Option<TurnResult>, GameError> {
        self.piles.recall();
        if self.attempt(supply, true)?.is_none() {
            return Ok(Some(self.accept_roll()));
        }
        if !self.dealt.is_empty() {
            self.piles.settle();
            self.open.append(&mut self.dealt);
            self.count_changes(1);
            self.tell_what_waits();
        }
        Ok(None)
    }

    /// Plays a roll onto the timeline, going on from the open one if it `continues` that. Returns
    /// what the roll still needs, in which case the timeline is as it was.
    pub(super) fn attempt(
        &mut self,
        supply: Supply<'_>,
        continues: bool,
    ) -> Result<Option<Box<Need>>, GameError> {
        self.dealt.clear();
        let mut dealer = Dealer {
            own_dice: self.variant.dice(),
            earlier: if continues { &self.open } else { &[] },
            supply,
            piles: &mut self.piles,
            dealt: &mut self.dealt,
            refusal: None,
        };
        match (self.timeline.play(&self.variant, &self.players, &mut dealer), dealer.refusal.take())
        {
            (Ok(()), _) => Ok(None),
            (_, Some(refusal)) => Err(refusal),
            (Err(StepError::Needs(need)), _) if dealer.has_used_all_that_was_brought() => {
                Ok(Some(need))
            }
            (Err(error), _) => Err(error.into()),
        }
    }

    fn accept_roll(&mut self) -> TurnResult {
        let before = self.timeline.events().len() - 1;
        self.accept_rolls_after(before);
        self.timeline.events()[before].clone()
    }

    /// Takes account of the timeline's events after the first `rolls`, then tells the observers.
    pub(super) fn accept_rolls_after(&mut self, rolls: usize) {
        let new = &self.timeline.events()[rolls..];
        if new.is_empty() {
            return;
        }
        let finishes = (rolls..).zip(new).filter(|(_, turn)| turn.reason() == Reason::Win);
        self.finishes.extend(finishes.map(|(index, _)| index));
        self.piles.settle();
        self.open.clear();
        self.version = self.version.saturating_add(new.len() as u64);

        if !self.audience.is_listening() {
            return;
        }
        new.iter().for_each(|turn| self.audience.tell(Notice::Turn(turn.clone())));
        if self.current_player().is_none() {
            let ranking = self.ranking().into_iter().map(str::to_owned).collect();
            self.audience.tell(Notice::GameOver(ranking));
        }
        self.tell_what_waits();
    }

    pub(super) fn tell_what_waits(&mut self) {
        if self.audience.is_listening()
            && let Some(question) = self.question()
            && let Some(player) = self.current_player().map(str::to_owned)
        {
            self.audience.tell(Notice::Question(player, question));
        }
    }
}
