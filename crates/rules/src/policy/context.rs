use ladders_board::Board;
use ladders_dice::Roll;

/// What a policy sees of a roll: the board, the faces and the mover's cell.
///
/// It shows no rival, seat or turn number, so players cannot affect each other except through an
/// [`Interaction`](crate::Interaction) or a [`TableRule`](crate::TableRule).
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub(crate) board: &'a Board,
    pub(crate) roll: Roll,
    pub(crate) from: u32,
    /// Where the steps lead, which may be past the last cell.
    pub(crate) target: u32,
}

impl<'a> Context<'a> {
    /// The board.
    #[inline]
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The roll being played.
    #[inline]
    pub fn roll(&self) -> Roll {
        self.roll
    }

    /// The pawn's cell before the roll.
    #[inline]
    pub fn from(&self) -> u32 {
        self.from
    }

    /// By how many cells the steps would take the pawn past the last cell; 0 if it would not.
    #[inline]
    pub fn excess(&self) -> u32 {
        self.target.saturating_sub(self.board.size())
    }
}
