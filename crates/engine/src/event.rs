use std::fmt;
use std::sync::Arc;

use ladders_dice::Roll;
use ladders_rules::{Reason, Transition};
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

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

    /// The cell that the roll reached, before any jump or house rule; `None` without a landing.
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

    /// Whether the roll passed the goal, and the overshoot policy sent the pawn back short of it.
    pub fn bounced(&self) -> bool {
        self.bounced
    }

    /// Whether the same turn goes on with another roll.
    pub fn rolls_again(&self) -> bool {
        self.rolls_again
    }

    /// Whether the landing costs the player their next turn.
    pub fn loses_turn(&self) -> bool {
        self.loses_turn
    }

    /// The rivals whose cells changed, in seat order.
    pub fn displaced(&self) -> &[Displaced] {
        &self.displaced
    }

    /// The players who spent a lost turn before the next roll, in order.
    pub fn passed_over(&self) -> impl ExactSizeIterator<Item = &str> {
        self.passed_over.iter().map(|name| &**name)
    }

    /// Who rolls next, or `None` if this roll ended the game.
    pub fn next_player(&self) -> Option<&str> {
        self.next.as_deref()
    }

    /// Names each field in which this stored event differs from the `replayed` one.
    pub(crate) fn differences(&self, replayed: &Self) -> String {
        let mut differences = Vec::new();
        macro_rules! compare {
            ($($field:ident),+) => {
                let Self { $($field),+ } = self;
                $(if *$field != replayed.$field {
                    let (name, given) = (stringify!($field), &replayed.$field);
                    differences.push(format!("{name} is {:?}, but the rules give {given:?}", $field));
                })+
            };
        }
        compare!(
            number,
            player,
            faces,
            from,
            landed,
            to,
            reason,
            bounced,
            rolls_again,
            loses_turn,
            displaced,
            passed_over,
            next
        );
        differences.join("; ")
    }
}

impl fmt::Display for TurnResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, faces, from, to, .. } = self;
        write!(f, "{player} rolls {faces}: ")?;
        match (self.landed, self.reason) {
            (None, Reason::Forfeit) if from == to => write!(f, "forfeit, stays on {to}")?,
            (None, Reason::Forfeit) => write!(f, "forfeit, {from} -> {to}")?,
            (None, _) => write!(f, "cannot move, stays on {to}")?,
            (Some(landed), reason) => {
                let bounce = if self.bounced { " on the bounce" } else { "" };
                write!(f, "{from} -> {landed}{bounce}")?;
                match reason {
                    Reason::Snake | Reason::Ladder => write!(f, ", {reason} to {to}")?,
                    _ if landed != *to => write!(f, ", then to {to}")?,
                    _ => {}
                }
            }
        }
        if self.reason == Reason::Win {
            f.write_str(", finishes")?;
        }
        for Displaced { player, from, to } in &self.displaced {
            write!(f, ", sends {player} {from} -> {to}")?;
        }
        if self.rolls_again {
            f.write_str(", rolls again")?;
        }
        if self.loses_turn {
            f.write_str(", will miss a turn")?;
        }
        self.passed_over().try_for_each(|name| write!(f, "; {name} misses a turn"))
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
