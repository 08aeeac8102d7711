//! From a record back to its game.

use std::collections::BTreeMap;

use ladders_engine::Game;
use ladders_rules::{RuleSet, Rules};

use super::line::{Entry, Header, Undo, custom_policies};
use super::{Record, RecordError};

impl Record {
    /// Plays every line again, and returns the game as it was left, ready to go on. The error
    /// names the first line whose faces do not give its event.
    ///
    /// A game with policies of your own needs [`replay_with`](Self::replay_with).
    pub fn replay(&self) -> Result<Game, RecordError> {
        self.replay_with(self.header.game.variant().rules().clone())
    }

    /// As [`replay`](Self::replay), by the caller's `rules`. A record holds only the names of
    /// policies that are not built in. Those names, and all else, must match.
    pub fn replay_with<R: Rules>(&self, rules: R) -> Result<Game<R>, RecordError> {
        let Header { game: file, players, policies, .. } = &self.header;
        if !self.header.has_rules(&rules) {
            return Err(RecordError::OtherRules {
                recorded: describe(file.variant().rules(), policies),
                given: describe(&rules.built_in(), &custom_policies(&rules)),
            });
        }
        let variant = file.variant().clone().with_rules(rules).expect("equal rules were checked");
        let mut game = Game::new(variant, players).expect("the players were checked");
        for &(line, ref entry) in &self.entries {
            let standing = game.history().len();
            match *entry {
                Entry::Roll(ref turn) => {
                    game.replay([turn]).map_err(|cause| RecordError::Differs { line, cause })?;
                }
                Entry::Undo(Undo { undo: number }) => {
                    if number != standing as u64 || game.undo().is_err() {
                        return Err(RecordError::BadUndo { line, number, standing });
                    }
                }
            }
        }
        Ok(game)
    }
}

fn describe(built_in: &RuleSet, custom: &BTreeMap<String, String>) -> String {
    let custom = custom.iter().map(|(slot, name)| format!("; own {slot} policy {name:?}"));
    format!("{built_in}{}", String::from_iter(custom))
}
