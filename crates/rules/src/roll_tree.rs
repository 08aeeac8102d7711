//! Every way that one roll can go: each throw, and each answer to each question.

use ladders_dice::internal::{Detail, Outcomes};
use ladders_dice::{DiceError, DiceSpec, Roll};
use thiserror::Error;

use crate::internal::Explore;
use crate::question::share;
use crate::step::{Asked, Inputs, Sighting, Telling};
use crate::{QuestionKind, Rules, State, StepError, Transition, Variant};

/// Walks the tree of a roll, depth first, with one step for each leaf.
///
/// Call [`restart`](Self::restart), then [`play`](Self::play) on a fresh copy of the state and
/// [`advance`](Self::advance) by turns, until that returns false.
#[derive(Clone, Debug)]
pub struct RollTree {
    detail: Detail,
    /// The outcomes of each kind of dice met so far, the variant's first.
    dice: Vec<(DiceSpec, Vec<(Roll, f64)>)>,
    path: Vec<Fork>,
    /// How much of the path the present step has followed.
    depth: usize,
    first_new: usize,
    failure: Option<DiceError>,
}

/// A point where a roll branches, and the branch that the present path takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    /// What decides.
    pub by: Decider,
    /// The number of outcomes or options.
    pub branches: usize,
    /// The index of the one that is taken.
    pub taken: usize,
    /// Whether this is a choice that the caller has made, so that no other branch is taken.
    pub is_settled: bool,
    /// Its chance; for a choice, that under random play.
    pub chance: f64,
    /// An option's weight as its rule gave it; for a throw, the chance again.
    pub weight: f64,
}

/// What decides a [`Fork`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    /// A throw of the dice with this number in [`RollTree::dice`]. The variant's are 0.
    Dice(usize),
    /// An answer.
    Question(QuestionKind),
}

/// Why a leaf could not be played.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum TreeError {
    /// A rule set dice with too many outcomes.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// A policy asked for the impossible.
    #[error(transparent)]
    Step(#[from] StepError),
}

impl RollTree {
    /// A tree with one branch for each way of falling that the rules can tell apart.
    ///
    /// # Errors
    ///
    /// If the dice can fall in more than 100,000 ways.
    pub fn new<R: Rules>(variant: &Variant<R>) -> Result<Self, DiceError> {
        Self::with_detail(variant.dice(), variant.detail())
    }

    /// A tree for a variant with `dice`, which tells rolls apart in this `detail`.
    ///
    /// # Errors
    ///
    /// If the dice can fall in more than 100,000 ways.
    pub fn with_detail(dice: &DiceSpec, detail: Detail) -> Result<Self, DiceError> {
        let dice = vec![(dice.clone(), dice.chances(detail)?)];
        Ok(Self { detail, dice, path: Vec::new(), depth: 0, first_new: 0, failure: None })
    }

    /// Goes to the first leaf, for another state.
    #[inline]
    pub fn restart(&mut self) {
        self.path.clear();
        self.first_new = 0;
    }

    /// Plays the present leaf, without notes.
    ///
    /// # Errors
    ///
    /// If a policy fails, or sets dice with too many outcomes.
    #[inline(always)]
    pub fn play<R: Rules>(
        &mut self,
        variant: &Variant<R>,
        state: &mut State<R>,
    ) -> Result<Transition, TreeError> {
        self.play_watched(variant, state, Telling::Nothing, |_, _, _| None, |_| {})
    }

    /// Plays the present leaf, and tells `see` what it meets.
    ///
    /// `choose` is called once for each choice in the tree, with the throw so far and the forks
    /// before it. If it names an option, the other branches are left out.
    ///
    /// # Errors
    ///
    /// As [`play`](Self::play).
    #[inline(always)]
    pub fn play_watched<R: Rules>(
        &mut self,
        variant: &Variant<R>,
        state: &mut State<R>,
        telling: Telling,
        choose: impl FnMut(&Asked<'_>, Option<Roll>, &[Fork]) -> Option<usize>,
        see: impl FnMut(Sighting<'_>),
    ) -> Result<Transition, TreeError> {
        self.depth = 0;
        let played = variant.play(state, Follower { tree: self, roll: None, choose, see }, telling);
        played.map_err(|error| self.failure.take().map_or(error.into(), TreeError::Dice))
    }

    /// Goes to the next leaf, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let is_done = |fork: &Fork| fork.is_settled || fork.taken + 1 >= fork.branches;
        while self.path.last().is_some_and(is_done) {
            self.path.pop();
        }
        self.first_new = self.path.len();
        self.path.last_mut().map(|fork| fork.taken += 1).is_some()
    }

    /// The forks on the way to the leaf that was just played.
    #[inline]
    pub fn path(&self) -> &[Fork] {
        &self.path
    }

    /// The index in the path of the first fork that no earlier leaf has passed. The fork before
    /// that one, if any, has just moved on to its next branch.
    #[inline]
    pub fn first_new(&self) -> usize {
        self.first_new
    }

    /// The answers on the way to the leaf, for [`Variant::step_with`].
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        let questions = self.path.iter().filter(|fork| matches!(fork.by, Decider::Question(_)));
        questions.map(|fork| fork.taken)
    }

    /// Each kind of dice met so far, with its outcomes in the order of their branches.
    pub fn dice(&self) -> &[(DiceSpec, Vec<(Roll, f64)>)] {
        &self.dice
    }

    fn number_of(&mut self, dice: &DiceSpec) -> Result<usize, DiceError> {
        if let Some(known) = self.dice.iter().position(|(known, _)| known == dice) {
            return Ok(known);
        }
        self.dice.push((dice.clone(), dice.chances(self.detail)?));
        Ok(self.dice.len() - 1)
    }

    /// The next fork of the path, which is new if the path has ended.
    #[inline(always)]
    fn follow(&mut self, by: Decider, branches: usize) -> &mut Fork {
        if self.depth == self.path.len() {
            self.path.push(Fork {
                by,
                branches,
                taken: 0,
                is_settled: false,
                chance: 0.0,
                weight: 0.0,
            });
        }
        self.depth += 1;
        &mut self.path[self.depth - 1]
    }
}

struct Follower<'a, C, S> {
    tree: &'a mut RollTree,
    roll: Option<Roll>,
    choose: C,
    see: S,
}

impl<C, S> Inputs for Follower<'_, C, S>
where
    C: FnMut(&Asked<'_>, Option<Roll>, &[Fork]) -> Option<usize>,
    S: FnMut(Sighting<'_>),
{
    #[inline(always)]
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        let tree = &mut *self.tree;
        let number = other_dice.map_or(Ok(0), |dice| tree.number_of(dice));
        let number = number.map_err(|error| tree.failure = Some(error)).ok()?;
        let taken = tree.follow(Decider::Dice(number), tree.dice[number].1.len()).taken;
        let &(roll, chance) = tree.dice[number].1.get(taken)?;
        let fork = &mut tree.path[tree.depth - 1];
        (fork.chance, fork.weight) = (chance, chance);
        self.roll = Some(roll);
        self.roll
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        let (by, tree) = (Decider::Question(asked.kind), &mut *self.tree);
        if asked.kind == QuestionKind::Choose
            && tree.depth == tree.path.len()
            && let Some(taken) = (self.choose)(asked, self.roll, &tree.path)
        {
            let (branches, is_settled) = (asked.options, true);
            tree.path.push(Fork { by, branches, taken, is_settled, chance: 1.0, weight: 1.0 });
        }
        let fork = tree.follow(by, asked.options);
        if fork.is_settled {
            return Some(fork.taken);
        }
        let weight = asked.weights().nth(fork.taken)?;
        (fork.chance, fork.weight) = (share(weight, asked.weights()), weight);
        Some(fork.taken)
    }

    #[inline(always)]
    fn see(&mut self, sighting: Sighting<'_>) {
        (self.see)(sighting);
    }
}
