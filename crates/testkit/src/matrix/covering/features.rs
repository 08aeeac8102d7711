//! What makes a roll worth a scene.

use std::collections::HashMap;
use std::fmt;

use ladders_board::Board;
use ladders_rules::internal::{Cause, Printable, StateParts};
use ladders_rules::{AnyMemory, Deed, Note, Reason, State, Transition};

use crate::matrix::setup::AnyRules;

/// A memory with more values than this, such as a cell, would fill the snapshot with scenes. Its
/// other changes are left to the fingerprint.
const VALUES_SHOWN: usize = 6;

/// One roll, with all that is known of it.
pub(super) struct Played<'a> {
    pub(super) board: &'a Board,
    pub(super) before: &'a State<AnyRules>,
    pub(super) step: &'a Transition,
    pub(super) after: &'a State<AnyRules>,
    pub(super) causes: &'a [Cause],
}

/// Something that a roll can show. It displays as a part of its scene's title.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    Plain(&'static str),
    /// What the rule of this name did.
    Deed(String, String),
    /// A memory went from one value to another. Values are numbered as they are met, from 0.
    Memory(Keeper, usize, usize),
}

/// Who keeps a memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Keeper {
    Doubles,
    HouseRule,
    TableRule,
    Table,
}

impl Played<'_> {
    /// Each memory that the roll changed, before and after.
    pub(super) fn changed_memories(
        &self,
    ) -> impl Iterator<Item = (Keeper, &AnyMemory, &AnyMemory)> {
        let (seat, before, after) = (self.step.seat(), self.before, self.after);
        // A streak that is dropped at the end of the turn is no doing of its policy.
        let streak = if self.step.rolls_again() { after.streak() } else { before.streak() };
        let all = [
            (Keeper::Doubles, before.streak(), streak),
            (Keeper::HouseRule, &before.memories()[seat], &after.memories()[seat]),
            (Keeper::TableRule, &before.table_memories()[seat], &after.table_memories()[seat]),
            (Keeper::Table, before.shared_memory(), after.shared_memory()),
        ];
        all.into_iter().filter(|(_, before, after)| before != after)
    }
}

pub(super) struct Features {
    /// The built-in streak shows in its extra and void rolls, so only a user's is followed.
    follows_the_streak: bool,
    values: HashMap<Keeper, Vec<AnyMemory>>,
}

impl Features {
    pub(super) fn new(follows_the_streak: bool) -> Self {
        Self { follows_the_streak, values: HashMap::new() }
    }

    pub(super) fn of(&mut self, played: &Played<'_>) -> Vec<Feature> {
        let mut features = Vec::from_iter(effects(played).map(Feature::Plain));
        features.extend(played.step.notes().iter().filter_map(deed));
        for (keeper, before, after) in played.changed_memories() {
            if (keeper != Keeper::Doubles || self.follows_the_streak)
                && let (Some(from), Some(to)) =
                    (self.number(keeper, before), self.number(keeper, after))
            {
                features.push(Feature::Memory(keeper, from, to));
            }
        }
        features
    }

    fn number(&mut self, keeper: Keeper, memory: &AnyMemory) -> Option<usize> {
        let values = self.values.entry(keeper).or_insert_with(|| vec![AnyMemory::default()]);
        if values.len() < VALUES_SHOWN && !values.contains(memory) {
            values.push(memory.clone());
        }
        values.iter().position(|value| value == memory)
    }
}

fn effects(played: &Played<'_>) -> impl Iterator<Item = &'static str> {
    let Played { board, before, step, after, causes } = *played;
    let (reason, by) = (step.reason(), |cause| causes.contains(&cause));
    let is_held = |cause| reason == Reason::NoMove && by(cause);
    let stops_where_it_landed = step.landed() == Some(step.to());
    let on_that_cell = before.positions().iter().enumerate();
    let on_that_cell =
        on_that_cell.filter(|&(seat, &cell)| seat != step.seat() && cell == step.to());
    let is_on_the_way =
        step.landed().is_some() && ![board.start(), board.goal()].contains(&step.to());
    let met = if is_on_the_way { on_that_cell.count() } else { 0 };
    let is_beyond = step.notes().is_empty() && step.from() + step.roll().total() > board.size();
    let passes = step.from() < board.goal() && step.landed() > Some(board.goal());
    let [past, past_and_on, held] = match board.has_early_goal() {
        false => ["past the goal", "past the goal and onto a jump", "held short of the goal"],
        true => [
            "past the last cell",
            "past the last cell and onto a jump",
            "held short of the last cell",
        ],
    };
    let effects = [
        (reason == Reason::Ladder, "a ladder"),
        (reason == Reason::Snake && !step.bounced(), "a snake"),
        (reason == Reason::Win && !is_beyond, "a win"),
        (reason == Reason::Win && is_beyond, "a win with too many"),
        (reason == Reason::Win && before.positions().contains(&board.goal()), "a later finisher"),
        (passes && !step.bounced(), "on past the goal"),
        (step.bounced() && reason == Reason::Moved, past),
        (
            step.bounced() && step.landed() != Some(board.goal()) && reason != Reason::Moved,
            past_and_on,
        ),
        (is_held(Cause::Overshoot), held),
        (is_held(Cause::Entry), "held on the start"),
        (is_held(Cause::HouseRuleHeld), "held by the house rule"),
        (reason == Reason::Forfeit && step.to() == step.from(), "a void roll"),
        (reason == Reason::Forfeit && step.to() != step.from(), "a void roll that moves the pawn"),
        (by(Cause::Doubles) && step.rolls_again(), "an extra roll"),
        (by(Cause::Doubles) && step.loses_turn(), "an extra roll that is lost"),
        (by(Cause::Cell) && step.rolls_again(), "an again cell"),
        (by(Cause::Cell) && step.loses_turn(), "a skip cell"),
        (by(Cause::HouseRuleMoved) && stops_where_it_landed, "a jump ignored"),
        (by(Cause::HouseRuleMoved) && !stops_where_it_landed, "moved by the house rule"),
        (by(Cause::HouseRuleEffect) && step.rolls_again(), "a roll from the house rule"),
        (by(Cause::HouseRuleEffect) && step.loses_turn(), "a turn lost to the house rule"),
        (by(Cause::InteractionEffect), "the interaction changes the turn"),
        (met == 1, "onto a rival"),
        (met > 1, "onto two rivals"),
        (step.displaced().len() == 1, "a rival moved"),
        (step.displaced().len() > 1, "two rivals moved"),
        (step.passed_over().iter().any(|&seat| seat != step.seat()), "a rival passed over"),
        (after.owed_turns().iter().filter(|&&turns| turns > 0).count() > 1, "two owe turns"),
    ];
    effects.into_iter().filter_map(|(applies, title)| applies.then_some(title))
}

/// Cells and steps are left out, or each would get a scene of its own.
fn deed(note: &Note<usize>) -> Option<Feature> {
    let what = match *note.deed() {
        _ if note.deed().is_jump() => return None,
        Deed::Count { value, .. } if value as usize >= VALUES_SHOWN => return None,
        Deed::Hop { .. } if note.rival().is_some() => "moves a rival".to_owned(),
        Deed::Skip { .. } if note.rival().is_some() => "costs a rival turns".to_owned(),
        Deed::Hop { from, to, .. } if to < from => "moves back".to_owned(),
        Deed::Hop { .. } => "moves on".to_owned(),
        Deed::Steps { .. } => "sets the steps".to_owned(),
        Deed::Say { .. } => "speaks".to_owned(),
        _ => note.to_string(),
    };
    Some(Feature::Deed(note.rule().to_owned(), what))
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(title) => f.write_str(title),
            Self::Deed(rule, what) => write!(f, "{}: {what}", Printable(rule)),
            Self::Memory(keeper, from, to) => {
                let memory = match keeper {
                    Keeper::Doubles => "streak",
                    Keeper::HouseRule => "memory",
                    Keeper::TableRule => "table rule's memory",
                    Keeper::Table => "shared memory",
                };
                write!(f, "{memory} #{from} -> #{to}")
            }
        }
    }
}
