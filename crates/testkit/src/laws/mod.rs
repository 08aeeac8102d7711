//! What must hold of every rule set.

mod bounded_memory;
mod on_script;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ladders_dice::{Dice, RandomDice, Roll, ScriptedDice};
use ladders_rules::{Rules, Variant};

use self::on_script::Cue;

/// Checks the [`Law`]s on seeded games of one to four players.
///
/// ```
/// # use {ladders_board::Board, ladders_rules::Variant, ladders_testkit::Laws};
/// Laws::new().check(&Variant::new(Board::classic())).unwrap();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Laws {
    games: u64,
    seed: u64,
    max_memories: usize,
}

/// Something that undo, replay and analysis rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// No policy panics.
    NoPanic,
    /// No policy puts a pawn off the board, or moves one that it may not.
    InRange,
    /// A state and a roll always give the same result.
    Pure,
    /// A refused call changes nothing.
    RefusalChangesNothing,
    /// Nothing changes after the end.
    EndIsFinal,
    /// Replaying a game's events reproduces its state.
    Replay,
    /// Undo restores each earlier state.
    Undo,
    /// The policies remember only so many different things.
    BoundedMemory,
}

impl Law {
    /// Causes come before their symptoms: a policy that is not pure also breaks replay.
    const ALL: [Self; 8] = [
        Self::NoPanic,
        Self::InRange,
        Self::Pure,
        Self::RefusalChangesNothing,
        Self::EndIsFinal,
        Self::Replay,
        Self::Undo,
        Self::BoundedMemory,
    ];
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoPanic => "no policy panics",
            Self::InRange => "every pawn stays in range",
            Self::Pure => "a state and a roll always give the same result",
            Self::RefusalChangesNothing => "a refused call changes nothing",
            Self::EndIsFinal => "nothing changes after the end",
            Self::Replay => "replay reproduces the state",
            Self::Undo => "undo restores the state",
            Self::BoundedMemory => "the policies' memory is bounded",
        })
    }
}

/// Some valid games never end, so each is cut off here.
const ROLLS_IN_A_GAME: usize = 400;

impl Laws {
    /// 40 games from the seed 0, with at most 1,024 different memories on any one cell.
    pub fn new() -> Self {
        Self { games: 40, seed: 0, max_memories: 1024 }
    }

    /// Sets the number of games, of which at least one is played.
    pub fn with_games(self, games: u64) -> Self {
        Self { games: games.max(1), ..self }
    }

    /// Sets the seed of the first game.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many different memories a lone pawn may have on one cell.
    pub fn with_max_memories(self, max_memories: usize) -> Self {
        Self { max_memories, ..self }
    }

    /// Checks every law.
    ///
    /// # Errors
    ///
    /// The first law that is broken.
    pub fn check<R: Rules>(&self, variant: &Variant<R>) -> Result<(), Violation> {
        // An impure policy may misbehave only once, as with a flag in `self`, so purity is checked
        // before any other game is played. A panic there is held back for `NoPanic` to report.
        let mut purity =
            Some(catch_unwind(AssertUnwindSafe(|| self.check_law(Law::Pure, variant))));
        Law::ALL.into_iter().try_for_each(|law| match purity.take_if(|_| law == Law::Pure) {
            Some(purity) => purity.unwrap_or_else(|panic| resume_unwind(panic)),
            None => self.check_law(law, variant),
        })
    }

    /// Checks one law.
    ///
    /// # Errors
    ///
    /// If it is broken.
    pub fn check_law<R: Rules>(&self, law: Law, variant: &Variant<R>) -> Result<(), Violation> {
        if law == Law::BoundedMemory {
            return bounded_memory::check(variant, self.max_memories, self.seed);
        }
        let games = || {
            (0..self.games).map(|game| {
                let seed = self.seed.wrapping_add(game);
                (
                    game as usize % 4 + 1,
                    Cue::all(seeded_rolls(variant, seed, ROLLS_IN_A_GAME), seed),
                )
            })
        };
        let mut endings = Vec::new();
        for (players, cues) in games() {
            let check = |cues: &[Cue]| on_script::check(law, variant, players, cues);
            endings.push(check(&cues).map_err(|broken| shrink(cues, broken, check))?);
        }
        if law != Law::Pure {
            return Ok(());
        }
        // A policy that counts in itself may change its ways only after many games.
        games().zip(endings).try_for_each(|((players, cues), ending)| {
            on_script::repeats(variant, players, &cues, ending)
        })
    }
}

impl Default for Laws {
    fn default() -> Self {
        Self::new()
    }
}

fn seeded_rolls<R: Rules>(variant: &Variant<R>, seed: u64, count: usize) -> Vec<Roll> {
    let mut dice = RandomDice::seeded(variant.dice().clone(), seed);
    (0..count).map(|_| dice.roll().expect("seeded dice cannot fail")).collect()
}

/// Cuts runs of rolls out of the script, long runs first, for as long as the law stays broken.
fn shrink<T>(
    mut cues: Vec<Cue>,
    (mut violation, mut used): (Violation, usize),
    check: impl Fn(&[Cue]) -> Result<T, (Violation, usize)>,
) -> Violation {
    loop {
        cues.truncate(used);
        let halves = std::iter::successors(Some(cues.len() / 2), |run| Some(run / 2));
        let runs = halves.take_while(|&run| run > 4).chain((1..=4).rev());
        let cuts = runs.flat_map(|run| (run..=cues.len()).map(move |end| end - run..end));
        let mut shorter = cuts.map(|cut| [&cues[..cut.start], &cues[cut.end..]].concat());
        match shorter.find_map(|cues| check(&cues).err().map(|broken| (cues, broken))) {
            Some(found) => (cues, (violation, used)) = found,
            None => return violation,
        }
    }
}

/// A broken [`Law`], with a short script that shows it. `Debug` prints the same as `Display`, so
/// `unwrap` gives a readable failure.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "broken law: {law}\n  {detail}\n  let game = ladders::testkit::play(&variant, {players}, \"{script}\");"
)]
pub struct Violation {
    law: Law,
    players: usize,
    script: ScriptedDice,
    detail: String,
}

impl Violation {
    /// The law that is broken.
    pub fn law(&self) -> Law {
        self.law
    }

    /// The number of players to [`play`](crate::play) the script with.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The rolls, and any answers, that lead to the fault.
    pub fn script(&self) -> &ScriptedDice {
        &self.script
    }
}

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
