//! From a record back to its game.

use ladders_dice::{Dice, RandomDice};
use ladders_engine::internal::dice_thrown;
use ladders_engine::{Game, ReplayError};
use ladders_rules::Rules;

use super::header::rules_in_words;
use super::line::{Entry, Open, Retract, Undo};
use super::{Record, RecordError};

impl Record {
    /// Plays every line again, and returns the game as it was left, ready to go on.
    ///
    /// # Errors
    ///
    /// Names the first line whose faces do not give its event. A game with policies of your own is
    /// refused, and needs [`replay_with`](Self::replay_with).
    pub fn replay(&self) -> Result<Game, RecordError> {
        self.replay_with(self.header.game.variant().rules().clone())
    }

    /// As [`replay`](Self::replay), by the caller's `rules`. A record holds only the names of
    /// policies that are not built in. Those names, and all else that acts, must match.
    ///
    /// # Errors
    ///
    /// As `replay`, and if the rules do not match.
    pub fn replay_with<R: Rules>(&self, rules: R) -> Result<Game<R>, RecordError> {
        if !self.header.has_rules(&rules) {
            let (recorded, given) = (self.header.rules_in_words(), rules_in_words(&rules));
            return Err(RecordError::OtherRules { recorded, given });
        }
        let variant = self.game_file().variant().clone();
        let variant = variant.with_rules(rules).expect("equal rules were checked");
        let mut game = self.header.set_out(variant).expect("the players were checked");
        self.entries.iter().try_for_each(|(line, entry)| play(&mut game, *line, entry))?;
        Ok(game)
    }

    /// Dice for the resumed game, which carry on the sequence of `seed` after the recorded rolls.
    /// With the seed that the game began with, it goes on as if it had never stopped, unless a
    /// policy of your own has thrown other dice or drawn by chance.
    pub fn seeded_dice(&self, seed: u64) -> RandomDice {
        let variant = self.game_file().variant();
        let mut dice = RandomDice::seeded(variant.dice().clone(), seed);
        let has_written_rules = !variant.rules().written_rules().is_empty();
        let thrown = match has_written_rules.then(|| self.replay()) {
            Some(Ok(game)) => dice_thrown(&game).map(|(it, times)| (it.clone(), times)).collect(),
            _ => vec![(variant.dice().clone(), self.most_rolls_standing())],
        };
        for (kind, times) in thrown {
            for _ in 0..times {
                dice.roll_other(&kind).expect("a seeded generator cannot fail");
            }
        }
        dice
    }

    /// The game itself deals undone rolls again, so they count as thrown.
    fn most_rolls_standing(&self) -> u64 {
        let (mut standing, mut most) = (0_u64, 0);
        for (_, entry) in &self.entries {
            match entry {
                Entry::Roll(_) => standing += 1,
                Entry::Undo(_) => standing = standing.saturating_sub(1),
                Entry::Open(Open::Thrown { .. }) => most = most.max(standing + 1),
                Entry::Open(_) | Entry::Retract(_) => {}
            }
            most = most.max(standing);
        }
        most
    }
}

fn play<R: Rules>(game: &mut Game<R>, line: usize, entry: &Entry) -> Result<(), RecordError> {
    let standing = game.history().len();
    let next = standing as u64 + 1;
    let malformed = |message| Err(RecordError::Malformed { line, message });
    let differs = |cause| RecordError::Differs { line, cause };
    match *entry {
        Entry::Roll(ref turn) => game.replay([turn]).map_err(differs),
        Entry::Undo(Undo { undo: number }) => {
            match number == standing as u64 && game.undo().is_ok() {
                true => Ok(()),
                false => Err(RecordError::BadUndo { line, number, standing }),
            }
        }
        Entry::Open(open) => match open.number_and_input() {
            (number, input) if number == next => match game.give(input) {
                Ok(None) => Ok(()),
                Ok(Some(_)) => malformed(format!("roll {number} is not open after this, but over")),
                Err(cause) => Err(differs(ReplayError::Refused { number, cause })),
            },
            (number, _) => malformed(format!("roll {number} cannot be open, as {next} is next")),
        },
        Entry::Retract(Retract { retract }) => match retract == next && game.retract().is_ok() {
            true => Ok(()),
            false => malformed(format!("roll {retract} cannot be retracted, as it is not open")),
        },
    }
}
