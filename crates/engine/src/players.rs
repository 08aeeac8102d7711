use std::collections::HashMap;
use std::sync::Arc;

use ladders_rules::{MAX_PLAYERS, SeatingError, Transition};

use crate::{GameError, TurnResult};

pub(crate) const MAX_NAME_LENGTH: usize = 64;

/// The names at a table, in seat order: trimmed, non-empty, distinct and printable.
#[derive(Clone, Debug)]
pub struct Players {
    names: Vec<Arc<str>>,
    seats: HashMap<Arc<str>, usize>,
}

impl Players {
    /// Checks the names.
    ///
    /// # Errors
    ///
    /// As [`Game::new`](crate::Game::new).
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, GameError> {
        let mut players = Self { names: Vec::new(), seats: HashMap::new() };
        let mut names = names.into_iter();
        for (seat, name) in names.by_ref().take(MAX_PLAYERS).enumerate() {
            let name: Arc<str> = checked_name(seat, name.as_ref())?.into();
            if players.seats.insert(Arc::clone(&name), seat).is_some() {
                return Err(GameError::DuplicateName { name: name.to_string() });
            }
            players.names.push(name);
        }
        // The names may never end, so the rest are not counted one by one.
        let more = names.size_hint().0;
        if players.names.len() == MAX_PLAYERS && names.next().is_some() {
            let players = MAX_PLAYERS.saturating_add(more.max(1));
            return Err(SeatingError::TooManyPlayers { players }.into());
        }
        Ok(players)
    }

    /// The event for the roll with this `number`, after which the seat `next` is to roll.
    pub fn event(&self, number: u64, transition: &Transition, next: Option<usize>) -> TurnResult {
        TurnResult::new(number, transition, next, &self.names)
    }

    pub(crate) fn seat_of(&self, name: &str) -> Option<usize> {
        self.seats.get(name.trim()).copied()
    }

    pub(crate) fn name(&self, seat: usize) -> &str {
        &self.names[seat]
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }
}

fn checked_name(seat: usize, name: &str) -> Result<&str, GameError> {
    let name = name.trim();
    match name.chars().count() {
        0 => Err(GameError::EmptyName { seat }),
        length if length > MAX_NAME_LENGTH => {
            Err(GameError::LongName { start: name.chars().take(16).collect(), length })
        }
        _ if name.contains(char::is_control) => {
            Err(GameError::ControlInName { name: name.to_owned() })
        }
        _ => Ok(name),
    }
}
