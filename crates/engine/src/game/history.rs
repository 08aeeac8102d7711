//! Going back, and playing stored events again.

use ladders_rules::Rules;
use ladders_rules::internal::Given;

use super::{Course, Game};
use crate::dealer::{Supply, throws_in};
use crate::input::split_inputs;
use crate::observer::Notice;
use crate::{GameError, ReplayError, TurnResult};

impl<R: Rules, D> Game<R, D> {
    /// Takes back the last roll, even a winning one, and returns its event. A roll that is still
    /// open goes with it.
    ///
    /// The game's dice deal an undone throw again, and chance its answer, so that undo cannot fish
    /// for better ones. What the caller brings takes their place. Each kind of dice has its own
    /// throws, so a player who may take back a choice of dice can see one of each.
    ///
    /// # Errors
    ///
    /// If no roll stands, or a policy that is not pure no longer plays an earlier roll as it did.
    pub fn undo(&mut self) -> Result<TurnResult, GameError> {
        let turn = self.course.take_back()?;
        self.course.tell_of_undo(&turn);
        Ok(turn)
    }

    /// As [`undo`](Self::undo), but the dice are then thrown anew: for a die that fell off the
    /// table. Every throw that waited to be dealt again is forgotten.
    ///
    /// # Errors
    ///
    /// As `undo`.
    pub fn undo_for_new_throw(&mut self) -> Result<TurnResult, GameError> {
        let turn = self.course.take_back()?;
        self.course.piles.discard_all();
        self.course.tell_of_undo(&turn);
        Ok(turn)
    }

    /// Takes back all that the open roll has had, so that its player can decide anew. The dice and
    /// chance then deal the same again.
    ///
    /// # Errors
    ///
    /// [`GameError::NothingToUndo`] if no roll is open.
    pub fn retract(&mut self) -> Result<(), GameError> {
        if self.course.open.is_empty() {
            return Err(GameError::NothingToUndo);
        }
        self.course.put_back_the_open_roll();
        self.course.count_changes(1);
        self.course.tell_what_waits();
        Ok(())
    }

    /// Plays the faces and answers of stored events from where the game stands, and checks that
    /// each gives that very event. No dice are drawn.
    ///
    /// # Errors
    ///
    /// The first event that differs or is refused; then none is played. Faces that the dice cannot
    /// show are refused, unless the game owns dice without a [`spec`](ladders_dice::Dice::spec),
    /// such as a script.
    pub fn replay<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a TurnResult>,
    ) -> Result<(), ReplayError> {
        let course = &mut self.course;
        let (before, state) = (course.timeline.events().len(), course.timeline.state().clone());
        course.piles.recall();
        for (index, stored) in events.into_iter().enumerate() {
            if let Err(error) = course.verify(stored, index == 0) {
                course.timeline.go_back(before, state);
                return Err(error);
            }
        }
        course.accept_rolls_after(before);
        Ok(())
    }
}

impl<R: Rules> Course<R> {
    fn take_back(&mut self) -> Result<TurnResult, GameError> {
        let turn = self.timeline.events().last().ok_or(GameError::NothingToUndo)?.clone();
        let rolls = self.timeline.events().len() - 1;
        let state = self.timeline.state_after(&self.variant, &self.players, rolls)?;
        // Other dice and chance leave notes, so a roll without any took just the one throw.
        let throws = if turn.notes().is_empty() {
            vec![(None, turn.roll())]
        } else {
            let answers = &Vec::from_iter(turn.answers());
            throws_in(&self.variant, &state, Given { roll: Some(turn.roll()), answers })
        };

        self.put_back_the_open_roll();
        self.piles.put_back(throws);
        self.timeline.go_back(rolls, state);
        self.finishes.pop_if(|index| *index == rolls);
        self.count_changes(1);
        Ok(turn)
    }

    fn put_back_the_open_roll(&mut self) {
        if !self.open.is_empty() {
            let (roll, answers) = split_inputs(&self.open);
            let given = Given { roll, answers: &answers };
            self.piles.put_back(throws_in(&self.variant, self.timeline.state(), given));
            self.open.clear();
        }
    }

    fn tell_of_undo(&mut self, turn: &TurnResult) {
        self.audience.tell(Notice::Undo(turn.clone()));
        self.tell_what_waits();
    }

    /// Plays the faces and answers of `stored`, and compares the event. If it `continues` the open
    /// roll, the inputs which that already has are used in place of the first stored ones.
    fn verify(&mut self, stored: &TurnResult, continues: bool) -> Result<(), ReplayError> {
        let number = self.timeline.events().len() as u64 + 1;
        let refused = |cause| ReplayError::Refused { number, cause };
        let (thrown, answered) = split_inputs(if continues { &self.open } else { &[] });
        let answers = &Vec::from_iter(stored.answers().skip(answered.len()));
        let brought = Given { roll: thrown.is_none().then_some(stored.roll()), answers };
        let supply = Supply { brought, is_trusted: self.dice_are_undescribed, dice: None };
        if let Some(need) = self.attempt(supply, continues).map_err(refused)? {
            return Err(refused(GameError::Needs(need)));
        }
        match self.timeline.events().last().filter(|&replayed| replayed != stored) {
            None => Ok(()),
            Some(replayed) => Err(ReplayError::Differs {
                number,
                stored: Box::new(stored.clone()),
                replayed: Box::new(replayed.clone()),
            }),
        }
    }
}
