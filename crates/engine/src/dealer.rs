//! Hands a roll its inputs: those that it has had, those that the caller brings, and the dice's.

use ladders_dice::{Dice, DiceSpec, Roll};
use ladders_rules::internal::{Asked, Explore, Given, Inputs, Telling};
use ladders_rules::{QuestionKind, Rules, State, StepError, Variant};

use crate::piles::Piles;
use crate::{GameError, Input};

/// Where the new inputs of one attempt come from.
pub(crate) struct Supply<'a> {
    pub(crate) brought: Given<'a>,
    /// Whether a brought throw is taken without checking that the dice can show it.
    pub(crate) is_trusted: bool,
    /// Thrown only when all that was brought has been used.
    pub(crate) dice: Option<&'a mut dyn Dice>,
}

pub(crate) struct Dealer<'a, 'b> {
    pub(crate) own_dice: &'a DiceSpec,
    /// What the open roll has had, and has not been handed again yet.
    pub(crate) earlier: &'a [Input],
    pub(crate) supply: Supply<'b>,
    pub(crate) piles: &'a mut Piles,
    /// The new inputs, in order.
    pub(crate) dealt: &'a mut Vec<Input>,
    /// Why the last input was not dealt, unless there simply is none.
    pub(crate) refusal: Option<GameError>,
}

impl Dealer<'_, '_> {
    pub(crate) fn has_used_all_that_was_brought(&self) -> bool {
        self.supply.brought.roll.is_none() && self.supply.brought.answers.is_empty()
    }

    fn throw(&mut self, other: Option<&DiceSpec>) -> Result<Option<Roll>, GameError> {
        let is_my_turn = self.has_used_all_that_was_brought();
        let Some(dice) = self.supply.dice.as_mut().filter(|_| is_my_turn) else { return Ok(None) };
        self.piles.lend(other, || throw(&mut **dice, other)).map(Some)
    }

    fn new_roll(&mut self, other: Option<&DiceSpec>) -> Result<Option<Roll>, GameError> {
        let other = other.filter(|&other| other != self.own_dice);
        let Some(roll) = self.supply.brought.roll.take() else { return self.throw(other) };
        let dice = other.unwrap_or(self.own_dice);
        if !self.supply.is_trusted && !dice.can_show(roll) {
            return Err(GameError::ImpossibleRoll { roll, dice: dice.clone() });
        }
        self.piles.replace(other);
        Ok(Some(roll))
    }

    fn new_answer(&mut self, asked: &Asked<'_>) -> Result<Option<usize>, GameError> {
        let brought = self.supply.brought.answer(asked);
        let Some(die) = die_for(asked) else { return Ok(brought) };
        if brought.is_some() {
            self.piles.replace(Some(&die));
            return Ok(brought);
        }
        Ok(self.throw(Some(&die))?.map(|roll| roll.total() as usize - 1))
    }

    fn deal<T: Copy>(
        &mut self,
        new: Result<Option<T>, GameError>,
        as_input: fn(T) -> Input,
    ) -> Option<T> {
        let new = new.map_err(|refusal| self.refusal = Some(refusal)).ok()??;
        self.dealt.push(as_input(new));
        Some(new)
    }
}

impl Inputs for Dealer<'_, '_> {
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        if let Some(&Input::Roll(roll)) = self.earlier.split_off_first() {
            return Some(roll);
        }
        let new = self.new_roll(other_dice);
        self.deal(new, Input::Roll)
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        if let Some(&Input::Answer(option)) = self.earlier.split_off_first() {
            return Some(option);
        }
        let new = self.new_answer(asked);
        self.deal(new, Input::Answer)
    }

    fn finish(&mut self) -> Result<(), StepError> {
        self.supply.brought.finish()
    }
}

/// A wrong throw of `other` dice is refused before it reaches a pile, where it would stay for good.
fn throw(dice: &mut dyn Dice, other: Option<&DiceSpec>) -> Result<Roll, GameError> {
    let Some(other) = other else { return Ok(dice.roll()?) };
    match dice.roll_other(other)? {
        roll if other.can_show(roll) => Ok(roll),
        roll => Err(GameError::ImpossibleRoll { roll, dice: other.clone() }),
    }
}

/// Chance is one more die, with a face for each option. People answer the other questions.
fn die_for(asked: &Asked<'_>) -> Option<DiceSpec> {
    let weights = (asked.kind == QuestionKind::Chance).then(|| Vec::from_iter(asked.weights()))?;
    Some(DiceSpec::weighted(1, &weights).expect("the step has checked the weights"))
}

/// The throws among the inputs of a roll from `state`, chance's included, each with its dice
/// unless those are the game's own.
pub(crate) fn throws_in<R: Rules>(
    variant: &Variant<R>,
    state: &State<R>,
    given: Given<'_>,
) -> Vec<(Option<DiceSpec>, Roll)> {
    let mut witness = Witness { own_dice: variant.dice(), given, throws: Vec::new() };
    // A roll that is still open ends in an error, after the last of its throws.
    let _ = variant.step_from(&mut state.clone(), &mut witness, Telling::Nothing);
    witness.throws
}

struct Witness<'a> {
    own_dice: &'a DiceSpec,
    given: Given<'a>,
    throws: Vec<(Option<DiceSpec>, Roll)>,
}

impl Inputs for Witness<'_> {
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        let other = other_dice.filter(|&other| other != self.own_dice);
        self.throws.push((other.cloned(), self.given.roll?));
        self.given.roll
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        let option = self.given.answer(asked)?;
        if let Some(die) = die_for(asked) {
            self.throws.push((Some(die), Roll::new(&[u8::try_from(option + 1).ok()?]).ok()?));
        }
        Some(option)
    }
}
