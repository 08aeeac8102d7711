//! What rules tell of their doings, so that a reader can show a roll without knowing any rule.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ladders_board::Jump;
use ladders_dice::DiceSpec;
use serde::{Deserialize, Serialize};

use crate::{Card, QuestionKind};

/// One thing that a rule did in a roll. A `Player` is a name in an event, and a seat in a
/// [`Transition`](crate::Transition). It displays as the deed alone, without the rule's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note<Player = Arc<str>> {
    pub(crate) rule: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rival: Option<Player>,
    #[serde(flatten)]
    pub(crate) deed: Deed,
}

impl<Player> Note<Player> {
    /// The name of the rule. A jump of the board goes by `snake` or `ladder`.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The rival to whom it was done, or `None` for the player who rolled.
    pub fn rival(&self) -> Option<&Player> {
        self.rival.as_ref()
    }

    /// What was done.
    pub fn deed(&self) -> &Deed {
        &self.deed
    }

    /// The same note with its rival told another way, such as by name in place of seat.
    pub fn map_rival<Other>(&self, rename: impl FnOnce(&Player) -> Other) -> Note<Other> {
        let (rule, deed) = (Arc::clone(&self.rule), self.deed.clone());
        Note { rule, rival: self.rival.as_ref().map(rename), deed }
    }

    pub(crate) fn of_jump(jump: Jump) -> Self {
        let (rule, by) =
            if jump.is_snake() { ("snake", Travel::Snake) } else { ("ladder", Travel::Ladder) };
        let deed = Deed::Hop { from: jump.from(), to: jump.to(), by };
        Self { rule: rule.into(), rival: None, deed }
    }
}

/// What a [`Note`] tells. Serialised with its name under `kind`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum Deed {
    /// The rule said `text`.
    Say { text: String },
    /// The `question`, of the kind `asked` and perhaps with a `card`, was answered by the `option`
    /// with this `label`. The option counts from 0, and from 1 when it is serialised.
    #[non_exhaustive]
    Answer {
        asked: QuestionKind,
        question: String,
        #[serde(with = "counted_from_one")]
        option: usize,
        label: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        card: Option<Card>,
    },
    /// The `counter` of this name changed to `value`.
    Count { counter: String, value: u32 },
    /// The roll is thrown with these `dice`.
    Dice { dice: DiceSpec },
    /// The pawn is to move by these `steps`.
    Steps { steps: i32 },
    /// The pawn does not move, or not any further.
    Stay,
    /// The jump from this landing is not taken.
    IgnoreJump,
    /// A pawn went `from` one cell `to` another, `by` this way of travel.
    Hop { from: u32, to: u32, by: Travel },
    /// The player is to roll `again`, or not, whatever the dice say.
    Again { again: bool },
    /// A player loses these `turns`.
    Skip { turns: u8 },
}

impl Deed {
    /// Whether it is a hop along a snake or a ladder of the board, which is no rule's doing.
    pub fn is_jump(&self) -> bool {
        matches!(self, Self::Hop { by: Travel::Snake | Travel::Ladder, .. })
    }
}

/// How a pawn makes a [`Deed::Hop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Travel {
    /// Cell by cell, forwards or backwards.
    Walk,
    /// Past the last cell, and then to where the overshoot policy sent it.
    Bounce,
    /// Lifted and put down.
    Put,
    /// Down a snake.
    Snake,
    /// Up a ladder.
    Ladder,
}

impl<Player: fmt::Display> fmt::Display for Note<Player> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rival) = &self.rival {
            write!(f, "{rival} ")?;
        }
        match &self.deed {
            Deed::Say { text } => write!(f, "{}", Printable(text)),
            Deed::Answer { label, .. } => write!(f, "\"{}\"", Printable(label)),
            Deed::Count { counter, value } => write!(f, "{} = {value}", Printable(counter)),
            Deed::Dice { dice } => write!(f, "throws {dice}"),
            Deed::Steps { steps: steps @ ..0 } => write!(f, "moves back {}", steps.unsigned_abs()),
            Deed::Steps { steps } => write!(f, "moves {steps}"),
            Deed::Stay => f.write_str("stays"),
            Deed::IgnoreJump => f.write_str("no jump"),
            Deed::Hop { from, to, by: Travel::Bounce } => write!(f, "{from} -> {to} on the bounce"),
            Deed::Hop { from, to, .. } => write!(f, "{from} -> {to}"),
            Deed::Again { again: true } => f.write_str("earns a roll"),
            Deed::Again { again: false } => f.write_str("earns no roll"),
            Deed::Skip { turns: 1 } => f.write_str("loses a turn"),
            Deed::Skip { turns } => write!(f, "loses {turns} turns"),
        }
    }
}

/// The notes of a roll, behind one thin pointer, since most rolls have none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notes<Player>(Option<Box<Box<[Note<Player>]>>>);

impl<Player> Notes<Player> {
    /// The notes, in order.
    #[inline]
    pub fn all(&self) -> &[Note<Player>] {
        self.0.as_ref().map_or(&[], |notes| notes)
    }

    /// The answers that the roll took, in order.
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        self.all().iter().filter_map(|note| match note.deed {
            Deed::Answer { option, .. } => Some(option),
            _ => None,
        })
    }
}

impl<Player> Default for Notes<Player> {
    #[inline]
    fn default() -> Self {
        Self(None)
    }
}

impl<Player> From<Vec<Note<Player>>> for Notes<Player> {
    #[inline]
    fn from(notes: Vec<Note<Player>>) -> Self {
        Self((!notes.is_empty()).then(|| Box::new(notes.into())))
    }
}

impl<Player> Hash for Notes<Player> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.all().len().hash(hasher);
    }
}

/// Displays a user's text on one line, with nothing in it that could steer a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '\n' | '\r' | '\t' => f.write_char(' '),
            _ if letter.is_control() => write!(f, "{}", letter.escape_unicode()),
            _ => f.write_char(letter),
        })
    }
}

mod counted_from_one {
    use std::num::NonZeroUsize;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(index: &usize, to: S) -> Result<S::Ok, S::Error> {
        index.saturating_add(1).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
        Ok(NonZeroUsize::deserialize(from)?.get() - 1)
    }
}
