//! How a rule puts a question in the middle of a roll.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use ladders_dice::internal::check_weights;
use ladders_dice::{DiceError, DiceSpec};

use super::Moment;
use crate::step::{Asked, Telling};
use crate::{Card, Deed, Need, Question, QuestionKind, StepError};

/// The most questions in one roll. It is more than any game file can put, and it ends a rule that
/// would ask for ever.
pub const MAX_QUESTIONS: u32 = 25_000;

/// Each of these returns the index of the option that was taken. There may be up to 255 options,
/// and a lone one is taken without asking.
///
/// While there is no answer yet they return an arbitrary option, and all that the rule does next is
/// thrown away. Once the answer is given, the roll is played again from its start. So write the
/// rule as if the answer were known.
impl<Stage, Sees> Moment<'_, Stage, Sees> {
    /// Lets the player decide. Bots and the analyser follow a strategy.
    pub fn choose(&mut self, question: &str, options: &[&str]) -> usize {
        let option = &|index: usize| (options[index], 1.0);
        let kind = QuestionKind::Choose;
        self.put_question(&Asked { kind, text: question, options: options.len(), option })
    }

    /// Lets chance decide between options with these labels and weights.
    pub fn chance(&mut self, question: &str, options: &[(&str, f64)]) -> usize {
        self.put_weighted(QuestionKind::Chance, question, options)
    }

    /// Lets the player report what happened, such as a right answer. Bots and the analyser draw
    /// an option by its weight.
    pub fn ask(&mut self, question: &str, options: &[(&str, f64)]) -> usize {
        self.put_weighted(QuestionKind::Ask, question, options)
    }

    /// Shows the next of `cards` with the question that follows, round and round. The game keeps
    /// its place under the name `deck`, outside any memory, since cards change no rule.
    pub fn draw_card(&mut self, deck: impl fmt::Display, cards: &[Card]) {
        if self.journal.telling != Telling::Notes || cards.is_empty() {
            return;
        }
        let (deck, entries) = (deck.to_string(), self.journal.write());
        let in_this_roll = entries.drawn.iter().filter(|&drawn| *drawn == deck).count();
        let earlier = self.scene.decks.shown(&deck);
        entries.card = Some(cards[(earlier + in_this_roll) % cards.len()].clone());
        entries.drawn.push(deck);
    }

    fn put_weighted(&mut self, kind: QuestionKind, text: &str, options: &[(&str, f64)]) -> usize {
        let option = &|index: usize| options[index];
        self.put_question(&Asked { kind, text, options: options.len(), option })
    }

    fn put_question(&mut self, asked: &Asked<'_>) -> usize {
        self.journal.questions = self.journal.questions.wrapping_add(1);
        if !self.journal.has_failed() {
            match self.take_answer(asked) {
                Ok(option) => return option,
                Err(fault) => self.journal.fail(fault),
            }
        }
        // The roll has stopped, so any option will do. It varies from call to call, or a rule that
        // asks until it likes the answer would hang.
        let scrambled = self.journal.questions.wrapping_mul(0x9E37_79B9);
        ((scrambled ^ scrambled >> 16).wrapping_mul(0x85EB_CA6B) >> 16) as usize
            % asked.options.max(1)
    }

    fn take_answer(&mut self, asked: &Asked<'_>) -> Result<usize, StepError> {
        let bad_question = |fault| StepError::BadQuestion { policy: String::new(), fault };
        check_options(asked).map_err(bad_question)?;
        if self.journal.questions > MAX_QUESTIONS {
            return Err(bad_question(format!("a roll may put at most {MAX_QUESTIONS}")));
        }
        let card = self.journal.entries.as_mut().and_then(|entries| entries.card.take());
        if asked.options == 1 {
            return Ok(0);
        }
        match self.inputs.answer(asked) {
            Some(option) if option < asked.options => {
                self.journal.note(None, || Deed::Answer {
                    asked: asked.kind,
                    question: asked.text.to_owned(),
                    option,
                    label: asked.label(option).to_owned(),
                    card,
                });
                Ok(option)
            }
            Some(option) => {
                Err(StepError::NoSuchOption { option, question: self.question(asked, card).into() })
            }
            None => Err(StepError::Needs(Need::Answer(self.question(asked, card)).into())),
        }
    }

    /// Its rule and notes are filled in when the rule is credited.
    fn question(&self, asked: &Asked<'_>, card: Option<Card>) -> Question {
        Question {
            rule: String::new(),
            kind: asked.kind,
            text: asked.text.to_owned(),
            options: (0..asked.options).map(|option| asked.label(option).to_owned()).collect(),
            weights: asked.weights().collect(),
            card,
            cell: self.cell(),
            roll: self.progress.is_thrown.then_some(self.progress.roll),
            notes: Vec::new(),
        }
    }
}

/// Chance is thrown as a die with a face for each option, so the options must fit one.
fn check_options(asked: &Asked<'_>) -> Result<(), String> {
    let most = DiceSpec::MAX_SIDES as usize;
    if !(1..=most).contains(&asked.options) {
        return Err(format!("it has {} options, and may have 1 to {most}", asked.options));
    }
    if let Some(weight) = asked.weights().find(|&weight| weight <= 0.0) {
        return Err(format!("the weight {weight} is not above 0"));
    }
    check_weights(|| asked.weights()).map_err(|error: DiceError| error.to_string())
}

/// How many cards have been shown from each deck.
#[derive(Clone, Default)]
pub(crate) struct Decks(Option<Arc<BTreeMap<String, usize>>>);

impl Decks {
    fn shown(&self, deck: &str) -> usize {
        self.0.as_ref().and_then(|decks| decks.get(deck)).copied().unwrap_or(0)
    }

    pub(crate) fn turn_over(&mut self, decks: Vec<String>) {
        for deck in decks {
            *Arc::make_mut(self.0.get_or_insert_default()).entry(deck).or_default() += 1;
        }
    }
}
