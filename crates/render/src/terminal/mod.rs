//! A board and its pawns as text.

mod grid;
mod key;
mod pawns;
mod standings;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::fmt;

use ladders_board::Board;
use ladders_rules::internal::Outline;
use ladders_rules::{RuleSet, Rules, Variant};

use pawns::Pawn;
use text::Pen;
pub use text::{cut_to_width, wrap_to_width};

/// A picture of a board for a terminal, with a line for each pawn below it. It displays as text.
///
/// A board that is too wide is folded into fewer columns. Of one that is too tall, the rows
/// around the current pawn are drawn.
///
/// ```
/// # use {ladders_board::Board, ladders_render::TerminalPicture, ladders_rules::Variant};
/// let variant = Variant::new(Board::classic());
/// let picture = TerminalPicture::new(&variant).with_pawns([("alice", 14), ("bob", 0)]);
/// assert!(picture.to_string().contains("14[A]"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TerminalPicture {
    board: Board,
    rules: RuleSet,
    outlines: Vec<Outline>,
    labels: BTreeMap<u32, String>,
    columns: Option<u32>,
    pawns: Vec<Pawn>,
    current_seat: Option<usize>,
    /// What follows each seat's line.
    notes: Vec<String>,
    owed_turns: Vec<u8>,
    width: usize,
    height: usize,
    pen: Pen,
}

impl TerminalPicture {
    /// The empty board, without colour, in at most 80 columns and 40 lines.
    pub fn new<R: Rules>(variant: &Variant<R>) -> Self {
        let rules = variant.rules().built_in();
        Self {
            board: variant.board().clone(),
            outlines: Outline::all(rules.written_rules(), variant.board()),
            rules,
            labels: BTreeMap::new(),
            columns: None,
            pawns: Vec::new(),
            current_seat: None,
            notes: Vec::new(),
            owed_turns: Vec::new(),
            width: 80,
            height: 40,
            pen: Pen::default(),
        }
    }

    /// Sets the cells in a row, if that many fit. With `None` the board is about square.
    pub fn with_columns(self, columns: impl Into<Option<u32>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    /// Sets the text on cells. It stands in them where it fits, and else in a list below.
    pub fn with_labels(self, labels: impl IntoIterator<Item = (u32, impl Into<String>)>) -> Self {
        let labels = labels.into_iter().map(|(cell, label)| (cell, text::printable(&label.into())));
        let is_shown =
            |(cell, label): &(u32, String)| *cell <= self.board.size() && !label.trim().is_empty();
        Self { labels: labels.filter(is_shown).collect(), ..self }
    }

    /// Sets each player's name and cell, in seat order, as `Game::positions` gives them.
    pub fn with_pawns<'a>(self, pawns: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        Self { pawns: Pawn::all(pawns), ..self }
    }

    /// Points at the seat that rolls next.
    pub fn with_current_seat(self, current_seat: Option<usize>) -> Self {
        Self { current_seat, ..self }
    }

    /// Ends each seat's line with a note, such as its chance to win.
    pub fn with_notes(self, notes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let notes = notes.into_iter().map(|note| text::printable(note.as_ref())).collect();
        Self { notes, ..self }
    }

    /// Sets how many turns each seat has still to lose, as `State::owed_turns` gives them.
    pub fn with_owed_turns(self, owed_turns: impl IntoIterator<Item = u8>) -> Self {
        Self { owed_turns: owed_turns.into_iter().collect(), ..self }
    }

    /// Sets the room, in columns and lines. Less than 20 by 8 is taken as that much.
    pub fn with_size(self, width: usize, height: usize) -> Self {
        Self { width: width.max(20), height: height.max(8), ..self }
    }

    /// Sets whether ANSI colours are used. The text says the same without them.
    pub fn with_colour(self, colour: bool) -> Self {
        Self { pen: Pen { colour, ..self.pen }, ..self }
    }

    /// Sets whether lines and arrows are drawn in ASCII alone.
    pub fn with_ascii(self, ascii: bool) -> Self {
        Self { pen: Pen { ascii, ..self.pen }, ..self }
    }
}

impl fmt::Display for TerminalPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standings = standings::lines(self, (self.height / 3).max(3));
        let grid = grid::lines(self, self.height - standings.len());
        grid.iter().chain(&standings).try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
