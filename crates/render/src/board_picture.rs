use std::collections::BTreeMap;

use ladders_rules::{RuleSet, Rules, Variant};

use crate::art::{Art, cell_name};
use crate::heat::Heat;
use crate::page::board_page;
use crate::panel::Panel;
use crate::paper::Sheet;
use crate::words::{Told, tell};
use crate::{Ink, Paper, Picture, RenderError, cards};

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
    labels: BTreeMap<u32, String>,
    instructions: Option<Vec<String>>,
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
            labels: BTreeMap::new(),
            instructions: None,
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

    /// Sets the text on cells. A label that its cell cannot hold is also told under the board, and
    /// one for a cell that the board lacks is left out.
    pub fn with_labels(self, labels: impl IntoIterator<Item = (u32, impl Into<String>)>) -> Self {
        let labels = labels.into_iter().map(|(cell, label)| (cell, label.into()));
        Self { labels: labels.collect(), ..self }
    }

    /// Sets the sentences under the board, in place of those that tell the rules.
    pub fn with_instructions(self, sentences: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { instructions: Some(sentences.into_iter().map(Into::into).collect()), ..self }
    }

    /// Sets the paper. It lies sideways under a board that is much wider than tall.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets how much ink the picture takes.
    pub fn with_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Draws the board to play on, and its quiz [cards](Picture::cards).
    ///
    /// # Errors
    ///
    /// If the board is too large or too tangled to draw, or the text under it cannot fit.
    pub fn draw(&self) -> Result<Picture, RenderError> {
        let art = self.art()?;
        let mut entries = match &self.instructions {
            Some(sentences) => sentences.iter().cloned().map(Told::plain).collect(),
            None => tell(&self.variant),
        };
        let long_labels = art.captions.long_labels();
        entries.extend(long_labels.map(|(cell, label)| Told::named(&cell_name(cell), label)));
        let has_key = self.instructions.is_none();
        let may_grow = !has_key || entries.iter().any(|told| told.heading.is_some());
        let rules = &art.captions.rules;
        let panel = Panel { entries: &entries, rules, may_grow, ink: self.ink };
        let (board, footer) =
            ((art.grid, art.draw(has_key)), |sheet, free| panel.draw(sheet, free));
        let mut picture = board_page(self.paper, self.ink, &self.name, board, footer)?;
        picture.cards = cards::pages(self.paper, self.ink, &self.name, rules);
        Ok(picture)
    }

    /// Draws a heat map: how often a lone pawn visits each cell in an average game, worked out
    /// exactly. A visit is a roll made from the cell, or a use of the jump that starts there.
    ///
    /// # Errors
    ///
    /// If the board is too large or too tangled to draw, or the game cannot be solved.
    pub fn draw_heat_map(&self) -> Result<Picture, RenderError> {
        let art = self.art()?;
        let heat = Heat::solve(&self.variant, self.ink)?;
        let footer = |sheet: Sheet, _| Ok(heat.legend(sheet.room()));
        board_page(self.paper, self.ink, &self.name, (art.grid, heat.draw(&art)), footer)
    }

    pub(crate) fn art(&self) -> Result<Art<'_>, RenderError> {
        Art::new(&self.variant, self.columns, &self.labels, self.ink)
    }
}
