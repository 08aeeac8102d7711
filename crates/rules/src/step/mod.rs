//! The step function: the only code that applies the rules.
//!
//! It has two halves. `decide` plays the roll on copies, and may fail or need an input. `commit`
//! puts the result into the state, and cannot fail. So a state is never in the middle of a roll:
//! to go on with one, play it again with one more input.

mod decide;
mod inputs;
mod journal;
mod progress;

use ladders_dice::Roll;

pub use self::decide::MAX_LANDINGS;
use self::decide::{Decision, Outcome, decide};
pub(crate) use self::inputs::OwnThrow;
pub use self::inputs::{Asked, Cause, Given, Inputs, Sighting, Telling};
use self::journal::Entries;
pub(crate) use self::journal::Journal;
pub(crate) use self::progress::{Progress, Sequel, Walked};
use crate::note::Notes;
use crate::{
    Displacement, Effect, Finish, Need, Reason, Rules, State, StepError, Transition, Variant,
    Verdict,
};

impl<R: Rules> Variant<R> {
    /// Plays `roll` for the current seat. The roll is trusted.
    ///
    /// Play, undo, replay, analysis and simulation all come down to this function. Call it
    /// directly to explore states without a game's names and history.
    ///
    /// ```
    /// # use {ladders_board::Board, ladders_rules::*};
    /// let variant = Variant::new(Board::classic());
    /// let mut state = variant.start(2)?;
    /// assert_eq!(variant.step(&mut state, "4".parse()?)?.reason(), Reason::Ladder);
    /// assert_eq!((state.positions(), state.current_seat()), (&[14, 0][..], Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or a policy asks for the impossible. If a rule puts a question or sets
    /// other dice, [`StepError::Needs`]: use [`step_with`](Self::step_with). Nothing has changed.
    pub fn step(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError> {
        self.play(state, OwnThrow(roll), Telling::Notes)
    }

    /// As [`step`](Self::step), for rules that may set the dice and put questions. Each of
    /// `answers` is the index of an option, in the order in which the questions come.
    ///
    /// # Errors
    ///
    /// As `step`; [`StepError::Needs`] names the first input that is missing. An answer that is no
    /// option, or that is left over, is refused too.
    pub fn step_with(
        &self,
        state: &mut State<R>,
        roll: Option<Roll>,
        answers: &[usize],
    ) -> Result<Transition, StepError> {
        self.play_any(state, Given { roll, answers }, Telling::Notes)
    }

    /// What the current seat's roll needs after these inputs, or `None` if they complete it.
    ///
    /// # Errors
    ///
    /// As [`step_with`](Self::step_with), but never for a missing input.
    pub fn need(
        &self,
        state: &State<R>,
        roll: Option<Roll>,
        answers: &[usize],
    ) -> Result<Option<Need>, StepError> {
        match self.decide_any(
            state,
            &mut Given { roll, answers },
            &mut Journal::new(Telling::Notes),
        ) {
            Ok(_) => Ok(None),
            Err(StepError::Needs(need)) => Ok(Some(*need)),
            Err(error) => Err(error),
        }
    }

    /// The step for a hot loop. Without written rules all of it is compiled into its caller.
    #[inline(always)]
    pub(crate) fn play(
        &self,
        state: &mut State<R>,
        inputs: impl Inputs,
        telling: Telling,
    ) -> Result<Transition, StepError> {
        match self.rules().policies().settings.written.is_empty() {
            true => self.play_unwritten(state, inputs, telling),
            false => self.play_any(state, inputs, telling),
        }
    }

    #[inline(always)]
    pub(crate) fn play_unwritten(
        &self,
        state: &mut State<R>,
        mut inputs: impl Inputs,
        telling: Telling,
    ) -> Result<Transition, StepError> {
        debug_assert!(self.rules().policies().settings.written.is_empty());
        let mut journal = Journal::new(telling);
        let decision = decide::<R, false>(self, state, &mut inputs, &mut journal)?;
        Ok(self.commit::<false>(state, decision, journal.entries))
    }

    /// The step for any rules. It is kept apart, so that the journal of the plain step is never
    /// passed to another function and can stay in registers.
    #[inline(always)]
    fn play_any(
        &self,
        state: &mut State<R>,
        mut inputs: impl Inputs,
        telling: Telling,
    ) -> Result<Transition, StepError> {
        let mut journal = Journal::new(telling);
        let decision = self.decide_any(state, &mut inputs, &mut journal)?;
        Ok(self.commit::<true>(state, decision, journal.entries))
    }

    #[inline(never)]
    fn decide_any(
        &self,
        state: &State<R>,
        inputs: &mut dyn Inputs,
        journal: &mut Journal,
    ) -> Result<Decision<R>, StepError> {
        decide::<R, true>(self, state, inputs, journal)
    }

    #[inline(always)]
    fn commit<const WRITTEN: bool>(
        &self,
        state: &mut State<R>,
        decision: Decision<R>,
        entries: Option<Box<Entries>>,
    ) -> Transition {
        let Decision { seat, progress, outcome, verdict, streak, memories } = decision;
        let Outcome { landed, bounced, reason, effect } = outcome;
        let (roll, from, to) = (progress.roll, progress.from, progress.cell);
        let finished = reason == Reason::Win;
        let lost_turns =
            if finished { 0 } else { progress.skip.max(u8::from(effect == Effect::SkipTurn)) };
        let earned_roll = verdict == Verdict::Again || effect == Effect::RollAgain;
        let loses_turn = lost_turns > 0;
        let rolls_again = progress.again.unwrap_or(earned_roll) && !loses_turn && !finished;

        state.positions[seat] = to;
        state.set_memories::<WRITTEN>(seat, memories);
        state.streak = if rolls_again { streak } else { R::Streak::default() };
        if loses_turn {
            state.order.owe(seat, lost_turns);
        }
        let (displaced, notes) = entries.map(|entries| enter(state, entries)).unwrap_or_default();
        let mut passed_over = Box::default();
        if finished && self.ends_with_this_finisher(&state.positions) {
            state.order.current = None;
        } else if !rolls_again {
            let goal = self.board().goal();
            passed_over = state.order.pass(seat, |seat| state.positions[seat] != goal);
        }

        Transition {
            seat,
            roll,
            from,
            landed,
            to,
            reason,
            bounced,
            rolls_again,
            loses_turn,
            displaced,
            passed_over,
            notes,
        }
    }

    fn ends_with_this_finisher(&self, positions: &[u32]) -> bool {
        let in_play = positions.iter().filter(|&&cell| cell != self.board().goal());
        match self.rules().policies().finish() {
            Finish::First => true,
            Finish::Ranked => in_play.count() <= 1,
        }
    }
}

/// Puts a journal's entries into the state. Returns the rivals' net moves, and the notes.
#[cold]
fn enter<R: Rules>(
    state: &mut State<R>,
    entries: Box<Entries>,
) -> (Box<[Displacement]>, Notes<usize>) {
    let Entries { mut rival_moves, rival_skips, drawn, notes, .. } = *entries;
    rival_moves.retain(|moved| moved.from != moved.to);
    rival_moves.iter().for_each(|moved| state.positions[moved.seat] = moved.to);
    rival_skips.into_iter().for_each(|(rival, turns)| state.order.owe(rival, turns));
    state.decks.turn_over(drawn);
    (rival_moves.into(), notes.into())
}
