//! The laws that one game can break.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fnv::FnvHasher;
use ladders_dice::{Dice, RandomDice, Roll, StandardDice};
use ladders_engine::internal::split_inputs;
use ladders_engine::{Game, GameError, Input};
use ladders_rules::{Need, Rules, State, Variant};

use super::{Law, Violation};
use crate::table::{names, scripted_answer};

/// One input of a seeded game. It fits whatever the game needs at that point, so a script can
/// lose some of its cues and still be played.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    /// For the variant's own dice.
    roll: Roll,
    /// For other dice, and for a question.
    word: u64,
}

impl Cue {
    pub(super) fn all(rolls: Vec<Roll>, seed: u64) -> Vec<Self> {
        let word = |index: usize| {
            let mut hasher = FnvHasher::with_key(seed);
            hasher.write(&(index as u64).to_be_bytes());
            hasher.finish()
        };
        rolls
            .into_iter()
            .enumerate()
            .map(|(index, roll)| Self { roll, word: word(index) })
            .collect()
    }
}

/// Plays `cues`, as far as the game goes, and checks `law` on the way. Returns a hash of how the
/// game went, or the violation with the number of cues that led to it.
pub(super) fn check<R: Rules>(
    law: Law,
    variant: &Variant<R>,
    players: usize,
    cues: &[Cue],
) -> Result<u64, (Violation, usize)> {
    let mut trial = Trial { game: new_game(variant, players), cues, dealt: Vec::new() };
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
    verdict
        .map(|()| trial.course())
        .map_err(|detail| (trial.violation(law, detail), trial.dealt.len()))
}

/// Checks that `cues` still give the game that [`check`] hashed.
pub(super) fn repeats<R: Rules>(
    variant: &Variant<R>,
    players: usize,
    cues: &[Cue],
    course: u64,
) -> Result<(), Violation> {
    let mut trial = Trial { game: new_game(variant, players), cues, dealt: Vec::new() };
    while trial.advance() {}
    ensure(trial.course() == course, "this game went another way when it was played again later")
        .map_err(|detail| trial.violation(Law::Pure, detail))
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
    cues: &'a [Cue],
    dealt: Vec<Input>,
}

impl<R: Rules> Trial<'_, R> {
    /// The next input, until the cues or the game end.
    fn deal(&mut self) -> Option<Input> {
        let &cue = self.cues.get(self.dealt.len()).filter(|_| !self.game.is_over())?;
        // It is on the list before the rules are asked, so that a panic there has a script too.
        self.dealt.push(Input::Roll(cue.roll));
        let input = self.dealt.last_mut()?;
        match self.game.need() {
            Ok(Need::Roll(dice)) if dice != *self.game.variant().dice() => {
                *input = Input::Roll(RandomDice::seeded(dice, cue.word).roll().ok()?);
            }
            Ok(Need::Answer(question)) => {
                let mut die =
                    StandardDice::seeded(1, question.options().len() as u32, cue.word).ok()?;
                *input = Input::Answer(die.roll().ok()?.total() as usize - 1);
            }
            Ok(Need::Roll(_)) | Err(_) => {}
        }
        Some(*input)
    }

    /// Whether the next input was taken. A policy's failure ends the game for all laws but one.
    fn advance(&mut self) -> bool {
        self.deal().is_some_and(|input| self.game.give(input).is_ok())
    }

    fn course(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for turn in self.game.history() {
            (turn.player(), turn.from(), turn.to(), turn.notes().len()).hash(&mut hasher);
        }
        self.game.state().positions().hash(&mut hasher);
        hasher.finish()
    }

    fn violation(&self, law: Law, detail: String) -> Violation {
        let scripted = |input: &Input| match *input {
            Input::Roll(roll) => roll,
            Input::Answer(option) => scripted_answer(option),
        };
        let (players, script) =
            (self.game.players().len(), self.dealt.iter().map(scripted).collect());
        Violation { law, players, script, detail }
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
        while let Some(input) = self.deal() {
            self.game.give(input).map_err(|error| format!("on the last roll, {error}"))?;
        }
        Ok(())
    }

    fn pure(&mut self) -> Verdict {
        while let Some(input) = self.deal() {
            let (roll, answers) = split_inputs(&[self.game.open_inputs(), &[input]].concat());
            let attempt = || {
                let mut state = self.game.state().clone();
                (self.game.variant().step_with(&mut state, roll, &answers), fingerprint(&state))
            };
            let first = attempt();
            let is_repeated = (0..2).all(|_| attempt() == first);
            let is_played = self.game.give(input).is_ok();
            let same = is_repeated && fingerprint(self.game.state()) == first.1;
            ensure(same, "the last roll, played again from the same state, gives another result")?;
            if !is_played {
                break;
            }
        }
        Ok(())
    }

    fn refusal_changes_nothing(&mut self) -> Verdict {
        while let Some(input) = self.deal() {
            let before = self.observed();
            let rival = self.game.players().find(|&name| Some(name) != self.game.current_player());
            let intruder = rival.unwrap_or("nobody").to_owned();
            let refused = self.game.roll_for(&intruder, self.cues[0].roll).is_err()
                && self.game.roll(0).is_err();
            ensure(refused && self.observed() == before, "a roll out of turn changed the game")?;
            if self.game.give(input).is_err() {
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
        let refused = self.game.roll(self.cues[0].roll) == Err(GameError::GameOver);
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
            if self.game.open_inputs().is_empty() {
                states.push(fingerprint(self.game.state()));
            }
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
