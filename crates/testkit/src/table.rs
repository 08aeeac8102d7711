//! Games between stock players.

use std::fmt::Display;

use ladders_dice::{Dice, DiceError, Roll, ScriptedDice};
use ladders_engine::internal::dice_of;
use ladders_engine::{Game, GameError};
use ladders_rules::{Need, QuestionKind, Rules, Variant};

/// Plays all of `script`, such as `"3,2+2,1"`, between `players` players. They are named `red`,
/// `blue`, `green`, `gold`, `seat 5` and so on. A roll after the end of the game is an error.
///
/// Where a rule puts a question, the script's next number is the answer, counted from 1.
///
/// ```
/// # use {ladders_board::Board, ladders_rules::Variant, ladders_testkit::play};
/// let game = play(&Variant::new(Board::classic()), 2, "4,2")?;
/// assert_eq!((game.position("red"), game.position("blue")), (Some(14), Some(2)));
/// # Ok::<(), ladders_engine::GameError>(())
/// ```
///
/// # Errors
///
/// If the script is malformed, the game refuses a part of it, or it runs out where dice are thrown.
pub fn play<R: Rules>(
    variant: &Variant<R>,
    players: usize,
    script: impl Display,
) -> Result<Game<R, ScriptedDice>, GameError> {
    let dice = ScriptedDice::with_blanks(&script.to_string())?;
    let mut game = Game::new(variant.clone(), names(players))?.with_dice(dice);
    while let Some(&next) = dice_of(&mut game).remaining().first() {
        match game.need()? {
            Need::Answer(question) if question.kind() != QuestionKind::Chance => {
                let option = dice_of(&mut game).roll()?.total().checked_sub(1);
                game.answer(option.ok_or(DiceError::Face { face: 0 })? as usize)?
            }
            // A script is trusted with any roll, but a 0 where no die has one is a slip.
            Need::Roll(dice) if next.faces().contains(&0) && !dice.can_show(next) => {
                return Err(DiceError::Face { face: 0 }.into());
            }
            Need::Answer(_) | Need::Roll(_) => game.advance()?,
        };
    }
    Ok(game)
}

pub(crate) fn names(players: usize) -> impl Iterator<Item = String> {
    (0..players).map(|seat| match ["red", "blue", "green", "gold"].get(seat) {
        Some(colour) => (*colour).to_owned(),
        None => format!("seat {}", seat + 1),
    })
}

/// An answer as a script holds it.
pub(crate) fn scripted_answer(option: usize) -> Roll {
    Roll::new(&[option as u8 + 1]).expect("a question has at most 255 options")
}
