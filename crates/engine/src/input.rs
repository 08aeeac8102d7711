use ladders_dice::Roll;
use ladders_dice::internal::with_blanks;
use ladders_rules::internal::Given;
use serde::{Deserialize, Serialize};

/// What a caller can [give](crate::Game::give) to a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// What the dice show.
    Roll(#[serde(deserialize_with = "with_blanks::deserialize")] Roll),
    /// The index of an option, from 0.
    Answer(usize),
}

impl Input {
    pub(crate) fn as_given(&self) -> Given<'_> {
        match self {
            &Self::Roll(roll) => Given { roll: Some(roll), answers: &[] },
            Self::Answer(option) => Given { roll: None, answers: std::slice::from_ref(option) },
        }
    }
}

/// The throw and the answers among `inputs`, as the step function takes them.
pub fn split_inputs(inputs: &[Input]) -> (Option<Roll>, Vec<usize>) {
    let (mut roll, mut answers) = (None, Vec::new());
    for &input in inputs {
        match input {
            Input::Roll(thrown) => roll = Some(thrown),
            Input::Answer(option) => answers.push(option),
        }
    }
    (roll, answers)
}
