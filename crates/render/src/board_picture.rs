use ladders_rules::{RuleSet, Rules, Variant};

use crate::art::Art;
use crate::heat::Heat;
use crate::page::{board_page, rules_panel};
use crate::words::rules_in_words;
use crate::{Ink, Paper, Picture, RenderError};

/// Draws a variant as a page to print: its name, its board, and its rules in a few words.
///
/// ```
/// # use {ladders_board::Board, ladders_render::*, ladders_rules::Variant};
/// let variant = Variant::new(Board::classic());
/// let picture = BoardPicture::new(&variant).with_name("Rainy day").with_paper(Paper::A3).draw()?;
/// assert!(picture.svg().contains(r#"width="297mm" height="420mm""#));
/// # Ok::<(), RenderError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct BoardPicture<R = RuleSet> {
    variant: Variant<R>,
    name: String,
    columns: Option<u32>,
    paper: Paper,
    ink: Ink,
}

impl BoardPicture {
    /// The most cells that can be drawn.
    pub const MAX_SIZE: u32 = 1000;
}

impl<R: Rules> BoardPicture<R> {
    /// Begins a picture of `variant` in colour on A4.
    pub fn new(variant: &Variant<R>) -> Self {
        Self {
            variant: variant.clone(),
            name: "Snakes and Ladders".to_owned(),
            columns: None,
            paper: Paper::default(),
            ink: Ink::default(),
        }
    }

    /// Sets the title. The default is "Snakes and Ladders".
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the number of cells in a row. With `None`, the default, the board is about square.
    pub fn with_columns(self, columns: impl Into<Option<u32>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    /// Sets the paper. It lies sideways under a board that is much wider than tall.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets how much ink the picture takes.
    pub fn with_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Draws the board to play on.
    pub fn draw(&self) -> Result<Picture, RenderError> {
        let art = Art::new(&self.variant, self.columns, self.ink)?;
        let rules = rules_in_words(&self.variant);
        let footer = |room| rules_panel(&rules, room, self.ink);
        Ok(board_page(self.paper, self.ink, &self.name, (art.grid, art.draw()), footer))
    }

    /// Draws a heat map: how often a lone pawn visits each cell in an average game, worked out
    /// exactly. A visit is a roll made from the cell, or a use of the jump that starts there.
    pub fn draw_heat_map(&self) -> Result<Picture, RenderError> {
        let art = Art::new(&self.variant, self.columns, self.ink)?;
        let heat = Heat::solve(&self.variant, self.ink)?;
        let footer = |room| heat.legend(room);
        Ok(board_page(self.paper, self.ink, &self.name, (art.grid, heat.draw(&art)), footer))
    }
}
