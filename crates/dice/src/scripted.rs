use std::fmt;
use std::str::FromStr;

use crate::{Dice, DiceError, IntoRoll, Roll};

/// Dice that show the rolls they were given, in order, and then fail.
///
/// ```
/// # use ladders_dice::{Dice, ScriptedDice};
/// let mut dice: ScriptedDice = "3, 2+2".parse()?;
/// assert_eq!(dice.roll()?.faces(), [3]);
/// assert_eq!(dice.roll()?.faces(), [2, 2]);
/// assert!(dice.roll().is_err());
/// # Ok::<(), ladders_dice::DiceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptedDice {
    rolls: Vec<Roll>,
    used: usize,
}

impl ScriptedDice {
    /// A script such as `[3, 5]`, `[[1, 2], [6, 6]]` or `["3", "2+2"]`.
    pub fn new(rolls: impl IntoIterator<Item = impl IntoRoll>) -> Result<Self, DiceError> {
        rolls.into_iter().map(IntoRoll::into_roll).collect()
    }

    /// The rolls still to come.
    pub fn remaining(&self) -> &[Roll] {
        &self.rolls[self.used..]
    }
}

impl Dice for ScriptedDice {
    fn roll(&mut self) -> Result<Roll, DiceError> {
        let &roll = self.remaining().first().ok_or(DiceError::ScriptRanOut { rolls: self.used })?;
        self.used += 1;
        Ok(roll)
    }
}

/// Reads rolls between commas, such as `3,2+2,1`. Blank text is the empty script.
impl FromStr for ScriptedDice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::new(text.trim().split_terminator(','))
    }
}

/// Writes the rolls still to come, as [`FromStr`] reads them.
impl fmt::Display for ScriptedDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rolls: Vec<String> = self.remaining().iter().map(Roll::to_string).collect();
        f.pad(&rolls.join(","))
    }
}

impl FromIterator<Roll> for ScriptedDice {
    fn from_iter<I: IntoIterator<Item = Roll>>(rolls: I) -> Self {
        Self { rolls: rolls.into_iter().collect(), used: 0 }
    }
}
