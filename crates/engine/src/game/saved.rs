//! A game as data, for an application's own saves.

use ladders_dice::DiceSpec;
use ladders_rules::{Rules, Variant};
use serde::{Deserialize, Serialize};

use super::{Game, NoDice};
use crate::dealer::Supply;
use crate::piles::Piles;
use crate::{GameError, Input, ReplayError, TurnResult};

/// All of a [`Game`] but its rules and observers, for a human-readable serde format, such
/// as JSON. A restored game goes on as if it had never stopped, in mid-roll too.
///
/// It holds the dice, so whoever can read it can tell what they will show.
///
/// ```
/// # use {ladders_board::Board, ladders_dice::RandomDice, ladders_engine::*};
/// let mut game = Game::new(Board::classic(), ["alice", "bob"])?.with_seed(7);
/// game.play_next()?;
/// let text = serde_json::to_string(&game.save())?;
///
/// let saved: SavedGame<RandomDice> = serde_json::from_str(&text)?;
/// assert_eq!(saved.restore(Board::classic())?.play_next()?, game.play_next()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame<D = NoDice> {
    format: Format,
    /// Each with the cell that they began on.
    players: Vec<(String, u32)>,
    history: Vec<TurnResult>,
    open: Vec<Input>,
    version: u64,
    spec: DiceSpec,
    dice: D,
    dice_are_undescribed: bool,
    undone: Piles,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "ladders saved game 1")]
    First,
}

impl<R: Rules, D: Clone> Game<R, D> {
    /// The game as data. [`SavedGame::restore`] is the way back.
    pub fn save(&self) -> SavedGame<D> {
        let cells = self.first_state().positions().iter().copied();
        SavedGame {
            format: Format::First,
            players: self.players().map(str::to_owned).zip(cells).collect(),
            history: self.history().to_vec(),
            open: self.course.open.clone(),
            version: self.version(),
            spec: self.variant().dice().clone(),
            dice: self.dice.clone(),
            dice_are_undescribed: self.course.dice_are_undescribed,
            undone: self.course.piles.clone(),
        }
    }
}

impl<D> SavedGame<D> {
    /// Plays the saved game again on the board and by the rules of `variant`, with the saved dice.
    ///
    /// # Errors
    ///
    /// The first roll that these rules do not play as it was saved. If the players cannot even be
    /// set out, that is roll 1.
    pub fn restore<R: Rules>(
        self,
        variant: impl Into<Variant<R>>,
    ) -> Result<Game<R, D>, ReplayError> {
        let refused = |number| move |cause| ReplayError::Refused { number, cause };
        let variant = variant.into().with_dice(self.spec);
        let mut game = Game::from_positions(variant, self.players).map_err(refused(1))?;
        // The game may have had other dice when it played its first rolls.
        game.course.dice_are_undescribed = true;
        game.replay(&self.history)?;

        let (mut course, number) = (game.course, self.history.len() as u64 + 1);
        for input in &self.open {
            let supply = Supply { brought: input.as_given(), is_trusted: true, dice: None };
            if course.play_on(supply).map_err(refused(number))?.is_some() {
                return Err(refused(number)(GameError::ImpurePolicy { number }));
            }
        }
        (course.version, course.piles) = (self.version, self.undone);
        let own_dice = Some(course.variant.dice()).filter(|_| !self.dice_are_undescribed);
        course.piles.keep_what_can_be_shown(own_dice);
        course.dice_are_undescribed = self.dice_are_undescribed;
        Ok(Game { dice: self.dice, course })
    }
}
