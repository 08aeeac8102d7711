//! Numbers the states of a whole table.

use ladders_board::Board;
use ladders_rules::internal::{Pawn, PawnMemory, SharedMemory, StateParts, Walk};
use ladders_rules::{Reason, Rules, State, Transition};
use rustc_hash::FxBuildHasher;

use crate::error::{AnalysisError, Result};
use crate::limits::Limits;

/// The most seats that fit a key.
pub(crate) const MAX_SEATS: usize = 8;

/// A state, packed: the pawns' numbers from the mover on, the number of the rest, and the mover.
pub(crate) type Key = [u64; 2];

const PAWN_BITS: usize = 96;
const MOVER_BITS: u32 = 3;

/// The states found so far. It packs each into a key, by numbering the parts that it meets.
pub(crate) struct Tables<R: Rules> {
    seats: usize,
    bits: usize,
    /// Whether states that differ only by turning the table are one.
    turns_the_table: bool,
    pawns: Walk<Pawn<PawnMemory<R>>, FxBuildHasher>,
    rests: Walk<(R::Streak, SharedMemory<R>), FxBuildHasher>,
    walk: Walk<Key, FxBuildHasher>,
    /// The parts of the state that was expanded last, most of which a roll leaves as they are.
    last: Parts,
}

#[derive(Clone, Copy, Default)]
struct Parts {
    pawns: [u32; MAX_SEATS],
    rest: u32,
    mover: usize,
}

impl<R: Rules> Tables<R> {
    /// Only `root` so far, which has from 2 to [`MAX_SEATS`] seats, and is not over.
    pub(crate) fn new(root: &State<R>, turns_the_table: bool, limits: Limits) -> Result<Self> {
        let seats = root.positions().len();
        let bits = (PAWN_BITS / seats).min(24);
        let mut tables = Self {
            seats,
            bits,
            turns_the_table,
            pawns: Walk::new(1 << bits),
            rests: Walk::new(1 << 24),
            walk: Walk::new(limits.states()),
            last: Parts::default(),
        };
        let key = tables.pack(root, root.current_seat().unwrap_or(0))?;
        tables.reach(key).map(|_| tables)
    }

    #[inline]
    fn key(&self, Parts { pawns, rest, mover }: Parts) -> Key {
        let seat = if self.turns_the_table { 0 } else { mover as u32 };
        let (earlier, from_mover) = pawns[..self.seats].split_at(mover);
        let in_order = from_mover.iter().chain(earlier).rev();
        let packed = in_order.fold(0, |key: u128, &pawn| key << self.bits | u128::from(pawn));
        let key = packed << 32 | u128::from(rest << MOVER_BITS | seat);
        [key as u64, (key >> 64) as u64]
    }

    #[inline]
    fn unpack(&self, [low, high]: Key) -> Parts {
        let (mover, rest) = (low as usize % (1 << MOVER_BITS), low as u32 >> MOVER_BITS);
        let mut packed = (u128::from(high) << 64 | u128::from(low)) >> 32;
        let mut pawns = [0; MAX_SEATS];
        for seat in (mover..self.seats).chain(0..mover) {
            pawns[seat] = packed as u32 & ((1 << self.bits) - 1);
            packed >>= self.bits;
        }
        Parts { pawns, rest, mover }
    }

    #[inline]
    fn pack(&mut self, state: &State<R>, mover: usize) -> Result<Key> {
        let mut parts = Parts { mover, ..self.last };
        for (seat, number) in parts.pawns[..self.seats].iter_mut().enumerate() {
            let pawn = state.pawn(seat);
            if self.pawns.states().get(*number as usize) != Some(&pawn) {
                *number = self.pawns.reach(&pawn).map_err(AnalysisError::too_many)?;
            }
        }
        let rest = (state.streak().clone(), state.shared().clone());
        if self.rests.states().get(parts.rest as usize) != Some(&rest) {
            parts.rest = self.rests.reach(&rest).map_err(AnalysisError::too_many)?;
        }
        Ok(self.key(parts))
    }

    /// The key of the state that a roll has led to, or `None` if it was a win.
    #[inline]
    pub(crate) fn key_after(&mut self, after: &State<R>, step: &Transition) -> Result<Option<Key>> {
        let next = after.current_seat().filter(|_| step.reason() != Reason::Win);
        next.map(|next| self.pack(after, next)).transpose()
    }

    /// The number of a state, which joins the queue if it is new.
    #[inline]
    pub(crate) fn reach(&mut self, key: Key) -> Result<u32> {
        self.walk.reach(&key).map_err(AnalysisError::too_many)
    }

    /// Makes `state` the oldest one that has not been handed out, and returns its mover.
    pub(crate) fn expand(&mut self, state: &mut State<R>) -> Option<usize> {
        let (number, key) = self.walk.expand()?;
        self.last = self.unpack(key);
        self.load(number, state);
        Some(self.last.mover)
    }

    pub(crate) fn load(&self, number: u32, state: &mut State<R>) {
        let Parts { pawns, rest, mover } = self.unpack(self.walk.states()[number as usize]);
        for (seat, &pawn) in pawns[..self.seats].iter().enumerate() {
            state.set_pawn(seat, self.pawns.states()[pawn as usize].clone());
        }
        let (streak, shared) = self.rests.states()[rest as usize].clone();
        state.set_shared(shared);
        state.set_turn(mover, streak);
    }

    pub(crate) fn find(&self, state: &State<R>) -> Option<u32> {
        let mover = state.current_seat().filter(|_| state.positions().len() == self.seats)?;
        let rest = self.rests.number_of(&(state.streak().clone(), state.shared().clone()))?;
        let mut pawns = [0; MAX_SEATS];
        for (seat, number) in pawns[..self.seats].iter_mut().enumerate() {
            *number = self.pawns.number_of(&state.pawn(seat))?;
        }
        self.walk.number_of(&self.key(Parts { pawns, rest, mover }))
    }

    /// Orders states by their leading pawn, then by the second, and so on, as far as 63 bits go.
    /// Any move forward raises it, and neighbours lead to neighbours, so a sweep reads memory in
    /// order.
    pub(crate) fn standing(state: &State<R>, board: &Board) -> u64 {
        let mut sorted = [0; MAX_SEATS];
        sorted.iter_mut().zip(state.positions()).for_each(|(place, &cell)| *place = cell);
        sorted.sort_unstable();
        let bits = board.size().ilog2() + 1;
        let leaders = sorted.iter().rev().take((63 / bits) as usize);
        leaders.fold(0, |standing, &cell| standing << bits | u64::from(cell))
    }
}

/// How many seats further on the next roll is made. A win counts as passing the turn on.
#[inline]
pub(crate) fn shift_of<R: Rules>(after: &State<R>, step: &Transition) -> usize {
    let (mover, seats) = (step.seat(), after.positions().len());
    match after.current_seat().filter(|_| step.reason() != Reason::Win) {
        Some(next) if next < mover => next + seats - mover,
        Some(next) => next - mover,
        None => 1,
    }
}
