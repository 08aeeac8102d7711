//! A bound on how fast games that play by themselves fill the store, however many there are.

use std::sync::atomic::{AtomicI64, Ordering};

use crate::clock::Millis;

/// The time between two moves, of any games in the same queue.
const BRISK: Millis = 5;
const SLOW: Millis = 50;
/// A game that nobody watches has so many brisk moves, which is enough for most to end.
const BRISK_MOVES: usize = 500;
/// A larger entry counts as several moves.
const BYTES_OF_A_MOVE: usize = 1_024;

/// Three queues, each known by the time of its last place. A game holds one place at a time, so
/// the games in a queue take turns.
#[derive(Default)]
pub(super) struct Pace {
    watched: AtomicI64,
    young: AtomicI64,
    old: AtomicI64,
}

impl Pace {
    /// The time for the next move of a game that has made so many `moves` by itself, and whose
    /// last entry had so many `bytes`.
    pub(super) fn next_move(
        &self,
        now: Millis,
        is_watched: bool,
        moves: usize,
        bytes: usize,
    ) -> Millis {
        let (queue, step) = match moves {
            _ if is_watched => (&self.watched, BRISK),
            ..BRISK_MOVES => (&self.young, BRISK),
            _ => (&self.old, SLOW),
        };
        let step = step * (1 + bytes / BYTES_OF_A_MOVE) as Millis;
        queue.fetch_max(now, Ordering::Relaxed);
        queue.fetch_add(step, Ordering::Relaxed) + step
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_games_hold_up_neither_new_nor_watched_ones() {
        let pace = Pace::default();
        let endless = (0..200).map(|_| pace.next_move(1_000, false, BRISK_MOVES, 250));
        assert_eq!(endless.last(), Some(11_000));
        assert_eq!(pace.next_move(1_000, false, 0, 250), 1_005);
        assert_eq!(pace.next_move(1_000, true, BRISK_MOVES, 10_000), 1_050);
        assert_eq!(pace.next_move(20_000, false, BRISK_MOVES, 250), 20_050);
    }
}
