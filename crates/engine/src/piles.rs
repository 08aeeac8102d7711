//! Throws that were taken back, and wait to be dealt again.

use std::collections::VecDeque;

use ladders_dice::internal::with_blanks;
use ladders_dice::{DiceSpec, Roll};
use serde::{Deserialize, Serialize};

use crate::GameError;

/// One pile for each kind of dice, so that taking another die does not get rid of a known throw.
///
/// A roll only borrows its throws. They leave their piles once it is accepted, so neither a
/// failure nor a panic can lose one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Piles(Vec<Pile>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Pile {
    /// `None` for the game's own.
    dice: Option<DiceSpec>,
    /// The next to be dealt comes first.
    throws: VecDeque<Throw>,
    /// How often these dice would have been thrown, had the game thrown every time.
    thrown: u64,
    #[serde(skip)]
    lent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Throw(#[serde(deserialize_with = "with_blanks::deserialize")] Roll);

impl Piles {
    /// Lends the next throw of `dice`, and calls `throw` if none waits.
    pub(crate) fn lend(
        &mut self,
        dice: Option<&DiceSpec>,
        throw: impl FnOnce() -> Result<Roll, GameError>,
    ) -> Result<Roll, GameError> {
        let pile = self.pile(dice);
        if pile.throws.len() <= pile.lent {
            pile.throws.push_back(Throw(throw()?));
            pile.thrown = pile.thrown.saturating_add(1);
        }
        pile.lent += 1;
        Ok(pile.throws[pile.lent - 1].0)
    }

    /// The caller has brought a throw, which takes the place of the next one.
    pub(crate) fn replace(&mut self, dice: Option<&DiceSpec>) {
        self.pile(dice).lent += 1;
    }

    /// Takes back the throws that were lent to a roll that was not accepted.
    pub(crate) fn recall(&mut self) {
        self.0.iter_mut().for_each(|pile| pile.lent = 0);
    }

    /// Removes the throws that were lent, now that their roll has been accepted.
    pub(crate) fn settle(&mut self) {
        for pile in &mut self.0 {
            let waiting = pile.lent.min(pile.throws.len());
            pile.throws.drain(..waiting);
            let brought = std::mem::take(&mut pile.lent) - waiting;
            pile.thrown = pile.thrown.saturating_add(brought as u64);
        }
    }

    /// Puts back throws, which are given in the order in which they were dealt.
    pub(crate) fn put_back(&mut self, throws: Vec<(Option<DiceSpec>, Roll)>) {
        for (dice, roll) in throws.into_iter().rev() {
            self.pile(dice.as_ref()).throws.push_front(Throw(roll));
        }
    }

    pub(crate) fn discard_all(&mut self) {
        self.0.iter_mut().for_each(|pile| pile.throws.clear());
    }

    /// Drops the throws that their dice cannot show. `own` is the spec of the game's, if any.
    pub(crate) fn keep_what_can_be_shown(&mut self, own: Option<&DiceSpec>) {
        for Pile { dice, throws, .. } in &mut self.0 {
            let dice = dice.as_ref().or(own);
            throws.retain(|&Throw(roll)| dice.is_none_or(|dice| dice.can_show(roll)));
        }
    }

    pub(crate) fn thrown(&self) -> impl Iterator<Item = (Option<&DiceSpec>, u64)> {
        self.0.iter().map(|pile| (pile.dice.as_ref(), pile.thrown))
    }

    fn pile(&mut self, dice: Option<&DiceSpec>) -> &mut Pile {
        match self.0.iter().position(|pile| pile.dice.as_ref() == dice) {
            Some(index) => &mut self.0[index],
            None => {
                let dice = dice.cloned();
                self.0.push_mut(Pile { dice, throws: VecDeque::new(), thrown: 0, lent: 0 })
            }
        }
    }
}
