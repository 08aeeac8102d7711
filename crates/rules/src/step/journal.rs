//! What rules have done in a roll beyond moving its pawn, and which of them did it.

use ladders_dice::DiceSpec;

use super::{Inputs, Sighting, Telling};
use crate::{Card, Deed, Displacement, Need, Note, StepError};

/// Most rolls leave it empty, and then it costs them nothing.
pub(crate) struct Journal {
    pub(crate) telling: Telling,
    pub(crate) questions: u32,
    /// Whether a rule has acted since one was last credited.
    has_acted: bool,
    /// Whether the present hook has done anything. If not, the step need not look for a fault.
    pub(super) is_touched: bool,
    pub(crate) entries: Option<Box<Entries>>,
}

#[derive(Default)]
pub(crate) struct Entries {
    pub(crate) dice: Option<DiceSpec>,
    /// The move of each rival that was placed, from its cell before the roll, in seat order.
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

impl Journal {
    #[inline(always)]
    pub(crate) fn new(telling: Telling) -> Self {
        Self { telling, questions: 0, has_acted: false, is_touched: false, entries: None }
    }

    #[inline(always)]
    pub(crate) fn write(&mut self) -> &mut Entries {
        // A call that was given the journal would keep it out of registers.
        if self.entries.is_none() {
            self.entries = Some(Entries::blank());
        }
        self.entries.as_mut().expect("there are entries now")
    }

    /// Records what the acting rule did to the mover, or to a `rival`.
    #[inline]
    pub(crate) fn note(&mut self, rival: Option<usize>, deed: impl FnOnce() -> Deed) {
        (self.has_acted, self.is_touched) = (true, true);
        if self.telling == Telling::Notes && !self.has_failed() {
            self.write().uncredited.push((rival, deed()));
        }
    }

    /// Keeps the first fault. The hook runs on to its end, so that it needs no `?`.
    #[cold]
    pub(crate) fn fail(&mut self, fault: StepError) {
        (self.has_acted, self.is_touched) = (true, true);
        self.write().fault.get_or_insert(fault);
    }

    #[inline(always)]
    pub(crate) fn has_failed(&self) -> bool {
        self.entries.as_ref().is_some_and(|entries| entries.fault.is_some())
    }

    #[inline]
    pub(super) fn take_fault(&mut self) -> Result<(), StepError> {
        self.entries.as_mut().and_then(|entries| entries.fault.take()).map_or(Ok(()), Err)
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
            let name = name();
            if self.telling == Telling::WhoActs {
                inputs.see(Sighting::Acted(name.as_ref()));
            }
            if let Some(entries) = &mut self.entries {
                entries.credit(name.as_ref());
            }
        }
    }

    /// The number of notes so far.
    #[inline(always)]
    pub(crate) fn notes(&self) -> usize {
        self.entries.as_ref().map_or(0, |entries| entries.notes.len())
    }

    #[inline(always)]
    pub(crate) fn rival_moves(&self) -> &[Displacement] {
        self.entries.as_ref().map_or(&[], |entries| &entries.rival_moves)
    }
}

impl Entries {
    #[cold]
    fn blank() -> Box<Self> {
        Box::default()
    }

    fn credit(&mut self, name: &str) {
        let note = |(rival, deed)| Note { rule: name.into(), rival, deed };
        self.notes.extend(self.uncredited.drain(..).map(note));
        let Some(fault) = self.fault.as_mut().filter(|_| !self.is_fault_credited) else { return };
        self.is_fault_credited = true;
        if let StepError::Needs(need) = fault
            && let Need::Answer(question) = &mut **need
        {
            name.clone_into(&mut question.rule);
            question.notes = std::mem::take(&mut self.notes);
        } else if let Some(policy) = fault.policy_mut().filter(|policy| policy.is_empty()) {
            name.clone_into(policy);
        }
    }
}
