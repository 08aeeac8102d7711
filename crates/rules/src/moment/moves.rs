//! What a rule can do to the pawn that rolled.

use ladders_board::Jump;

use super::stage::{HasLanded, HasSteps};
use super::{AtArrive, AtRest, AtRoll, Moment};
use crate::in_play::{check_landing, check_put};
use crate::step::{Sequel, Walked};
use crate::{Deed, StepError, Travel};

impl<Stage, Sees> Moment<'_, Stage, Sees> {
    /// How far the pawn is to move, or last moved; negative for backwards. It begins as the roll's
    /// total, and an overshoot that ends short of the last cell reverses it.
    #[inline]
    pub fn steps(&self) -> i32
    where
        Stage: HasSteps,
    {
        self.progress.steps
    }

    /// At a landing, the jump that starts here and has not been ignored. At rest, the one that
    /// brought the pawn here, unless a rule has moved it to another cell since.
    #[inline]
    pub fn jump(&self) -> Option<Jump>
    where
        Stage: HasLanded,
    {
        self.progress.jump
    }

    /// The cell, if it has passed its check. If not, the roll fails.
    pub(super) fn or_fail(&mut self, checked: Result<u32, StepError>) -> Option<u32> {
        checked.map_err(|fault| self.journal.fail(fault)).ok()
    }

    fn put(&mut self, checked: Result<u32, StepError>) {
        let from = self.cell();
        if let Some(to) = self.or_fail(checked) {
            self.progress.cell = to;
            self.journal.note(None, || Deed::Hop { from, to, by: Travel::Put });
        }
    }
}

impl<Sees> AtRoll<'_, Sees> {
    /// Moves by `steps` in place of the total. Steps back stop at the start. That, and a move of
    /// no steps, is a landing.
    #[inline]
    pub fn set_steps(&mut self, steps: i32) {
        self.progress.steps = steps;
        self.journal.note(None, || Deed::Steps { steps });
    }

    /// The pawn does not move, so it does not land.
    #[inline]
    pub fn stay(&mut self) {
        self.progress.stays = true;
        self.journal.note(None, || Deed::Stay);
    }
}

/// A move ends the landing: its jump, its later rules and any second move are left out.
impl<Sees> AtArrive<'_, Sees> {
    /// Leaves the pawn on the snake's head, or at the ladder's foot.
    #[inline]
    pub fn ignore_jump(&mut self) {
        if self.progress.jump.take().is_some() {
            self.journal.note(None, || Deed::IgnoreJump);
        }
    }

    /// Puts the pawn on `cell`, which is not the goal, to rest there. That is no new landing.
    pub fn go_to(&mut self, cell: u32) {
        if self.end_landing(Sequel::Rests) {
            self.put(check_put(self.board(), cell, String::new));
        }
    }

    /// Makes a new landing on `cell`, which may be the goal. The steps stay as they were.
    pub fn land_on(&mut self, cell: u32) {
        if self.end_landing(Sequel::Lands) {
            self.put(check_landing(self.board(), cell, String::new));
        }
    }

    /// Moves by `steps` to a new landing: `at.move_by(at.steps())` is a goose. Past the last cell
    /// the overshoot policy decides, and if it allows no move the pawn rests where it is.
    pub fn move_by(&mut self, steps: i32) {
        if !self.end_landing(Sequel::Lands) {
            return;
        }
        let (from, Self { scene, progress, journal, .. }) = (self.cell(), self);
        progress.steps = steps;
        let by = match progress.walk(scene.board, scene.overshoot) {
            Ok(Walked::Landed) => Travel::Walk,
            Ok(Walked::Bounced) => Travel::Bounce,
            Ok(Walked::NotAtAll) => {
                progress.sequel = Some(Sequel::Rests);
                return journal.note(None, || Deed::Stay);
            }
            Err(fault) => return journal.fail(fault),
        };
        let to = progress.cell;
        journal.note(None, || Deed::Hop { from, to, by });
    }

    /// False if the landing has ended already.
    fn end_landing(&mut self, sequel: Sequel) -> bool {
        let is_open = !self.is_cut_short();
        if is_open {
            (self.progress.sequel, self.progress.jump) = (Some(sequel), None);
        }
        is_open
    }
}

impl<Sees> AtRest<'_, Sees> {
    /// Puts the pawn on `cell`, which is not the goal. No jump follows, and the later rules see it
    /// there.
    pub fn go_to(&mut self, cell: u32) {
        if cell != self.cell() {
            self.progress.jump = None;
            self.put(check_put(self.board(), cell, String::new));
        }
    }
}
