//! Who sits at a game, who has left it, and who has not been heard from.

use ladders_engine::TurnResult;

use super::{By, Damage, Seat};
use crate::secret::TokenHash;

#[derive(Default)]
pub(crate) struct Seating {
    seats: Vec<Seat>,
    /// The seats that have been given up, as they were, so that a request for one can be repeated.
    former: Vec<Seat>,
    /// The people who have not yet come to this rematch.
    awaited: Vec<String>,
    /// By seat, the turns that the server has played since a person last rolled or answered.
    idle_turns: Vec<u32>,
    /// The rolls and answers that it has made since then.
    idle_moves: usize,
}

impl Seating {
    pub(crate) fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.seats.iter().map(|seat| seat.name.as_str()).collect()
    }

    pub(crate) fn awaited(&self) -> &[String] {
        &self.awaited
    }

    pub(super) fn former(&self) -> &[Seat] {
        &self.former
    }

    pub(super) fn named(&self, name: &str) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.name == name)
    }

    pub(super) fn holder_of(&self, token: Option<&TokenHash>) -> Option<&Seat> {
        let token = token?;
        self.seats.iter().find(|seat| seat.token.as_ref() == Some(token))
    }

    pub(super) fn idle_turns(&self, seat: usize) -> u32 {
        self.idle_turns.get(seat).copied().unwrap_or(0)
    }

    pub(super) fn idle_moves(&self) -> usize {
        self.idle_moves
    }

    pub(super) fn add(&mut self, seat: Seat) {
        self.seats.push(seat);
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<(), Damage> {
        let seat = self.seats.remove(self.place_of(name)?);
        self.former.push(seat);
        Ok(())
    }

    pub(super) fn give_to_bot(&mut self, name: &str) -> Result<(), Damage> {
        let (place, bot) =
            (self.place_of(name)?, Seat { name: name.into(), token: None, key: None });
        self.former.push(std::mem::replace(&mut self.seats[place], bot));
        self.welcome(name);
        Ok(())
    }

    pub(super) fn reorder(&mut self, names: &[String]) -> Result<(), Damage> {
        for name in names {
            let place = self.place_of(name)?;
            self.seats[place..].rotate_left(1);
        }
        if self.names() == names { Ok(()) } else { Err("the order is not of these seats".into()) }
    }

    pub(super) fn wait_for(&mut self, name: String) {
        self.awaited.push(name);
    }

    pub(super) fn welcome(&mut self, name: &str) {
        self.awaited.retain(|awaited| awaited != name);
    }

    /// Notes a roll or an answer for this seat, and the `event` if that finished the roll.
    pub(super) fn note_move(&mut self, seat: usize, by: Option<By>, event: Option<&TurnResult>) {
        if matches!(by, Some(By::Timer | By::Bot)) {
            self.idle_turns.resize(self.seats.len(), 0);
            self.idle_turns[seat] += u32::from(event.is_some_and(|event| !event.rolls_again()));
            self.idle_moves += 1;
        } else {
            self.idle_turns.clear();
            self.idle_moves = 0;
            self.awaited.retain(|name| *name != self.seats[seat].name);
        }
    }

    fn place_of(&self, name: &str) -> Result<usize, Damage> {
        let place = self.seats.iter().position(|seat| seat.name == name);
        place.ok_or_else(|| format!("{name:?} has no seat").into())
    }
}
