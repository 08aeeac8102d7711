//! Where a roll gets its throw and its answers, and how much it tells.

use std::fmt;

use ladders_board::Jump;
use ladders_dice::{DiceSpec, Roll};

use crate::{QuestionKind, StepError};

/// Gives a roll what it needs, as it goes. `None` stops it with [`StepError::Needs`].
pub trait Inputs {
    /// A throw of the dice that a rule has set, or else of the variant's.
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll>;

    /// The index of an option.
    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize>;

    /// Called when the roll needs no more, and nothing has changed yet.
    ///
    /// # Errors
    ///
    /// If inputs are left over. The roll then fails.
    #[inline]
    fn finish(&mut self) -> Result<(), StepError> {
        Ok(())
    }

    /// Hears what the roll meets on its way.
    #[inline]
    fn see(&mut self, _: Sighting<'_>) {}
}

impl<I: Inputs + ?Sized> Inputs for &mut I {
    #[inline(always)]
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        I::roll(self, other_dice)
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        I::answer(self, asked)
    }

    #[inline(always)]
    fn finish(&mut self) -> Result<(), StepError> {
        I::finish(self)
    }

    #[inline(always)]
    fn see(&mut self, sighting: Sighting<'_>) {
        I::see(self, sighting);
    }
}

/// A question as a rule puts it, with nothing allocated.
pub struct Asked<'a> {
    /// Who answers.
    pub kind: QuestionKind,
    /// The text to show.
    pub text: &'a str,
    /// The number of options, from 2.
    pub options: usize,
    pub(crate) option: &'a dyn Fn(usize) -> (&'a str, f64),
}

impl Asked<'_> {
    /// The label of an option.
    pub fn label(&self, option: usize) -> &str {
        (self.option)(option).0
    }

    /// The weight of each option: finite, and above 0.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.options).map(|option| (self.option)(option).1)
    }

    /// As [`Question::draw`](crate::Question::draw).
    pub fn draw(&self, word: u64) -> usize {
        crate::question::draw(word, || self.weights())
    }
}

impl fmt::Debug for Asked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Asked({:?})", self.text)
    }
}

/// Something that a roll meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting<'a> {
    /// The pawn has landed on this cell.
    Landing(u32),
    /// That landing is the last that a roll may have, so no rule acts on it.
    LastLanding,
    /// The pawn has taken this jump.
    Jump(Jump),
    /// The rule of this name did something. Only with [`Telling::WhoActs`].
    Acted(&'a str),
    /// A rule that leaves no note did something.
    Cause(Cause),
}

/// What a rule that leaves no note did. Where two decide the same thing, the later counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The doubles policy gave another roll.
    Doubles,
    /// The entry rule held the pawn.
    Entry,
    /// `may_move` held it.
    HouseRuleHeld,
    /// The overshoot policy held it.
    Overshoot,
    /// `on_land` changed where it rests.
    HouseRuleMoved,
    /// `on_land` gave or took a turn.
    HouseRuleEffect,
    /// A skip or again cell did.
    Cell,
    /// The interaction placed a pawn.
    Interaction,
    /// The interaction changed the effect.
    InteractionEffect,
}

/// How much a roll tells. Notes and names cost allocations, which a hot loop does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Telling {
    /// No notes, and no cards.
    Nothing,
    /// The same, but [`Sighting::Acted`] is reported.
    WhoActs,
    /// The notes of an event.
    Notes,
}

/// A throw of the variant's own dice, and nothing else.
pub(crate) struct OwnThrow(pub(crate) Roll);

impl Inputs for OwnThrow {
    #[inline]
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        other_dice.is_none().then_some(self.0)
    }

    fn answer(&mut self, _: &Asked<'_>) -> Option<usize> {
        None
    }
}

/// Inputs that are known beforehand. All of them must be used.
#[derive(Clone, Copy, Debug)]
pub struct Given<'a> {
    /// The throw, if there has been one.
    pub roll: Option<Roll>,
    /// The answers still to be used.
    pub answers: &'a [usize],
}

impl Inputs for Given<'_> {
    fn roll(&mut self, _: Option<&DiceSpec>) -> Option<Roll> {
        self.roll
    }

    fn answer(&mut self, _: &Asked<'_>) -> Option<usize> {
        self.answers.split_off_first().copied()
    }

    fn finish(&mut self) -> Result<(), StepError> {
        match self.answers.len() {
            0 => Ok(()),
            answers => Err(StepError::SpareAnswers { answers }),
        }
    }
}
