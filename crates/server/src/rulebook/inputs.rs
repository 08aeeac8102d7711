//! The inputs of a roll that is only being tried.

use ladders_dice::{Dice, DiceError, DiceSpec, Roll};
use ladders_engine::Input;
use ladders_rules::QuestionKind;
use ladders_rules::internal::{Asked, Inputs};

/// Hands a roll what it has had, then a person's answer, then whatever the dice can settle.
pub(super) struct Supply<'a> {
    earlier: &'a [Input],
    answer: Option<usize>,
    dice: &'a mut dyn Dice,
    new: Result<Vec<Input>, DiceError>,
}

impl<'a> Supply<'a> {
    pub(super) fn new(earlier: &'a [Input], answer: Option<usize>, dice: &'a mut dyn Dice) -> Self {
        Self { earlier, answer, dice, new: Ok(Vec::new()) }
    }

    pub(super) fn into_new_inputs(self) -> Result<Vec<Input>, DiceError> {
        self.new
    }

    fn hand<T: Copy>(&mut self, value: Result<T, DiceError>, input: fn(T) -> Input) -> Option<T> {
        let value = value.map_err(|error| self.new = Err(error)).ok()?;
        self.new.as_mut().ok()?.push(input(value));
        Some(value)
    }
}

impl Inputs for Supply<'_> {
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        if let Some(&Input::Roll(roll)) = self.earlier.split_off_first() {
            return Some(roll);
        }
        let roll = match other_dice {
            Some(other) => self.dice.roll_other(other),
            None => self.dice.roll(),
        };
        self.hand(roll, Input::Roll)
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        if let Some(&Input::Answer(option)) = self.earlier.split_off_first() {
            return Some(option);
        }
        let option = if asked.kind == QuestionKind::Chance {
            let die = DiceSpec::weighted(1, &Vec::from_iter(asked.weights()));
            die.and_then(|die| self.dice.roll_other(&die)).map(|face| face.total() as usize - 1)
        } else {
            Ok(self.answer.take()?)
        };
        self.hand(option, Input::Answer)
    }
}
