use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::roll::with_blanks;
use crate::{Dice, DiceError, DiceSpec, IntoRoll, Roll};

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
    ///
    /// # Errors
    ///
    /// For the first item that is no roll.
    pub fn new(rolls: impl IntoIterator<Item = impl IntoRoll>) -> Result<Self, DiceError> {
        rolls.into_iter().map(IntoRoll::into_roll).collect()
    }

    /// A script such as `0,4,0+2`, in which a face may be 0.
    ///
    /// # Errors
    ///
    /// If a part between commas is no roll.
    pub fn with_blanks(text: &str) -> Result<Self, DiceError> {
        text.trim().split_terminator(',').map(with_blanks::parse).collect()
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

    /// The next roll of the script. For a question of chance it is the option, counted from 1.
    fn roll_other(&mut self, _: &DiceSpec) -> Result<Roll, DiceError> {
        self.roll()
    }
}

/// Reads rolls between commas, such as `3,2+2,1`. Blank text is the empty script.
impl FromStr for ScriptedDice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::new(text.trim().split_terminator(','))
    }
}

/// Writes the rolls still to come, as [`FromStr`] reads them unless a face is blank.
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

/// Serialised as the text of the rolls still to come.
impl Serialize for ScriptedDice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for ScriptedDice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::with_blanks(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
