//! Saved games, as JSON Lines: a header, then a line for each roll and each undo.

mod error;
mod file;
mod line;
mod read;
mod replay;

use std::fmt;

use ladders_dice::{Dice, DiceSpec, RandomDice};
use ladders_engine::{Game, TurnResult};
use ladders_rules::Rules;

pub use error::RecordError;
pub use file::RecordFile;
use line::{Entry, Header, Undo, write_line};

use crate::GameFile;

/// A saved game: its board, dice, rules and players, and the faces of every roll. It displays as
/// JSON Lines. To keep a file up to date while a game goes on, use a [`RecordFile`].
///
/// ```
/// # use {ladders_board::Board, ladders_engine::Game, ladders_files::Record};
/// let mut game = Game::new(Board::classic(), ["alice", "bob"])?;
/// game.roll(4)?;
/// let text = Record::of(&game)?.to_string();
///
/// let resumed = Record::read(text.as_bytes())?.replay()?;
/// assert_eq!(resumed.position("alice"), Some(14));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    header: Header,
    /// Each with the number of its line.
    entries: Vec<(usize, Entry)>,
    torn_line: Option<usize>,
}

impl Record {
    /// The record of the rolls that stand in `game`.
    ///
    /// Scripted dice may have dealt a roll that the variant's dice cannot show. Such a game is
    /// refused, since its record would not replay.
    pub fn of<R: Rules, D>(game: &Game<R, D>) -> Result<Self, RecordError> {
        let mut record = Self { header: Header::of(game), entries: Vec::new(), torn_line: None };
        record.update(game)?;
        Ok(record)
    }

    /// Adds the undos and rolls that lead from the end of the record to `game`.
    ///
    /// # Errors
    ///
    /// If `game` has another board, dice, rules or players, or a roll that would not replay.
    pub fn update<R: Rules, D>(&mut self, game: &Game<R, D>) -> Result<(), RecordError> {
        self.extend(self.entries_up_to(game)?);
        Ok(())
    }

    /// Takes the name and the columns of `file`, which a game does not know.
    #[must_use]
    pub fn with_looks_of(mut self, file: &GameFile) -> Self {
        self.header.game = file.clone().with_variant(self.header.game.variant().clone());
        self
    }

    /// The board, dice and built-in rules.
    pub fn game_file(&self) -> &GameFile {
        &self.header.game
    }

    /// The number of the last line, if it was cut short and so left out.
    pub fn torn_line(&self) -> Option<usize> {
        self.torn_line
    }

    /// Dice for the resumed game, which carry on the sequence of `seed` after the recorded rolls.
    /// With the seed that the game began with, it goes on as if it had never stopped.
    pub fn seeded_dice(&self, seed: u64) -> RandomDice {
        // The game itself deals undone rolls again, so they count as thrown.
        let (mut standing, mut thrown) = (0_usize, 0);
        for (_, entry) in &self.entries {
            standing = match entry {
                Entry::Roll(_) => standing + 1,
                Entry::Undo(_) => standing.saturating_sub(1),
            };
            thrown = thrown.max(standing);
        }
        let mut dice = RandomDice::seeded(self.header.game.variant().dice().clone(), seed);
        for _ in 0..thrown {
            dice.roll().expect("a seeded generator cannot fail");
        }
        dice
    }

    fn entries_up_to<R: Rules, D>(&self, game: &Game<R, D>) -> Result<Vec<Entry>, RecordError> {
        if !self.header.describes(game) {
            return Err(RecordError::OtherGame);
        }
        let mut standing = Vec::new();
        for (_, entry) in &self.entries {
            match entry {
                Entry::Roll(turn) => standing.push(turn),
                Entry::Undo(_) => drop(standing.pop()),
            }
        }
        let kept = standing.iter().zip(game.history()).take_while(|&(&a, b)| a == b).count();
        let (undone, new) = (&standing[kept..], &game.history()[kept..]);
        check_rolls(game.variant().dice(), new)?;
        let undos = undone.iter().rev().map(|turn| Entry::Undo(Undo { undo: turn.number() }));
        Ok(undos.chain(new.iter().cloned().map(Entry::Roll)).collect())
    }

    fn extend(&mut self, entries: Vec<Entry>) {
        let last_line = self.entries.last().map_or(1, |&(line, _)| line);
        self.entries.extend((last_line + 1..).zip(entries));
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_line(&self.header))?;
        self.entries.iter().try_for_each(|(_, entry)| f.write_str(&write_line(entry)))
    }
}

fn check_rolls(dice: &DiceSpec, turns: &[TurnResult]) -> Result<(), RecordError> {
    match turns.iter().find(|turn| !dice.can_show(turn.roll())) {
        Some(turn) => Err(RecordError::ImpossibleRoll {
            number: turn.number(),
            roll: turn.roll(),
            dice: dice.clone(),
        }),
        None => Ok(()),
    }
}
