//! Games between stock players.

use std::fmt::Display;

use ladders_dice::ScriptedDice;
use ladders_engine::{Game, GameError};
use ladders_rules::{Rules, Variant};

/// Plays all of `script`, such as `"3,2+2,1"`, between `players` players. They are named `red`,
/// `blue`, `green`, `gold`, `seat 5` and so on. A roll after the end of the game is an error.
///
/// ```
/// # use {ladders_board::Board, ladders_rules::Variant, ladders_testkit::play};
/// let game = play(&Variant::new(Board::classic()), 2, "4,2")?;
/// assert_eq!((game.position("red"), game.position("blue")), (Some(14), Some(2)));
/// # Ok::<(), ladders_engine::GameError>(())
/// ```
pub fn play<R: Rules>(
    variant: &Variant<R>,
    players: usize,
    script: impl Display,
) -> Result<Game<R, ScriptedDice>, GameError> {
    let dice: ScriptedDice = script.to_string().parse()?;
    let rolls = dice.remaining().len();
    let mut game = Game::new(variant.clone(), names(players))?.with_dice(dice);
    for _ in 0..rolls {
        game.play_next()?;
    }
    Ok(game)
}

pub(crate) fn names(players: usize) -> impl Iterator<Item = String> {
    (0..players).map(|seat| match ["red", "blue", "green", "gold"].get(seat) {
        Some(colour) => (*colour).to_owned(),
        None => format!("seat {}", seat + 1),
    })
}
