//! The games that are played side by side in lanes.

use super::lookout::Game;
use super::row::{LANES, Row};

pub(super) struct Games {
    /// A ring of the pawns in the order of their turns, from the row `head`.
    pub(super) pawns: Vec<Row>,
    pub(super) head: usize,
    pub(super) shared: Row,
    /// All ones until the game is won.
    pub(super) live: Row,
    /// Since the last check: all steps, those that ended no turn, and those that were no roll.
    pub(super) steps: Row,
    pub(super) rolls_again: Row,
    pub(super) lost_turns: Row,
    /// The turns and rolls before that check.
    pub(super) earlier: [(u64, u64); LANES],
}

impl Games {
    pub(super) fn new(first: &[u32]) -> Self {
        let [shared, steps, rolls_again, lost_turns] = [Row::of(0u16); 4];
        let pawns = first.iter().map(|&pawn| Row::of(pawn as u16)).collect();
        let (live, earlier) = (Row::of(u16::MAX), [(0, 0); LANES]);
        Self { pawns, head: 0, shared, live, steps, rolls_again, lost_turns, earlier }
    }

    /// The head has moved on a row. In the lanes whose mask is set the pawns move with it, so that
    /// the turn stays with the same one.
    #[inline(always)]
    pub(super) fn hold_back(&mut self, masks: impl Fn(usize) -> u16) {
        let mut carried = self.pawns[self.pawns.len() - 1];
        for row in &mut self.pawns {
            for lane in 0..LANES {
                let swap = (row[lane] ^ carried[lane]) & masks(lane);
                row[lane] ^= swap;
                carried[lane] ^= swap;
            }
        }
    }

    /// Sets out a new game in each lane that is not live.
    #[inline(always)]
    pub(super) fn begin_anew(&mut self, first: &[u32]) {
        let live = std::mem::replace(&mut self.live, Row::of(u16::MAX));
        let (before, after) = self.pawns.split_at_mut(self.head);
        for (row, &pawn) in after.iter_mut().chain(before).zip(first) {
            for lane in 0..LANES {
                row[lane] = row[lane] & live[lane] | pawn as u16 & !live[lane];
            }
        }
        for lane in 0..LANES {
            self.shared[lane] &= live[lane];
        }
        self.clear_counts(&live);
    }

    #[inline(always)]
    pub(super) fn clear_counts(&mut self, kept: &Row) {
        for counts in [&mut self.steps, &mut self.rolls_again, &mut self.lost_turns] {
            for lane in 0..LANES {
                counts[lane] &= kept[lane];
            }
        }
    }

    /// The turns and rolls in `lane` since the last check.
    #[inline(always)]
    pub(super) fn counts(&self, lane: usize) -> (u64, u64) {
        let steps = self.steps[lane];
        ((steps - self.rolls_again[lane]).into(), (steps - self.lost_turns[lane]).into())
    }

    /// Adds those to the earlier ones, and returns the rolls.
    #[inline(always)]
    pub(super) fn put_counts_aside(&mut self, lane: usize) -> u64 {
        let (turns, rolls) = self.counts(lane);
        self.earlier[lane].0 += turns;
        self.earlier[lane].1 += rolls;
        rolls
    }

    /// The pawns of `lane` in the order of their next turns.
    pub(super) fn in_turn(&self, lane: usize) -> impl Iterator<Item = u32> {
        let (before, after) = self.pawns.split_at(self.head);
        after.iter().chain(before).map(move |row| row[lane].into())
    }

    pub(super) fn game(&self, lane: usize) -> Game {
        let (turns, rolls) = self.earlier[lane];
        let mut pawns = Vec::from_iter(self.in_turn(lane));
        let mover = (turns % pawns.len() as u64) as usize;
        pawns.rotate_right(mover);
        Game { pawns, mover, shared: self.shared[lane] as u8, turns, rolls }
    }
}
