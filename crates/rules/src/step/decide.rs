//! The order of a roll, from the throw to the pawn's rest.

use ladders_board::Jump;

use super::progress::{Progress, Walked};
use super::{Cause, Inputs, Journal, Sequel, Sighting};
use crate::in_play::{check_landing, check_put, is_in_play};
use crate::moment::{Moment, Scene};
use crate::rules::Policies;
use crate::state::Memories;
use crate::{
    Context, Deed, Displacement, DoublesPolicy, Effect, HouseRule, Interaction, Landing, Need,
    Note, Reason, Rules, State, StepError, Table, TableRule, Travel, Variant, Verdict,
};

/// The most landings in one roll. No rule acts on the last, so that geese cannot fly for ever.
pub const MAX_LANDINGS: u32 = 32;

/// With the journal, all that a roll does, ready to be put into the state.
pub(super) struct Decision<R: Rules> {
    pub(super) seat: usize,
    pub(super) progress: Progress,
    pub(super) outcome: Outcome,
    pub(super) verdict: Verdict,
    pub(super) streak: R::Streak,
    pub(super) memories: Memories<R>,
}

/// How the mover came to rest.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) landed: Option<u32>,
    pub(super) bounced: bool,
    pub(super) reason: Reason,
    pub(super) effect: Effect,
}

impl Outcome {
    #[inline(always)]
    fn without_landing(reason: Reason) -> Self {
        Self { landed: None, bounced: false, reason, effect: Effect::None }
    }
}

/// Plays a roll on copies, so that a policy that fails or panics changes nothing.
///
/// `WRITTEN` may be false only if there are no written rules. The compiler then drops all that
/// serves them.
#[inline(always)]
pub(super) fn decide<R: Rules, const WRITTEN: bool>(
    variant: &Variant<R>,
    state: &State<R>,
    inputs: &mut (impl Inputs + ?Sized),
    journal: &mut Journal,
) -> Result<Decision<R>, StepError> {
    let (board, rules) = (variant.board(), variant.rules().policies());
    let Some(seat) = state.order.current else { return Err(StepError::GameOver) };
    let from = state.positions[seat];
    if !is_in_play(board, from) {
        return Err(StepError::ForeignState { cell: from });
    }
    let (mut progress, mut streak) = (Progress::new(from), state.streak.clone());
    let mut memories = state.memories_of::<WRITTEN>(seat);
    let (overshoot, positions, decks) = (&rules.overshoot, &state.positions[..], &state.decks);
    let mut roller = Roller::<R, _, WRITTEN> {
        rules,
        scene: Scene { board, overshoot, positions, seat, decks },
        progress: &mut progress,
        journal,
        memories: &mut memories,
        inputs,
    };

    let cx = roller.throw(variant)?;
    let verdict = rules.doubles.judge(&cx, &mut streak);
    roller.report(Cause::Doubles, verdict == Verdict::Again);
    let outcome = match verdict {
        Verdict::Forfeit { to } => roller.forfeit(&cx, to)?,
        Verdict::Pass | Verdict::Again => roller.advance()?,
    };
    inputs.finish()?;
    Ok(Decision { seat, progress, outcome, verdict, streak, memories })
}

struct Roller<'a, R: Rules, I: ?Sized, const WRITTEN: bool> {
    rules: &'a Policies<R>,
    scene: Scene<'a>,
    progress: &'a mut Progress,
    journal: &'a mut Journal,
    memories: &'a mut Memories<R>,
    inputs: &'a mut I,
}

/// Gives one moment to the written rules, the house rule and the table rule, in that order, until
/// a move ends it.
macro_rules! moment {
    ($roller:ident.$hook:ident) => {{
        let (rules, scene) = ($roller.rules, $roller.scene);
        if WRITTEN {
            let written = &rules.settings.written;
            // Independent rules get no positions, so they cannot see a rival even by mistake.
            let positions = if written.is_independent() { &[] } else { scene.positions };
            $roller.call(Scene { positions, ..scene }, String::new, |at, memories| {
                written.$hook(at, &mut memories.counters, &mut memories.shared_counters);
            })?;
        }
        $roller.call(
            scene,
            || rules.house_rule.name(),
            |at, memories| {
                rules.house_rule.$hook(at, &mut memories.house);
            },
        )?;
        if let Some(rule) = rules.acting_table_rule() {
            $roller.call(
                scene,
                || rule.name(),
                |at, memories| {
                    rule.$hook(at, &mut memories.table, &mut memories.shared);
                },
            )?;
        }
    }};
}

impl<'a, R: Rules, I: Inputs + ?Sized, const WRITTEN: bool> Roller<'a, R, I, WRITTEN> {
    /// Calls one hook. For a hook that does nothing, the compiler removes the whole call.
    #[inline(always)]
    fn call<Stage, Sees>(
        &mut self,
        scene: Scene<'_>,
        name: impl FnOnce() -> String,
        hook: impl FnOnce(&mut Moment<'_, Stage, Sees>, &mut Memories<R>),
    ) -> Result<(), StepError> {
        if self.progress.sequel.is_some() {
            return Ok(());
        }
        let mut inputs = &mut *self.inputs;
        self.journal.is_touched = false;
        hook(&mut Moment::new(scene, self.progress, self.journal, &mut inputs), self.memories);
        if !self.journal.is_touched {
            return Ok(());
        }
        self.journal.credit(&mut inputs, name);
        self.journal.take_fault()
    }

    #[inline(always)]
    fn throw(&mut self, variant: &Variant<R>) -> Result<Context<'a>, StepError> {
        moment!(self.on_throw);
        let other_dice = self.journal.entries.as_ref().and_then(|entries| entries.dice.as_ref());
        let Some(roll) = self.inputs.roll(other_dice) else {
            let dice = other_dice.unwrap_or(variant.dice()).clone();
            return Err(StepError::Needs(Box::new(Need::Roll(dice))));
        };
        *self.progress =
            Progress { roll, is_thrown: true, steps: roll.total() as i32, ..*self.progress };
        Ok(self.progress.context(self.scene.board))
    }

    #[inline(always)]
    fn forfeit(&mut self, cx: &Context<'_>, to: u32) -> Result<Outcome, StepError> {
        let (rules, board) = (self.rules, self.scene.board);
        self.progress.cell = check_put(board, to, || rules.doubles.name())?;
        moment!(self.on_void);
        rules.house_rule.on_forfeit(cx, &mut self.memories.house);
        Ok(Outcome::without_landing(Reason::Forfeit))
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<Outcome, StepError> {
        let (rules, board) = (self.rules, self.scene.board);
        let no_move = || Ok(Outcome::without_landing(Reason::NoMove));
        let may_enter = rules.entry().is_empty()
            || self.progress.from != board.start()
            || rules.entry().binary_search(&self.progress.roll.total()).is_ok();
        if self.report(Cause::Entry, !may_enter) {
            return no_move();
        }
        moment!(self.on_roll);
        let cx = self.progress.context(board);
        if self.progress.stays {
            return no_move();
        }
        let may_move = rules.house_rule.may_move(&cx, &mut self.memories.house);
        if self.report(Cause::HouseRuleHeld, !may_move) {
            return no_move();
        }
        let walked = self.progress.walk(board, &rules.overshoot)?;
        if self.report(Cause::Overshoot, walked == Walked::NotAtAll) {
            return no_move();
        }
        let (landed, bounced) = (Some(self.progress.cell), walked == Walked::Bounced);
        self.arrive()?;
        Ok(Outcome { landed, bounced, ..self.come_to_rest(&cx)? })
    }

    /// Goes from landing to landing, and leaves the pawn on the last, before its jump.
    #[inline(always)]
    fn arrive(&mut self) -> Result<(), StepError> {
        let board = self.scene.board;
        for landing in 1..=MAX_LANDINGS {
            self.inputs.see(Sighting::Landing(self.progress.cell));
            self.progress.jump = board.jump_from(self.progress.cell);
            if self.progress.cell == board.goal() {
                break;
            }
            if landing == MAX_LANDINGS {
                self.inputs.see(Sighting::LastLanding);
                break;
            }
            moment!(self.on_arrive);
            if self.progress.sequel.take() != Some(Sequel::Lands) {
                break;
            }
        }
        Ok(())
    }

    /// Takes the jump, then runs `on_land`, the `rest` rules, the cells and the interaction.
    #[inline(always)]
    fn come_to_rest(&mut self, cx: &Context<'_>) -> Result<Outcome, StepError> {
        let (rules, board, goal) = (self.rules, self.scene.board, self.scene.board.goal());
        let (last_landing, cells) = (self.progress.cell, &rules.settings.special_cells);
        let mut landing = Landing::new(board, cells, last_landing, self.progress.jump);
        let after_jump = landing.cell();
        rules.house_rule.on_land(cx, &mut landing, &mut self.memories.house);
        self.report(Cause::HouseRuleMoved, landing.cell() != after_jump);
        self.progress.cell = check_landing(board, landing.cell(), || rules.house_rule.name())?;
        self.progress.jump = landing.jump();
        if let Some(jump) = landing.jump() {
            self.inputs.see(Sighting::Jump(jump));
        }

        let notes_before_jump = self.journal.notes();
        let mut outcome = Outcome::without_landing(Reason::Win);
        if landing.cell() != goal {
            moment!(self.on_rest);
            outcome.effect = landing.effect_on(self.progress.cell);
            let cause =
                if landing.has_chosen_effect() { Cause::HouseRuleEffect } else { Cause::Cell };
            self.report(cause, outcome.effect != Effect::None);
            if let Some(interaction) = rules.acting_interaction() {
                self.interact(interaction, cx, &mut outcome)?;
            }
            outcome.reason = Reason::after(self.progress.jump);
        }
        if self.journal.notes() > 0 {
            let hops = hops_of(last_landing, landing.jump(), landing.cell(), &rules.house_rule);
            self.journal.write().notes.splice(notes_before_jump..notes_before_jump, hops);
        }
        Ok(outcome)
    }

    #[inline(always)]
    fn interact(
        &mut self,
        interaction: &R::Interaction,
        cx: &Context<'_>,
        outcome: &mut Outcome,
    ) -> Result<(), StepError> {
        let Scene { positions, seat: mover, .. } = self.scene;
        let (moves, rests_on) = (self.journal.rival_moves().to_vec(), self.progress.cell);
        let after_moves = (!moves.is_empty()).then(|| with_moves(positions, &moves));
        let seen = after_moves.as_deref().unwrap_or(positions);
        let effect = outcome.effect;
        let mut table = Table { cx: *cx, positions: seen, mover, to: rests_on, effect, moves };
        let moves_by_rules = table.moves.len();
        interaction.after_move(&mut table);
        self.report(Cause::InteractionEffect, table.effect != effect);
        outcome.effect = table.effect;
        if !self.report(Cause::Interaction, table.moves.len() > moves_by_rules) {
            return Ok(());
        }
        let (to, moves) = table.settle(positions, || interaction.name())?;
        self.journal.write().rival_moves = moves;
        if to != rests_on {
            (self.progress.cell, self.progress.jump) = (to, None);
            if self.journal.notes() > 0 {
                self.journal.write().notes.push(put(interaction.name(), rests_on, to));
            }
        }
        Ok(())
    }

    /// Reports `cause` if it `applies`, and returns whether it does.
    #[inline(always)]
    fn report(&mut self, cause: Cause, applies: bool) -> bool {
        if applies {
            self.inputs.see(Sighting::Cause(cause));
        }
        applies
    }
}

fn with_moves(positions: &[u32], moves: &[Displacement]) -> Vec<u32> {
    let mut positions = positions.to_vec();
    moves.iter().for_each(|moved| positions[moved.seat] = moved.to);
    positions
}

/// The way from the last landing to the `cell` where the jump and `on_land` left the pawn. Only a roll with other notes
/// tells it: for any other, `landed`, `to` and `reason` say it all.
#[cold]
fn hops_of(
    last_landing: u32,
    jump: Option<Jump>,
    cell: u32,
    rule: &impl HouseRule,
) -> Vec<Note<usize>> {
    let before_jump = jump.map_or(cell, Jump::from);
    let moved = (before_jump != last_landing).then(|| put(rule.name(), last_landing, before_jump));
    moved.into_iter().chain(jump.map(Note::of_jump)).collect()
}

fn put(rule: String, from: u32, to: u32) -> Note<usize> {
    Note { rule: rule.into(), rival: None, deed: Deed::Hop { from, to, by: Travel::Put } }
}
