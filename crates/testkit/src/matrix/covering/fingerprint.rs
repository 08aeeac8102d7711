//! A hash of rolls that is the same on every platform and in every release.
//!
//! It takes what rolls do, and which state follows, by that state's number in the walk. It never
//! takes a memory itself, so a policy may change how it stores one.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use ladders_dice::{Dice, DiceSpec, RandomDice, Roll};
use ladders_rules::internal::{Asked, Explore, Inputs, RollTree, Telling};
use ladders_rules::{Deed, Note, Rules, State, Transition, Variant};

use crate::matrix::Outcome;

const ROLLS_IN_A_GAME: usize = 400;

#[derive(Default)]
pub(super) struct Fingerprint(FnvHasher);

impl Fingerprint {
    pub(super) fn add_leaf<R: Rules>(
        &mut self,
        tree: &RollTree,
        step: &Transition,
        after: &State<R>,
        next: Option<u32>,
    ) {
        for fork in tree.path() {
            // Rounded, since a chance may differ in its last bits with the order of a sum.
            self.add([fork.branches as u32, fork.taken as u32, (fork.chance * 1e8).round() as u32]);
        }
        self.add_roll(step, after);
        self.add([next.unwrap_or(u32::MAX)]);
    }

    /// Adds a seeded game, in which each answer is as likely as any other.
    pub(super) fn add_game<R: Rules>(
        &mut self,
        variant: &Variant<R>,
        players: usize,
        seed: u64,
    ) -> Outcome {
        let mut state = variant.start(players)?;
        let mut inputs = AtRandom(RandomDice::seeded(variant.dice().clone(), seed));
        for _ in 0..ROLLS_IN_A_GAME {
            if state.current_seat().is_some() {
                let step = variant.step_from(&mut state, &mut inputs, Telling::Notes)?;
                self.add_roll(&step, &state);
            }
        }
        Ok(())
    }

    fn add_roll<R: Rules>(&mut self, step: &Transition, after: &State<R>) {
        let or_none = |number: Option<u32>| number.unwrap_or(u32::MAX);
        self.add([
            step.seat() as u32,
            or_none(step.landed()),
            or_none(after.current_seat().map(|seat| seat as u32)),
        ]);
        self.add([step.bounced(), step.rolls_again(), step.loses_turn()].map(u32::from));
        self.add(after.positions().iter().copied());
        self.add(step.passed_over().iter().map(|&seat| seat as u32));
        self.add_bytes(step.roll().faces());
        self.add_bytes(after.owed_turns());
        self.add_bytes(step.reason().to_string().as_bytes());
        step.notes().iter().for_each(|note| self.add_note(note));
    }

    /// By its fields and not its display, whose words may change.
    fn add_note(&mut self, note: &Note<usize>) {
        self.add_bytes(note.rule().as_bytes());
        let (numbers, texts) = match note.deed() {
            Deed::Say { text } => (vec![0], vec![text.clone()]),
            Deed::Answer { asked, question, label, card, .. } => {
                let sides = card.iter().flat_map(|card| [card.question(), card.answer()]);
                let texts = [question.as_str(), label].into_iter().chain(sides);
                (vec![1, *asked as u32], texts.map(str::to_owned).collect())
            }
            Deed::Count { counter, value } => (vec![2, *value], vec![counter.clone()]),
            Deed::Dice { dice } => (vec![3], vec![dice.to_string()]),
            Deed::Steps { steps } => (vec![4, steps.cast_unsigned()], vec![]),
            Deed::Stay => (vec![5], vec![]),
            Deed::IgnoreJump => (vec![6], vec![]),
            Deed::Hop { from, to, by } => (vec![7, *from, *to, *by as u32], vec![]),
            Deed::Again { again } => (vec![8, u32::from(*again)], vec![]),
            Deed::Skip { turns } => (vec![9, u32::from(*turns)], vec![]),
            _ => (vec![10], vec![note.to_string()]),
        };
        self.add(numbers.into_iter().chain(note.rival().map(|&seat| seat as u32)));
        texts.iter().for_each(|text| self.add_bytes(text.as_bytes()));
    }

    /// Each list ends with its length, so that no two run together.
    fn add(&mut self, numbers: impl IntoIterator<Item = u32>) {
        let mut count = 0u32;
        for number in numbers {
            self.0.write(&number.to_le_bytes());
            count += 1;
        }
        self.0.write(&count.to_le_bytes());
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
        self.0.write(&(bytes.len() as u32).to_le_bytes());
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0.finish())
    }
}

struct AtRandom(RandomDice);

impl Inputs for AtRandom {
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        match other_dice {
            Some(dice) => self.0.roll_other(dice).ok(),
            None => self.0.roll().ok(),
        }
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        let die = DiceSpec::standard(1, asked.options as u32).ok()?;
        Some(self.roll(Some(&die))?.total() as usize - 1)
    }
}
