mod data;
mod sentence;

use std::fmt;
use std::sync::Arc;

use ladders_dice::Roll;
use ladders_rules::internal::Notes;
use ladders_rules::{Note, Reason, Transition};
use serde::{Deserialize, Serialize};

/// One roll and all that it did: the event behind history, observers, replay and records. It
/// displays as a sentence.
///
/// ```
/// # use {ladders_board::Board, ladders_engine::Game};
/// let turn = Game::new(Board::classic(), ["alice", "bob"])?.roll(4)?;
/// assert_eq!((turn.from(), turn.landed(), turn.to()), (0, Some(4), 14));
/// assert_eq!(turn.to_string(), "alice rolls 4: 0 -> 4, ladder to 14");
/// # Ok::<(), ladders_engine::GameError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct TurnResult {
    number: u64,
    player: Arc<str>,
    faces: Roll,
    from: u32,
    landed: Option<u32>,
    to: u32,
    reason: Reason,
    bounced: bool,
    rolls_again: bool,
    loses_turn: bool,
    displaced: Box<[Displaced]>,
    passed_over: Box<[Arc<str>]>,
    next: Option<Arc<str>>,
    notes: Notes<Arc<str>>,
}

/// Calls a macro with the fields that every event shows: all but `notes`.
macro_rules! for_the_plain_fields {
    ($then:ident) => {
        $then! {
            number player faces from landed to reason bounced rolls_again loses_turn displaced
            passed_over next
        }
    };
}
use for_the_plain_fields;

impl TurnResult {
    pub(crate) fn new(
        number: u64,
        transition: &Transition,
        next: Option<usize>,
        names: &[Arc<str>],
    ) -> Self {
        let name = |seat: usize| Arc::clone(&names[seat]);
        let displaced = transition.displaced().iter().map(|rival| Displaced {
            player: name(rival.seat()),
            from: rival.from(),
            to: rival.to(),
        });
        let notes = transition.notes().iter().map(|note| note.map_rival(|&seat| name(seat)));
        Self {
            number,
            player: name(transition.seat()),
            faces: transition.roll(),
            from: transition.from(),
            landed: transition.landed(),
            to: transition.to(),
            reason: transition.reason(),
            bounced: transition.bounced(),
            rolls_again: transition.rolls_again(),
            loses_turn: transition.loses_turn(),
            displaced: displaced.collect(),
            passed_over: transition.passed_over().iter().copied().map(name).collect(),
            next: next.map(name),
            notes: Vec::from_iter(notes).into(),
        }
    }

    /// The number of the roll in its game, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Who rolled.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The roll, with its faces.
    pub fn roll(&self) -> Roll {
        self.faces
    }

    /// The pawn's cell before the roll.
    pub fn from(&self) -> u32 {
        self.from
    }

    /// The cell of the first landing, before any jump or house rule; `None` without a landing.
    pub fn landed(&self) -> Option<u32> {
        self.landed
    }

    /// The cell where the pawn rests.
    pub fn to(&self) -> u32 {
        self.to
    }

    /// Why it rests there.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Whether the roll passed the last cell, and the overshoot policy sent the pawn back.
    pub fn bounced(&self) -> bool {
        self.bounced
    }

    /// Whether the same turn goes on with another roll.
    pub fn rolls_again(&self) -> bool {
        self.rolls_again
    }

    /// Whether the roll costs the player a turn or more.
    pub fn loses_turn(&self) -> bool {
        self.loses_turn
    }

    /// The rivals whose cells changed, in seat order.
    pub fn displaced(&self) -> &[Displaced] {
        &self.displaced
    }

    /// The players who spent a lost turn before the next roll, in order, once for each turn.
    pub fn passed_over(&self) -> impl ExactSizeIterator<Item = &str> {
        self.passed_over.iter().map(|name| &**name)
    }

    /// Who rolls next, or `None` if this roll ended the game.
    pub fn next_player(&self) -> Option<&str> {
        self.next.as_deref()
    }

    /// What house rules did, in order. With `from` and `landed`, their hops give the pawn's whole
    /// way. A roll that only the built-in rules touched has none.
    pub fn notes(&self) -> &[Note] {
        self.notes.all()
    }

    /// The index of the option that each question of the roll was answered with, in order.
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        self.notes.answers()
    }

    /// Names each field in which this stored event differs from the `replayed` one.
    pub(crate) fn differences(&self, replayed: &Self) -> String {
        let mut differences = Vec::new();
        let mut differs = |name: &str, stored: &dyn fmt::Debug, given: &dyn fmt::Debug| {
            differences.push(format!("{name} is {stored:?}, but the rules give {given:?}"));
        };
        macro_rules! compare {
            ($($field:ident)+) => {$(
                if self.$field != replayed.$field {
                    differs(stringify!($field), &self.$field, &replayed.$field);
                }
            )+};
        }
        for_the_plain_fields!(compare);
        if self.notes != replayed.notes {
            let told = |note: &Note| format!("{}: {note}", note.rule());
            let all = |event: &Self| Vec::from_iter(event.notes().iter().map(told));
            differs("notes", &all(self), &all(replayed));
        }
        differences.join("; ")
    }
}

// Users' snapshots may hold the debug form, so it shows notes only where there are some.
impl fmt::Debug for TurnResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("TurnResult");
        macro_rules! show {
            ($($field:ident)+) => { $(shown.field(stringify!($field), &self.$field);)+ };
        }
        for_the_plain_fields!(show);
        if !self.notes().is_empty() {
            shown.field("notes", &self.notes());
        }
        shown.finish()
    }
}

/// A rival's move in a [`TurnResult`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Displaced {
    player: Arc<str>,
    from: u32,
    to: u32,
}

impl Displaced {
    /// The rival.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The rival's cell before the roll.
    pub fn from(&self) -> u32 {
        self.from
    }

    /// The rival's cell after it.
    pub fn to(&self) -> u32 {
        self.to
    }
}
