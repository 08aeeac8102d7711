//! The laws that one game can break.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use ladders_dice::Roll;
use ladders_engine::{Game, GameError};
use ladders_rules::{Rules, State, Variant};

use super::{Law, Violation};
use crate::table::names;

/// Plays `script`, as far as the game goes, and checks `law` on the way.
pub(super) fn check<R: Rules>(
    law: Law,
    variant: &Variant<R>,
    players: usize,
    script: &[Roll],
) -> Result<(), Violation> {
    let mut trial = Trial { game: new_game(variant, players), script, dealt: 0 };
    let verdict = match law {
        Law::NoPanic => trial.no_panic(),
        Law::InRange => trial.in_range(),
        Law::Pure => trial.pure(),
        Law::RefusalChangesNothing => trial.refusal_changes_nothing(),
        Law::EndIsFinal => trial.end_is_final(),
        Law::Replay => trial.replay(),
        Law::Undo => trial.undo(),
        Law::BoundedMemory => unreachable!("no single game shows it"),
    };
    let script = || script[..trial.dealt].iter().copied().collect();
    verdict.map_err(|detail| Violation { law, players, script: script(), detail })
}

fn new_game<R: Rules>(variant: &Variant<R>, players: usize) -> Game<R> {
    Game::new(variant.clone(), names(players)).expect("a few stock names make a valid table")
}

/// A copy could share memory with the state that it came from, and change with it. A hash cannot.
fn fingerprint<R: Rules>(state: &State<R>) -> u64 {
    let mut hasher = DefaultHasher::new();
    state.hash(&mut hasher);
    hasher.finish()
}

/// What went wrong, if anything did.
type Verdict = Result<(), String>;

fn ensure(holds: bool, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

struct Trial<'a, R: Rules> {
    game: Game<R>,
    script: &'a [Roll],
    dealt: usize,
}

impl<R: Rules> Trial<'_, R> {
    /// The next roll, until the script or the game ends.
    fn deal(&mut self) -> Option<Roll> {
        let &roll = self.script.get(self.dealt).filter(|_| !self.game.is_over())?;
        self.dealt += 1;
        Some(roll)
    }

    /// Whether the next roll was played. A policy's failure ends the game for all laws but one.
    fn advance(&mut self) -> bool {
        self.deal().is_some_and(|roll| self.game.roll(roll).is_ok())
    }

    fn observed(&self) -> (u64, u64, usize) {
        (fingerprint(self.game.state()), self.game.version(), self.game.history().len())
    }

    fn no_panic(&mut self) -> Verdict {
        catch_unwind(AssertUnwindSafe(|| while self.advance() {})).map_err(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied());
            format!("the last roll panics: {}", message.unwrap_or("no message"))
        })
    }

    /// The step function refuses to put a pawn out of range, so its refusal is the evidence.
    fn in_range(&mut self) -> Verdict {
        while let Some(roll) = self.deal() {
            self.game.roll(roll).map_err(|error| format!("on the last roll, {error}"))?;
        }
        Ok(())
    }

    fn pure(&mut self) -> Verdict {
        while let Some(roll) = self.deal() {
            let attempt = || {
                let mut state = self.game.state().clone();
                (self.game.variant().step(&mut state, roll), fingerprint(&state))
            };
            let first = attempt();
            let same = (0..2).all(|_| attempt() == first);
            ensure(same, "the last roll, played again from the same state, gives another result")?;
            if self.game.roll(roll).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn refusal_changes_nothing(&mut self) -> Verdict {
        while let Some(roll) = self.deal() {
            let before = self.observed();
            let rival = self.game.players().find(|&name| Some(name) != self.game.current_player());
            let intruder = rival.unwrap_or("nobody").to_owned();
            let refused =
                self.game.roll_for(&intruder, roll).is_err() && self.game.roll(0).is_err();
            ensure(refused && self.observed() == before, "a roll out of turn changed the game")?;
            if self.game.roll(roll).is_err() {
                return ensure(
                    self.observed() == before,
                    "the last roll failed, yet changed the game",
                );
            }
        }
        Ok(())
    }

    fn end_is_final(&mut self) -> Verdict {
        while self.advance() {}
        if !self.game.is_over() {
            return Ok(());
        }
        let before = self.observed();
        let refused = self.game.roll(self.script[0]) == Err(GameError::GameOver);
        ensure(
            refused && self.observed() == before,
            "the game changed after the last roll ended it",
        )
    }

    fn replay(&mut self) -> Verdict {
        while self.advance() {}
        let played = fingerprint(self.game.state());
        let mut again = new_game(self.game.variant(), self.game.players().len());
        again.replay(self.game.history()).map_err(|error| format!("in the replay, {error}"))?;
        ensure(fingerprint(again.state()) == played, "the replay ends in another state")
    }

    fn undo(&mut self) -> Verdict {
        let mut states = vec![fingerprint(self.game.state())];
        while self.advance() {
            states.push(fingerprint(self.game.state()));
        }
        for (rolls, &state) in states.iter().enumerate().rev().skip(1) {
            let restored = self.game.undo().is_ok() && fingerprint(self.game.state()) == state;
            ensure(
                restored,
                &format!("undoing roll {} gives another state than before it", rolls + 1),
            )?;
        }
        Ok(())
    }
}
