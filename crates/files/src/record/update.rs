//! Bringing a record up to date with its game.

use ladders_dice::{DiceSpec, Roll};
use ladders_engine::internal::split_inputs;
use ladders_engine::{Game, Input, TurnResult};
use ladders_rules::{Deed, Rules};

use super::line::{Entry, Open, Retract, Undo};
use super::{Record, RecordError};

impl Record {
    /// Adds the undos, rolls and inputs of an open roll that lead from the end of the record to
    /// `game`.
    ///
    /// # Errors
    ///
    /// If `game` has another board, dice, rules or players, or a roll that would not replay.
    pub fn update<R: Rules, D>(&mut self, game: &Game<R, D>) -> Result<(), RecordError> {
        self.extend(self.entries_up_to(game)?);
        Ok(())
    }

    pub(super) fn entries_up_to<R: Rules, D>(
        &self,
        game: &Game<R, D>,
    ) -> Result<Vec<Entry>, RecordError> {
        if !self.header.describes(game) {
            return Err(RecordError::OtherGame);
        }
        let (standing, open) = self.what_stands();
        let kept = standing.iter().zip(game.history()).take_while(|&(&a, b)| a == b).count();
        let (undone, new) = (&standing[kept..], &game.history()[kept..]);
        new.iter().try_for_each(|turn| check_throw(game.variant().dice(), turn))?;
        let number = game.history().len() as u64 + 1;
        if let Some(question) = game.question()
            && let Some(roll) = question.roll()
        {
            let deeds = question.notes().iter().map(|note| note.deed());
            check_roll(dice_of(game.variant().dice(), deeds), number, roll)?;
        }

        let undos = undone.iter().rev().map(|turn| Entry::Undo(Undo { undo: turn.number() }));
        let mut entries = Vec::from_iter(undos);
        let goes_on = match new.first() {
            _ if !undone.is_empty() => false,
            Some(turn) => began_with(turn, &open),
            None => game.open_inputs().starts_with(&open),
        };
        if !goes_on && undone.is_empty() {
            entries.push(Entry::Retract(Retract { retract: kept as u64 + 1 }));
        }
        entries.extend(new.iter().cloned().map(Entry::Roll));
        let recorded = if goes_on && new.is_empty() { open.len() } else { 0 };
        let inputs = game.open_inputs()[recorded..].iter();
        entries.extend(inputs.map(|&input| Entry::Open(Open::new(number, input))));
        Ok(entries)
    }

    pub(super) fn extend(&mut self, entries: Vec<Entry>) {
        let last_line = self.entries.last().map_or(1, |&(line, _)| line);
        self.entries.extend((last_line + 1..).zip(entries));
    }

    /// The rolls that stand, and the inputs of the open one.
    fn what_stands(&self) -> (Vec<&TurnResult>, Vec<Input>) {
        let (mut standing, mut open) = (Vec::new(), Vec::new());
        for (_, entry) in &self.entries {
            match entry {
                Entry::Open(line) => {
                    open.push(line.number_and_input().1);
                    continue;
                }
                Entry::Roll(turn) => standing.push(turn),
                Entry::Undo(_) => drop(standing.pop()),
                Entry::Retract(_) => {}
            }
            open.clear();
        }
        (standing, open)
    }
}

fn began_with(turn: &TurnResult, inputs: &[Input]) -> bool {
    let (roll, answers) = split_inputs(inputs);
    roll.is_none_or(|roll| roll == turn.roll()) && turn.answers().take(answers.len()).eq(answers)
}

fn check_throw(own: &DiceSpec, turn: &TurnResult) -> Result<(), RecordError> {
    let dice = dice_of(own, turn.notes().iter().map(|note| note.deed()));
    check_roll(dice, turn.number(), turn.roll())
}

fn check_roll(dice: &DiceSpec, number: u64, roll: Roll) -> Result<(), RecordError> {
    match dice.can_show(roll) {
        true => Ok(()),
        false => Err(RecordError::ImpossibleRoll { number, roll, dice: dice.clone() }),
    }
}

/// The dice that the last of `deeds` to do so has set, or else the game's `own`.
fn dice_of<'a>(own: &'a DiceSpec, deeds: impl Iterator<Item = &'a Deed>) -> &'a DiceSpec {
    deeds.fold(own, |set, deed| if let Deed::Dice { dice } = deed { dice } else { set })
}
