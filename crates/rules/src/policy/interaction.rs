use ladders_board::Board;
use ladders_dice::Roll;

use super::{Context, Description, Effect, Properties, name_of_type};
use crate::in_play::check_put;
use crate::{Displacement, StepError};

/// What pawns do to each other once the mover has come to rest. Built in:
/// [`Collision`](crate::Collision). Implement it only to replace that, or to act after skip and
/// again cells. For any other rule about rivals write a [`TableRule`](crate::TableRule), whose
/// moves are told in the event's notes.
///
/// ```
/// # use ladders_rules::{Interaction, Table};
/// /// A rival who is landed on steps back one cell.
/// struct Nudge;
///
/// impl Interaction for Nudge {
///     fn after_move(&self, table: &mut Table<'_>) {
///         for (seat, cell) in table.rivals() {
///             if cell == table.to() && cell > table.board().start() {
///                 table.place(seat, cell - 1);
///             }
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interaction",
    note = "use `Collision::Share`, `Collision::Bump` or `Collision::Swap`, or implement `Interaction`"
)]
pub trait Interaction: Send + Sync + 'static {
    /// Called after every landing that does not finish, once the house rules have run.
    fn after_move(&self, table: &mut Table<'_>);

    /// The name in transcripts, snapshots and records. The default is the type's name in words;
    /// a policy with settings should include them.
    fn name(&self) -> String {
        name_of_type::<Self>()
    }

    /// What the policy promises about itself, to speed up analysis. The default is nothing.
    fn properties(&self) -> Properties {
        Properties::NONE
    }

    /// The policy as players are told of it. The default gives only its name.
    fn describe(&self) -> Description {
        Description::new(self.name())
    }
}

/// All the pawns after a landing, for an [`Interaction`] to read and move.
///
/// It always shows the table as the landing left it: moves take effect together, afterwards.
#[derive(Debug)]
pub struct Table<'a> {
    pub(crate) cx: Context<'a>,
    pub(crate) positions: &'a [u32],
    pub(crate) mover: usize,
    pub(crate) to: u32,
    pub(crate) effect: Effect,
    /// Unchecked, and with each `from` still to be filled in.
    pub(crate) moves: Vec<Displacement>,
}

impl<'a> Table<'a> {
    /// The board.
    #[inline]
    pub fn board(&self) -> &'a Board {
        self.cx.board
    }

    /// The roll that was played.
    pub fn roll(&self) -> Roll {
        self.cx.roll
    }

    /// The seat of the player who rolled, from 0.
    pub fn mover(&self) -> usize {
        self.mover
    }

    /// The mover's cell before the roll.
    #[inline]
    pub fn from(&self) -> u32 {
        self.cx.from
    }

    /// The cell where the mover has come to rest.
    #[inline]
    pub fn to(&self) -> u32 {
        self.to
    }

    /// The seat and cell of each other player who has not finished, in seat order.
    #[inline]
    pub fn rivals(&self) -> impl Iterator<Item = (usize, u32)> + use<'a> {
        let (mover, goal) = (self.mover, self.board().goal());
        let pawns = self.positions.iter().copied().enumerate();
        pawns.filter(move |&(seat, cell)| seat != mover && cell != goal)
    }

    /// What the landing does to the mover's turn.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// Replaces that effect, for a rule such as "a capture earns a roll".
    pub fn set_effect(&mut self, effect: Effect) {
        self.effect = effect;
    }

    /// Puts a rival or the mover on `cell`, which is not the goal. Being moved triggers nothing,
    /// and leaves the landing's effect as it is. Of two calls for one seat, the last counts.
    #[inline]
    pub fn place(&mut self, seat: usize, cell: u32) {
        self.moves.push(Displacement { seat, from: cell, to: cell });
    }

    /// Checks the moves. Returns the mover's cell, and each rival's last move from its cell
    /// `before` the roll, in seat order.
    pub(crate) fn settle(
        self,
        before: &[u32],
        policy: impl Fn() -> String,
    ) -> Result<(u32, Vec<Displacement>), StepError> {
        let Self { cx: Context { board, .. }, mover, mut to, mut moves, .. } = self;
        for moved in &mut moves {
            let seat = moved.seat;
            let in_play = before.get(seat).filter(|&&cell| cell != board.goal());
            moved.from = *in_play.ok_or_else(|| StepError::BadSeat { policy: policy(), seat })?;
            check_put(board, moved.to, &policy)?;
            if seat == mover {
                to = moved.to;
            }
        }
        // Reversed, a stable sort puts each seat's last move first, where `dedup` keeps it.
        moves.reverse();
        moves.sort_by_key(|moved| moved.seat);
        moves.dedup_by_key(|moved| moved.seat);
        moves.retain(|moved| moved.seat != mover);
        Ok((to, moves))
    }
}
