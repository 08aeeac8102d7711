//! Gives the step function its throws and answers.

use ladders_dice::{Dice, DiceSpec, RandomDice, Roll, SeededRng};
use ladders_rules::internal::{Asked, Explore, Inputs, Telling};
use ladders_rules::{QuestionKind, Rules, State, StepError, Transition};
use rand_core::Rng;

use super::chooser::Chooser;
use crate::chain::Node;
use crate::strategy::{Guide, Point};

pub(super) struct Dealer<'a, R: Rules> {
    chooser: &'a Chooser<'a, R>,
    dice: RandomDice,
    /// For the answers that are left to chance.
    rng: SeededRng,
    has_chosen: bool,
    /// The pawn whose roll is being played, as it was before, and the roll's inputs so far.
    mover: Node<R>,
    thrown: Option<Roll>,
    answers: Vec<usize>,
    /// Where the guide is shown that pawn.
    shown: State<R>,
}

impl<'a, R: Rules> Dealer<'a, R> {
    pub(super) fn new(chooser: &'a Chooser<'a, R>, seed: u64) -> Self {
        Self {
            chooser,
            dice: RandomDice::seeded(chooser.variant.dice().clone(), seed),
            rng: SeededRng::new(!seed),
            has_chosen: false,
            mover: Node::of(chooser.first, 0),
            thrown: None,
            answers: Vec::new(),
            shown: chooser.first.clone(),
        }
    }

    /// Plays one whole roll.
    #[inline(always)]
    pub(super) fn step(&mut self, state: &mut State<R>) -> Result<Transition, StepError> {
        self.mover = Node::of(state, state.current_seat().ok_or(StepError::GameOver)?);
        self.thrown = None;
        self.answers.clear();
        self.chooser.variant.step_from(state, self, Telling::Nothing)
    }

    /// The guide, if this dealer has used it. What other threads have met must change no result.
    pub(super) fn guide(&self) -> Option<&'a Guide<R>> {
        self.has_chosen.then(|| self.chooser.guide())
    }

    fn choose(&mut self, asked: &Asked<'_>) -> Option<usize> {
        self.has_chosen = true;
        self.mover.load(&mut self.shown);
        let detail = || self.chooser.variant.detail();
        let point = || Point::new(detail(), asked, self.thrown, self.answers.clone());
        self.chooser.guide().pick(&self.shown, point)
    }
}

impl<R: Rules> Inputs for Dealer<'_, R> {
    #[inline(always)]
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        let roll = match other_dice {
            Some(dice) => self.dice.roll_other(dice),
            None => self.dice.roll(),
        };
        self.thrown = roll.ok();
        self.thrown
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        let chosen = (asked.kind == QuestionKind::Choose).then(|| self.choose(asked)).flatten();
        let option = chosen.unwrap_or_else(|| asked.draw(self.rng.next_u64()));
        self.answers.push(option);
        Some(option)
    }
}
