//! The present state, and the way back to every earlier one.

use ladders_rules::internal::{Explore, Inputs, Telling};
use ladders_rules::{Rules, State, StepError, Variant};

use crate::players::Players;
use crate::{GameError, TurnResult};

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

    pub(crate) fn first_state(&self) -> &State<R> {
        &self.checkpoints[0]
    }

    pub(crate) fn events(&self) -> &[TurnResult] {
        &self.events
    }

    pub(crate) fn play(
        &mut self,
        variant: &Variant<R>,
        players: &Players,
        inputs: &mut dyn Inputs,
    ) -> Result<(), StepError> {
        let transition = variant.step_from(&mut self.state, inputs, Telling::Notes)?;
        let number = self.events.len() + 1;
        if number.is_multiple_of(self.spacing) {
            self.checkpoints.push(self.state.clone());
        }
        self.events.push(players.event(number as u64, &transition, self.state.current_seat()));
        Ok(())
    }

    /// The state just after the first `rolls` events. Only a policy that is not pure can make it
    /// fail, by playing one of them another way.
    pub(crate) fn state_after(
        &self,
        variant: &Variant<R>,
        players: &Players,
        rolls: usize,
    ) -> Result<State<R>, GameError> {
        let checkpoint = rolls / self.spacing;
        let mut state = self.checkpoints[checkpoint].clone();
        for event in &self.events[checkpoint * self.spacing..rolls] {
            let answers = Vec::from_iter(event.answers());
            let transition = variant.step_with(&mut state, Some(event.roll()), &answers)?;
            if players.event(event.number(), &transition, state.current_seat()) != *event {
                return Err(GameError::ImpurePolicy { number: event.number() });
            }
        }
        Ok(state)
    }

    /// Keeps the first `rolls` events, which led to `state`.
    pub(crate) fn go_back(&mut self, rolls: usize, state: State<R>) {
        self.state = state;
        self.checkpoints.truncate(rolls / self.spacing + 1);
        self.events.truncate(rolls);
    }
}

// A derived impl would need the policies to have the trait, too.
impl<R: Rules> Clone for Timeline<R> {
    fn clone(&self) -> Self {
        let (events, checkpoints) = (self.events.clone(), self.checkpoints.clone());
        Self { state: self.state.clone(), events, checkpoints, spacing: self.spacing }
    }
}
