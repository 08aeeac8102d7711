//! What a roll may wait for.

use std::fmt;

use ladders_dice::{DiceSpec, Roll};
use serde::{Deserialize, Serialize};

use crate::Note;
use crate::note::Printable;

/// The input that a roll needs next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// A throw of these dice: the variant's, unless a rule has set others.
    Roll(DiceSpec),
    /// One of the options of this question.
    Answer(Question),
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(dice) => write!(f, "a throw of {dice}"),
            Self::Answer(question) => write!(f, "an answer to {question}"),
        }
    }
}

/// Who answers a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionKind {
    /// The player decides. Bots and the analyser follow a strategy.
    Choose,
    /// Chance decides, by the options' weights.
    Chance,
    /// The player reports what happened. Bots and the analyser draw by the options' weights.
    Ask,
}

/// A quiz card, which is shown with a question. It changes no rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    question: String,
    answer: String,
}

impl Card {
    /// A card with these two sides.
    pub fn new(question: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { question: question.into(), answer: answer.into() }
    }

    /// The side that is shown first.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// The side that is shown on request.
    pub fn answer(&self) -> &str {
        &self.answer
    }
}

/// What a rule asks in the middle of a roll. An answer is the index of an option, from 0.
///
/// It displays as its text and its options, which people count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub(crate) rule: String,
    pub(crate) kind: QuestionKind,
    pub(crate) text: String,
    pub(crate) options: Vec<String>,
    pub(crate) weights: Vec<f64>,
    pub(crate) card: Option<Card>,
    pub(crate) cell: u32,
    pub(crate) roll: Option<Roll>,
    pub(crate) notes: Vec<Note<usize>>,
}

// Weights are checked to be finite, so equality is reflexive.
impl Eq for Question {}

impl Question {
    /// The name of the rule that asks.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// Who answers.
    pub fn kind(&self) -> QuestionKind {
        self.kind
    }

    /// The text to show.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The label of each option.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// The weight of each option. Those of a choice are all 1.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The card to show, if the rule has any.
    pub fn card(&self) -> Option<&Card> {
        self.card.as_ref()
    }

    /// Where the pawn stands while the roll waits.
    pub fn cell(&self) -> u32 {
        self.cell
    }

    /// What was thrown, or `None` before the throw.
    pub fn roll(&self) -> Option<Roll> {
        self.roll
    }

    /// What the rules have done in this roll so far, told by seats.
    pub fn notes(&self) -> &[Note<usize>] {
        &self.notes
    }

    /// Picks an option by weight, as a bot does. `word` is 64 random bits, such as `rng.next_u64()`.
    pub fn draw(&self, word: u64) -> usize {
        draw(word, || self.weights.iter().copied())
    }
}

/// The chance of one `weight` among `all`. Dividing first keeps the sum finite, however large they are.
pub fn share(weight: f64, all: impl Iterator<Item = f64>) -> f64 {
    1.0 / all.map(|other| other / weight).sum::<f64>()
}

/// The index of the weight that a uniformly random `word` draws.
pub(crate) fn draw<W: ExactSizeIterator<Item = f64>>(word: u64, weights: impl Fn() -> W) -> usize {
    let largest = weights().fold(0.0, f64::max);
    let shares = || weights().map(|weight| weight / largest);
    let mut point = (word >> 11) as f64 / (1u64 << 53) as f64 * shares().sum::<f64>();
    let is_drawn = |share| {
        point -= share;
        point < 0.0
    };
    shares().position(is_drawn).unwrap_or(weights().len() - 1)
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" (", Printable(&self.text))?;
        for (number, label) in (1..).zip(&self.options) {
            let comma = if number > 1 { ", " } else { "" };
            write!(f, "{comma}{number}: {}", Printable(label))?;
        }
        f.write_str(")")
    }
}
