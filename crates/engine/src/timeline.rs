//! The present state, and the way back to every earlier one.

use ladders_dice::Roll;
use ladders_rules::{Rules, State, StepError, Variant};

use crate::TurnResult;
use crate::players::Players;

/// Going back restores a whole saved state and steps forward from it, so that undo needs no
/// knowledge of the rules.
#[derive(Debug)]
pub(crate) struct Timeline<R: Rules> {
    state: State<R>,
    events: Vec<TurnResult>,
    /// The state after 0, `spacing`, `2 * spacing`... rolls.
    checkpoints: Vec<State<R>>,
    /// At least the number of seats, so that memory per roll does not grow with the table.
    spacing: usize,
}

impl<R: Rules> Timeline<R> {
    pub(crate) fn new(state: State<R>) -> Self {
        let spacing = state.positions().len().max(32);
        Self { checkpoints: vec![state.clone()], state, events: Vec::new(), spacing }
    }

    pub(crate) fn state(&self) -> &State<R> {
        &self.state
    }

    pub(crate) fn events(&self) -> &[TurnResult] {
        &self.events
    }

    pub(crate) fn play(
        &mut self,
        variant: &Variant<R>,
        players: &Players,
        roll: Roll,
    ) -> Result<&TurnResult, StepError> {
        let transition = variant.step(&mut self.state, roll)?;
        let number = self.events.len() + 1;
        if number.is_multiple_of(self.spacing) {
            self.checkpoints.push(self.state.clone());
        }
        self.events.push(players.event(number as u64, &transition, self.state.current_seat()));
        Ok(&self.events[number - 1])
    }

    /// Goes back to just after the first `rolls` events, and returns the later ones. Only a
    /// policy that is not pure can make it fail.
    pub(crate) fn rewind(
        &mut self,
        variant: &Variant<R>,
        rolls: usize,
    ) -> Result<Vec<TurnResult>, StepError> {
        let checkpoint = rolls / self.spacing;
        let mut state = self.checkpoints[checkpoint].clone();
        for event in &self.events[checkpoint * self.spacing..rolls] {
            variant.step(&mut state, event.roll())?;
        }
        self.state = state;
        self.checkpoints.truncate(checkpoint + 1);
        Ok(self.events.drain(rolls..).collect())
    }
}
