//! The step function: the only code that applies the rules.

use ladders_dice::Roll;

use crate::{
    Context, Displacement, DoublesPolicy, Effect, Finish, HouseRule, Interaction, Landing, Move,
    OvershootPolicy, Reason, Rules, State, StepError, Table, Transition, Variant, Verdict,
};

/// What a roll does to the mover's own pawn.
struct OwnMove {
    landed: Option<u32>,
    to: u32,
    reason: Reason,
    effect: Effect,
}

impl OwnMove {
    #[inline]
    fn without_landing(to: u32, reason: Reason) -> Self {
        Self { landed: None, to, reason, effect: Effect::None }
    }
}

impl<R: Rules> Variant<R> {
    /// Plays `roll` for the current seat. The roll is trusted; on an error nothing has changed.
    ///
    /// Play, undo, replay, analysis and simulation all come down to this function. Call it
    /// directly to explore states without a game's names and history.
    ///
    /// ```
    /// # use {ladders_board::Board, ladders_rules::*};
    /// let variant = Variant::new(Board::classic());
    /// let mut state = variant.start(2)?;
    /// assert_eq!(variant.step(&mut state, "4".parse()?)?.reason(), Reason::Ladder);
    /// assert_eq!((state.positions(), state.current_seat()), (&[14, 0][..], Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError> {
        self.play(state, roll)
    }

    #[inline(always)]
    pub(crate) fn play(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError> {
        let (board, rules) = (self.board(), self.rules().policies());
        let seat = state.order.current.ok_or(StepError::GameOver)?;
        let from = state.positions[seat];
        if !(board.start()..board.size()).contains(&from) {
            return Err(StepError::ForeignState { cell: from });
        }
        let cx = Context { board, roll, from };

        // The policies work on copies, so that one that fails or panics changes nothing.
        let mut streak = state.streak.clone();
        let mut memory = state.memories[seat].clone();
        let verdict = rules.doubles.judge(&cx, &mut streak);
        let OwnMove { landed, mut to, mut reason, mut effect } = match verdict {
            Verdict::Forfeit { to } => self.forfeit(&cx, to, &mut memory)?,
            Verdict::Pass | Verdict::Again => self.advance(&cx, &mut memory)?,
        };
        let finished = reason == Reason::Win;
        let mut displaced = Box::default();
        if let Some(interaction) = rules.acting_interaction()
            && landed.is_some()
            && !finished
        {
            let positions = &state.positions;
            let mut table = Table { cx, positions, mover: seat, to, effect, moves: Vec::new() };
            interaction.after_move(&mut table);
            effect = table.effect;
            if !table.moves.is_empty() {
                let rested_on = to;
                (to, displaced) = self.settle(table, interaction)?;
                // A jump is the reason only for a pawn that rests on its end.
                if to != rested_on {
                    reason = Reason::Moved;
                }
            }
        }

        // Nothing can fail from here on.
        let loses_turn = effect == Effect::SkipTurn;
        let earned_roll = verdict == Verdict::Again || effect == Effect::RollAgain;
        let rolls_again = earned_roll && !loses_turn && !finished;
        state.positions[seat] = to;
        for rival in &displaced {
            state.positions[rival.seat] = rival.to;
        }
        state.memories[seat] = memory;
        state.streak = if rolls_again { streak } else { R::Streak::default() };
        if loses_turn {
            state.order.owes_turn[seat] = true;
        }
        let mut passed_over = Box::default();
        if finished && self.ends_with_this_finisher(&state.positions) {
            state.order.current = None;
        } else if !rolls_again {
            passed_over = state.order.pass(seat, |seat| state.positions[seat] != board.size());
        }

        let bounced = cx.excess() > 0 && landed.is_some_and(|cell| cell != board.size());
        Ok(Transition {
            seat,
            roll,
            from,
            landed,
            to,
            reason,
            bounced,
            rolls_again,
            loses_turn,
            displaced,
            passed_over,
        })
    }

    #[inline]
    fn forfeit(
        &self,
        cx: &Context<'_>,
        to: u32,
        memory: &mut R::Memory,
    ) -> Result<OwnMove, StepError> {
        let rules = self.rules().policies();
        self.check_cell(to, cx.board.size() - 1, || rules.doubles.name())?;
        rules.house_rule.on_forfeit(cx, memory);
        Ok(OwnMove::without_landing(to, Reason::Forfeit))
    }

    #[inline(always)]
    fn advance(&self, cx: &Context<'_>, memory: &mut R::Memory) -> Result<OwnMove, StepError> {
        let (rules, goal) = (self.rules().policies(), cx.board.size());
        let no_move = || Ok(OwnMove::without_landing(cx.from, Reason::NoMove));
        let may_enter = rules.entry().is_empty()
            || cx.from != cx.board.start()
            || rules.entry().binary_search(&cx.roll.total()).is_ok();
        if !may_enter || !rules.house_rule.may_move(cx, memory) {
            return no_move();
        }

        let landed = match cx.from + cx.roll.total() {
            cell if cell <= goal => cell,
            _ => match rules.overshoot.resolve(cx) {
                Move::Stay => return no_move(),
                Move::To(cell) => self.check_cell(cell, goal, || rules.overshoot.name())?,
            },
        };
        let mut landing = Landing::new(cx.board, &rules.settings.special_cells, landed);
        rules.house_rule.on_land(cx, &mut landing, memory);
        let to = self.check_cell(landing.cell(), goal, || rules.house_rule.name())?;
        let (reason, effect) = if to == goal {
            (Reason::Win, Effect::None)
        } else {
            (landing.reason(), landing.effect())
        };
        Ok(OwnMove { landed: Some(landed), to, reason, effect })
    }

    /// Checks an interaction's moves. Returns the mover's cell, and the rivals whose cells change.
    fn settle(
        &self,
        table: Table<'_>,
        interaction: &R::Interaction,
    ) -> Result<(u32, Box<[Displacement]>), StepError> {
        let Table { positions, mover, mut to, mut moves, .. } = table;
        let goal = self.board().size();
        for moved in &mut moves {
            let seat = moved.seat;
            let in_play = positions.get(seat).filter(|&&cell| cell != goal);
            moved.from =
                *in_play.ok_or_else(|| StepError::BadSeat { policy: interaction.name(), seat })?;
            self.check_cell(moved.to, goal - 1, || interaction.name())?;
            if seat == mover {
                to = moved.to;
            }
        }
        // Reversed, a stable sort puts each seat's last move first, where `dedup` keeps it.
        moves.reverse();
        moves.sort_by_key(|moved| moved.seat);
        moves.dedup_by_key(|moved| moved.seat);
        moves.retain(|moved| moved.seat != mover && moved.from != moved.to);
        Ok((to, moves.into()))
    }

    fn ends_with_this_finisher(&self, positions: &[u32]) -> bool {
        let in_play = positions.iter().filter(|&&cell| cell != self.board().size());
        match self.rules().policies().finish() {
            Finish::First => true,
            Finish::Ranked => in_play.count() <= 1,
        }
    }

    /// Every cell that a policy names passes through here, which keeps all pawns in range.
    #[inline]
    fn check_cell(
        &self,
        cell: u32,
        last: u32,
        policy: impl FnOnce() -> String,
    ) -> Result<u32, StepError> {
        let first = self.board().start();
        if (first..=last).contains(&cell) {
            Ok(cell)
        } else {
            Err(StepError::BadCell { policy: policy(), cell, first, last })
        }
    }
}
