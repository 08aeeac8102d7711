//! An event as one line of text.

use std::fmt;

use ladders_rules::internal::Printable;
use ladders_rules::{Deed, Note, Reason};

use super::{Displaced, TurnResult};

/// What house rules did follows in brackets, as in
/// `alice rolls 2+3: 0 -> 5, then to 10 (goose: 5 -> 10)`.
impl fmt::Display for TurnResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, faces, from, to, .. } = self;
        // The short form tells a jump from the first landing. Any longer way is left to the notes.
        let is_direct =
            !self.own_deeds().any(|deed| matches!(deed, Deed::Hop { .. }) && !deed.is_jump());
        write!(f, "{player} rolls {faces}: ")?;
        match (self.landed, self.reason) {
            (None, Reason::Forfeit) if from == to => write!(f, "forfeit, stays on {to}")?,
            (None, Reason::Forfeit) => write!(f, "forfeit, {from} -> {to}")?,
            (None, _) => write!(f, "cannot move, stays on {to}")?,
            (Some(landed), reason) => {
                let bounce = if self.bounced { " on the bounce" } else { "" };
                write!(f, "{from} -> {landed}{bounce}")?;
                match reason {
                    Reason::Snake | Reason::Ladder if is_direct => write!(f, ", {reason} to {to}")?,
                    _ if landed != *to || !is_direct => write!(f, ", then to {to}")?,
                    _ => {}
                }
            }
        }
        let notes = self.notes().iter().filter(|note| !(is_direct && note.deed().is_jump()));
        write_notes(f, notes)?;
        if self.reason == Reason::Win {
            f.write_str(", finishes")?;
        }
        for Displaced { player, from, to } in &self.displaced {
            write!(f, ", sends {player} {from} -> {to}")?;
        }
        if self.rolls_again {
            f.write_str(", rolls again")?;
        }
        match self.lost_turns() {
            0 => {}
            1 => f.write_str(", will miss a turn")?,
            turns => write!(f, ", will miss {turns} turns")?,
        }
        self.passed_over().try_for_each(|name| write!(f, "; {name} misses a turn"))
    }
}

impl TurnResult {
    fn own_deeds(&self) -> impl Iterator<Item = &Deed> {
        self.notes().iter().filter(|note| note.rival().is_none()).map(Note::deed)
    }

    fn lost_turns(&self) -> u8 {
        let turns = |deed: &Deed| if let &Deed::Skip { turns } = deed { turns } else { 0 };
        if self.loses_turn { self.own_deeds().map(turns).fold(1, u8::max) } else { 0 }
    }
}

/// Each rule is named once for the notes that it made in a row.
fn write_notes<'a>(
    f: &mut fmt::Formatter<'_>,
    notes: impl Iterator<Item = &'a Note>,
) -> fmt::Result {
    let mut previous: Option<&Note> = None;
    for note in notes {
        let rule = Printable(note.rule());
        match previous {
            None => write!(f, " ({rule}: {note}")?,
            Some(last) if last.rule() != note.rule() => write!(f, "; {rule}: {note}")?,
            Some(last) if ends_a_sentence(last) => write!(f, " {note}")?,
            Some(_) => write!(f, ", {note}")?,
        }
        previous = Some(note);
    }
    previous.map_or(Ok(()), |_| f.write_str(")"))
}

fn ends_a_sentence(note: &Note) -> bool {
    matches!(note.deed(), Deed::Say { text } if text.ends_with(['.', '!', '?']))
}
