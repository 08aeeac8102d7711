//! The chain of all the pawns together, for rules under which they affect each other.

use ladders_board::Board;
use ladders_rules::internal::{Explore, Pawn, PawnMemory, StateParts, Walk};
use ladders_rules::{Properties, Reason, Rules, State, Variant};
use rustc_hash::FxBuildHasher;

use super::Odds;
use super::sweeps::Values;
use crate::chain::{Chain, Rows, turns_ended};
use crate::error::{AnalysisError, Result};
use crate::limits::{Budget, Limits};

/// A state, packed: the pawns' numbers from the mover on, the streak's number and the mover.
type Key = [u64; 2];

const PAWN_BITS: usize = 96;
const MOVER_BITS: u32 = 3;

/// Packs states into keys, by numbering the pawns and streaks that it meets.
struct Packer<R: Rules> {
    seats: usize,
    bits: usize,
    /// Where the rules treat all seats alike, states that differ only by turning the table are one.
    turns_the_table: bool,
    pawns: Walk<Pawn<PawnMemory<R>>, FxBuildHasher>,
    streaks: Walk<R::Streak, FxBuildHasher>,
}

impl<R: Rules> Packer<R> {
    fn new(seats: usize, turns_the_table: bool) -> Self {
        let bits = (PAWN_BITS / seats).min(24);
        let (pawns, streaks) = (Walk::new(1 << bits), Walk::new(1 << 24));
        Self { seats, bits, turns_the_table, pawns, streaks }
    }

    #[inline]
    fn key(&self, pawns: &[u32], mover: usize, streak: u32) -> Key {
        let seat = if self.turns_the_table { 0 } else { mover as u32 };
        let (earlier, from_mover) = pawns.split_at(mover);
        let in_order = from_mover.iter().chain(earlier).rev();
        let packed = in_order.fold(0, |key: u128, &pawn| key << self.bits | u128::from(pawn));
        let key = packed << 32 | u128::from(streak << MOVER_BITS | seat);
        [key as u64, (key >> 64) as u64]
    }

    /// Writes each seat's pawn into `pawns`, and returns the mover and the streak.
    #[inline]
    fn unpack(&self, [low, high]: Key, pawns: &mut [u32]) -> (usize, u32) {
        let (mover, streak) = (low as usize % (1 << MOVER_BITS), low as u32 >> MOVER_BITS);
        let mut packed = (u128::from(high) << 64 | u128::from(low)) >> 32;
        for seat in (mover..self.seats).chain(0..mover) {
            pawns[seat] = packed as u32 & ((1 << self.bits) - 1);
            packed >>= self.bits;
        }
        (mover, streak)
    }

    /// The key of `state`, in which most pawns are likely to be those of `before`.
    #[inline]
    fn pack(&mut self, state: &State<R>, mover: usize, before: &[u32]) -> Result<Key> {
        let mut pawns = [0; Rows::MAX_SEATS];
        for (seat, number) in pawns[..self.seats].iter_mut().enumerate() {
            let pawn = state.pawn(seat);
            *number = match before.get(seat) {
                Some(&same) if self.pawns.states()[same as usize] == pawn => same,
                _ => self.pawns.reach(&pawn).map_err(AnalysisError::too_many)?,
            };
        }
        let streak = self.streaks.reach(state.streak()).map_err(AnalysisError::too_many)?;
        Ok(self.key(&pawns[..self.seats], mover, streak))
    }

    fn find(&self, state: &State<R>) -> Option<Key> {
        let seats = 0..state.positions().len();
        let pawns: Vec<u32> =
            seats.map(|seat| self.pawns.number_of(&state.pawn(seat))).collect::<Option<_>>()?;
        let streak = self.streaks.number_of(state.streak())?;
        let mover = state.current_seat().filter(|_| pawns.len() == self.seats)?;
        Some(self.key(&pawns, mover, streak))
    }
}

/// The odds from every state that can follow one state.
pub(super) struct Joint<R: Rules> {
    packer: Packer<R>,
    walk: Walk<Key, FxBuildHasher>,
    numbers: Vec<u32>,
    values: Values,
}

impl<R: Rules> Joint<R> {
    /// `root` has from 2 to [`Rows::MAX_SEATS`] seats, of which `first` is to roll.
    pub(super) fn solve(
        variant: &Variant<R>,
        root: &State<R>,
        first: usize,
        limits: Limits,
    ) -> Result<Self> {
        let seats = root.positions().len();
        let (rolls, chances): (Vec<_>, Vec<_>) = variant.distinct_rolls()?.into_iter().unzip();
        let mut packer =
            Packer::new(seats, variant.properties().contains(Properties::IGNORES_SEAT_NUMBERS));
        let mut walk = Walk::new(limits.states());
        walk.reach(&packer.pack(root, first, &[])?).map_err(AnalysisError::too_many)?;

        let mut budget = limits.budget();
        let (mut rows, mut order) = (Rows::new(chances, 0), Vec::new());
        let (mut state, mut pawns) = (root.clone(), vec![0; seats]);
        let mut outcomes = Vec::with_capacity(rolls.len());
        while let Some((found, key)) = walk.expand() {
            budget.spend(rolls.len() * Budget::STEP)?;
            let (mover, streak) = packer.unpack(key, &mut pawns);
            let cells = pawns.iter().map(|&pawn| packer.pawns.states()[pawn as usize].cell);
            let (standing, total) = (standing(cells.clone(), variant.board()), cells.sum::<u32>());
            let mut always_moves = true;
            for &roll in &rolls {
                for (seat, &pawn) in pawns.iter().enumerate() {
                    state.set_pawn(seat, packer.pawns.states()[pawn as usize].clone());
                }
                state.set_turn(mover, packer.streaks.states()[streak as usize].clone());
                let outcome = variant.step(&mut state, roll);
                let step = outcome.as_ref().map_err(Clone::clone)?;
                always_moves &= state.positions().iter().sum::<u32>() != total;
                outcomes.push(
                    match state.current_seat().filter(|_| step.reason() != Reason::Win) {
                        None => (None, 1, 1),
                        Some(next) => (
                            Some(packer.pack(&state, next, &pawns)?),
                            turns_ended(step),
                            if next < mover { next + seats - mover } else { next - mover },
                        ),
                    },
                );
            }
            // Of nodes with the same cells, one that may stand still depends on the others.
            order.push((standing << 1 | u64::from(always_moves), found));
            // Looked up together, the keys wait for memory together.
            for (key, turns, shift) in outcomes.drain(..) {
                let target = key.map_or(Ok(Rows::GOAL), |key| walk.reach(&key));
                rows.push(target.map_err(AnalysisError::too_many)?, turns, shift);
            }
            rows.close_row();
        }
        order.sort_unstable();
        let mut ranks = vec![0; order.len()];
        order.into_iter().zip(0..).for_each(|((_, found), rank)| ranks[found as usize] = rank);
        let (chain, numbers) = Chain::sorted(rows, |node| ranks[node]);
        if let Some(found) = chain.first_endless(&numbers) {
            let (mover, _) = packer.unpack(walk.states()[found], &mut pawns);
            let cell = packer.pawns.states()[pawns[mover] as usize].cell;
            return Err(AnalysisError::EndlessTurn { cell });
        }
        let values = Values::solve(&chain, seats, &mut limits.budget())?;
        Ok(Self { packer, walk, numbers, values })
    }

    /// `None` if this solution does not cover `state`.
    pub(super) fn odds(&self, state: &State<R>) -> Option<Odds> {
        let found = self.walk.number_of(&self.packer.find(state)?)?;
        Some(self.values.odds(self.numbers[found as usize] as usize, state.current_seat()?))
    }
}

/// Orders states by their leading pawn, then by the second, and so on, as far as 63 bits go. Any
/// move forward raises it, and neighbours lead to neighbours, so a sweep reads memory in order.
fn standing(cells: impl Iterator<Item = u32>, board: &Board) -> u64 {
    let mut sorted = [0; Rows::MAX_SEATS];
    sorted.iter_mut().zip(cells).for_each(|(place, cell)| *place = cell);
    sorted.sort_unstable();
    let bits = board.size().ilog2() + 1;
    let leaders = sorted.iter().rev().take((63 / bits) as usize);
    leaders.fold(0, |standing, &cell| standing << bits | u64::from(cell))
}
