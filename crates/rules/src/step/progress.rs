//! A roll while it is being played.

use ladders_board::{Board, Jump};
use ladders_dice::{DiceSpec, Roll};

use super::{Inputs, Sighting, Telling};
use crate::{Card, Context, Deed, Displacement, Move, Need, Note, OvershootPolicy, StepError};

/// All that the rules have decided so far. None of it is in the state yet.
pub(crate) struct Progress {
    pub(crate) telling: Telling,
    pub(crate) from: u32,
    pub(crate) cell: u32,
    pub(crate) roll: Option<Roll>,
    pub(crate) steps: i32,
    pub(crate) stays: bool,
    /// At a landing, the jump that is about to be taken. Later, the one that led to `cell`.
    pub(crate) jump: Option<Jump>,
    /// Set by a move that ends the present landing.
    pub(crate) sequel: Option<Sequel>,
    pub(crate) again: Option<bool>,
    pub(crate) skip: u8,
    pub(crate) questions: u32,
    /// Whether a rule has acted since one was last credited.
    has_acted: bool,
    pub(crate) rare: Option<Box<Rare>>,
}

/// What follows a move at a landing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    Lands,
    Rests,
}

/// What most rolls do without. It is kept behind one pointer, so that they do not pay for it.
#[derive(Default)]
pub(crate) struct Rare {
    pub(crate) dice: Option<DiceSpec>,
    /// The net move of each rival that a rule has placed, in seat order.
    pub(crate) rival_moves: Vec<Displacement>,
    pub(crate) rival_skips: Vec<(usize, u8)>,
    /// The name of the deck of each card that was drawn.
    pub(crate) drawn: Vec<String>,
    /// The card for the next question.
    pub(crate) card: Option<Card>,
    pub(crate) notes: Vec<Note<usize>>,
    /// The deeds that wait for the name of their rule.
    uncredited: Vec<(Option<usize>, Deed)>,
    fault: Option<StepError>,
    is_fault_credited: bool,
}

/// How a walk by the present steps ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walked {
    Landed,
    Bounced,
    NotAtAll,
}

impl Progress {
    #[inline(always)]
    pub(crate) fn new(from: u32, telling: Telling) -> Self {
        Self {
            telling,
            from,
            cell: from,
            roll: None,
            steps: 0,
            stays: false,
            jump: None,
            sequel: None,
            again: None,
            skip: 0,
            questions: 0,
            has_acted: false,
            rare: None,
        }
    }

    pub(crate) fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    #[inline(always)]
    pub(crate) fn thrown(&self) -> Roll {
        self.roll.expect("only the moments after the throw read the roll")
    }

    #[inline(always)]
    pub(crate) fn context<'a>(&self, board: &'a Board) -> Context<'a> {
        let target = self.cell.saturating_add_signed(self.steps);
        Context { board, roll: self.thrown(), from: self.from, target }
    }

    /// Moves the pawn by its steps. Every walk comes through here, so none passes the goal.
    #[inline(always)]
    pub(crate) fn walk<O: OvershootPolicy + ?Sized>(
        &mut self,
        board: &Board,
        overshoot: &O,
    ) -> Result<Walked, StepError> {
        let (cx, goal) = (self.context(board), board.size());
        if cx.target <= goal {
            self.cell = cx.target.max(board.start());
            return Ok(Walked::Landed);
        }
        let Move::To(cell) = overshoot.resolve(&cx) else { return Ok(Walked::NotAtAll) };
        self.cell = check_cell(board, cell, goal, || overshoot.name())?;
        if cell == goal {
            return Ok(Walked::Landed);
        }
        self.steps = -self.steps;
        Ok(Walked::Bounced)
    }

    /// Records what the acting rule did to the mover, or to a `rival`.
    #[inline]
    pub(crate) fn note(&mut self, rival: Option<usize>, deed: impl FnOnce() -> Deed) {
        self.has_acted = true;
        if self.telling == Telling::Notes && !self.has_failed() {
            self.rare().uncredited.push((rival, deed()));
        }
    }

    /// Keeps the first fault. The hook runs on to its end, so that it needs no `?`.
    #[cold]
    pub(crate) fn fail(&mut self, fault: StepError) {
        self.has_acted = true;
        self.rare().fault.get_or_insert(fault);
    }

    #[inline(always)]
    pub(crate) fn has_failed(&self) -> bool {
        self.rare.as_ref().is_some_and(|rare| rare.fault.is_some())
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.sequel.is_some() || self.has_failed()
    }

    /// Puts a rule's name to all that was done since the last call.
    #[inline(always)]
    pub(crate) fn credit<S: AsRef<str>>(
        &mut self,
        inputs: &mut dyn Inputs,
        name: impl FnOnce() -> S,
    ) {
        let has_acted = std::mem::take(&mut self.has_acted);
        if has_acted && (self.telling != Telling::Nothing || self.has_failed()) {
            self.credit_to(inputs, name().as_ref());
        }
    }

    fn credit_to(&mut self, inputs: &mut dyn Inputs, name: &str) {
        if self.telling == Telling::WhoActs {
            inputs.see(Sighting::Acted(name));
        }
        let Some(rare) = &mut self.rare else { return };
        let note = |(rival, deed)| Note { rule: name.into(), rival, deed };
        rare.notes.extend(rare.uncredited.drain(..).map(note));
        let Some(fault) = rare.fault.as_mut().filter(|_| !rare.is_fault_credited) else { return };
        rare.is_fault_credited = true;
        if let StepError::Needs(need) = fault
            && let Need::Answer(question) = &mut **need
        {
            name.clone_into(&mut question.rule);
            question.notes = std::mem::take(&mut rare.notes);
        } else if let Some(policy) = fault.policy_mut().filter(|policy| policy.is_empty()) {
            name.clone_into(policy);
        }
    }

    #[inline(always)]
    pub(crate) fn take_fault(&mut self) -> Result<(), StepError> {
        self.rare.as_mut().and_then(|rare| rare.fault.take()).map_or(Ok(()), Err)
    }

    /// The number of notes so far.
    #[inline(always)]
    pub(crate) fn notes(&self) -> usize {
        self.rare.as_ref().map_or(0, |rare| rare.notes.len())
    }
}

/// Every cell that a policy names passes through here, which keeps all pawns in range.
#[inline]
pub(crate) fn check_cell(
    board: &Board,
    cell: u32,
    last: u32,
    policy: impl FnOnce() -> String,
) -> Result<u32, StepError> {
    let first = board.start();
    if (first..=last).contains(&cell) {
        Ok(cell)
    } else {
        Err(StepError::BadCell { policy: policy(), cell, first, last })
    }
}
