//! The five moments of a roll, at which a rule may look and act.

mod moves;
mod questions;
mod rivals;
pub mod stage;

use std::fmt;
use std::marker::PhantomData;

use ladders_board::Board;
use ladders_dice::{DiceSpec, Roll};

pub(crate) use self::questions::Decks;
pub use self::questions::MAX_QUESTIONS;
use self::stage::{HasRoll, HasSteps};
use crate::step::{Inputs, Journal, Progress};
use crate::{Deed, OvershootPolicy};

/// Before the dice are thrown, for every roll.
pub type AtThrow<'a, Sees = OwnPawn> = Moment<'a, stage::Throw, Sees>;

/// The doubles policy has voided the roll, and placed the pawn. No later moment follows.
pub type AtVoid<'a, Sees = OwnPawn> = Moment<'a, stage::Void, Sees>;

/// The roll stands and the entry rule allows it. The pawn has not moved yet.
pub type AtRoll<'a, Sees = OwnPawn> = Moment<'a, stage::Roll, Sees>;

/// Each landing that is not on the goal, before its jump is taken.
pub type AtArrive<'a, Sees = OwnPawn> = Moment<'a, stage::Arrive, Sees>;

/// A pawn that landed has stopped, and not finished. Skip cells, again cells and the interaction
/// then act where it is left.
pub type AtRest<'a, Sees = OwnPawn> = Moment<'a, stage::Rest, Sees>;

/// What a [`HouseRule`](crate::HouseRule) sees: no rival, seat or turn number.
#[derive(Debug)]
pub enum OwnPawn {}

/// What a [`TableRule`](crate::TableRule) sees: the other pawns too.
#[derive(Debug)]
pub enum Rivals {}

/// A roll in progress, as a rule sees it at one moment. Its methods read the roll and act on it,
/// and the compiler allows each only where it makes sense.
///
/// | At | Reads | Does |
/// |---|---|---|
/// | all | `board`, `cell`, `from` | `say`, `say_count`, `choose`, `chance`, `ask`, `draw_card` |
/// | [`AtThrow`] | | `set_dice` |
/// | [`AtVoid`] | `roll` | `skip` |
/// | [`AtRoll`] | `roll`, `steps` | `skip`, `set_again`, `set_steps`, `stay` |
/// | [`AtArrive`] | `roll`, `steps`, `jump` | `skip`, `set_again`, `ignore_jump`, `go_to`, `land_on`, `move_by` |
/// | [`AtRest`] | `roll`, `steps`, `jump` | `skip`, `set_again`, `go_to` |
/// | all, with [`Rivals`] | `seat`, `rivals`, `leader`, `has_rival` | `place_rival`, `skip_rival` |
///
/// All that a rule does is told in the event's [notes](crate::Note), under the rule's name. If it
/// asks for the impossible, such as a cell off the board, the roll fails and nothing changes.
pub struct Moment<'a, Stage, Sees = OwnPawn> {
    scene: Scene<'a>,
    progress: &'a mut Progress,
    journal: &'a mut Journal,
    inputs: &'a mut dyn Inputs,
    marker: PhantomData<fn() -> (Stage, Sees)>,
}

/// What stays the same throughout a roll.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) board: &'a Board,
    pub(crate) overshoot: &'a dyn OvershootPolicy,
    /// Each seat's cell before the roll.
    pub(crate) positions: &'a [u32],
    pub(crate) seat: usize,
    pub(crate) decks: &'a Decks,
}

impl<'a, Stage, Sees> Moment<'a, Stage, Sees> {
    #[inline(always)]
    pub(crate) fn new(
        scene: Scene<'a>,
        progress: &'a mut Progress,
        journal: &'a mut Journal,
        inputs: &'a mut dyn Inputs,
    ) -> Self {
        Self { scene, progress, journal, inputs, marker: PhantomData }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &'a Board {
        self.scene.board
    }

    /// The cell where the pawn is now.
    #[inline]
    pub fn cell(&self) -> u32 {
        self.progress.cell
    }

    /// The pawn's cell before the roll.
    #[inline]
    pub fn from(&self) -> u32 {
        self.progress.from
    }

    /// The roll, with its faces.
    #[inline]
    pub fn roll(&self) -> Roll
    where
        Stage: HasRoll,
    {
        self.progress.roll
    }

    /// Adds a sentence to the event.
    pub fn say(&mut self, text: impl fmt::Display) {
        self.journal.note(None, || Deed::Say { text: text.to_string() });
    }

    /// Tells the event that something which the rule counts, such as shields, is now `value`.
    pub fn say_count(&mut self, counter: &str, value: u32) {
        self.journal.note(None, || Deed::Count { counter: counter.to_owned(), value });
    }

    /// Costs the player their next `turns`. This roll is played out, and ends the present turn. Of
    /// several calls the largest counts, and a skip cell is 1.
    #[inline]
    pub fn skip(&mut self, turns: u8)
    where
        Stage: HasRoll,
    {
        if turns > 0 {
            self.progress.skip = self.progress.skip.max(turns);
            self.journal.note(None, || Deed::Skip { turns });
        }
    }

    /// Decides whether the player rolls again, whatever the dice and again cells say. The last
    /// call counts, and it adds nothing to a streak. A win or a lost turn overrides it.
    #[inline]
    pub fn set_again(&mut self, again: bool)
    where
        Stage: HasSteps,
    {
        self.progress.again = Some(again);
        self.journal.note(None, || Deed::Again { again });
    }

    /// For a rule that wraps others: whether the later ones must be left out, because a move
    /// has ended this landing or the roll cannot go on.
    #[inline(always)]
    pub fn is_cut_short(&self) -> bool {
        self.progress.sequel.is_some() || self.journal.has_failed()
    }

    /// For a rule that wraps others: call it after each inner rule, to put that rule's name on the
    /// notes that it made. Notes that are left go by the wrapper's name.
    #[inline(always)]
    pub fn credit<Name: AsRef<str>>(&mut self, name: impl FnOnce() -> Name) {
        self.journal.credit(self.inputs, name);
    }
}

impl<Sees> AtThrow<'_, Sees> {
    /// Throws these dice for this roll, in place of the variant's.
    pub fn set_dice(&mut self, dice: &DiceSpec) {
        self.journal.write().dice = Some(dice.clone());
        self.journal.note(None, || Deed::Dice { dice: dice.clone() });
    }
}

impl<Stage, Sees> fmt::Debug for Moment<'_, Stage, Sees> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Progress { from, cell, .. } = &self.progress;
        let mut moment = f.debug_struct("Moment");
        moment.field("from", from).field("cell", cell).finish_non_exhaustive()
    }
}
