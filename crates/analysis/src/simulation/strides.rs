//! The fastest path, for one pawn: several rolls to a look-up, and many games side by side, so
//! that no look-up waits for the one before.

use std::mem::take;

use super::SimulationError;
use super::batch::Batch;
use super::draws::{Draws, LANES, MOST_CASES, Sampler, most_in_a_row};
use super::moves::Moves;
use super::roster::{Roster, flagged};
use super::tally::Ending;
use super::u16_map::U16Map;
use crate::chain::Outlook;

/// How often the games are checked for length. A `u16` holds the turns of this many strides.
const STEPS_PER_CHECK: u64 = 2048;

// A stride holds the turns played (4 bits), whether the game has stopped, and the next state. For a
// game that has stopped, the rolls left unplayed and a flag take the state's place.
const TURNS: u16 = 0xf;
const STOPPED: u16 = 1 << 4;
const STATE_SHIFT: u32 = 5;
const STALEMATE: u16 = 1 << 15;
const MOST_STATES: usize = 1 << (16 - STATE_SHIFT);

#[derive(Debug)]
pub(super) struct Strides {
    /// A row for each state, with a stride for each way that `rolls` rolls can fall.
    strides: U16Map,
    width: u16,
    pub(super) rolls: u32,
    pub(super) sampler: Sampler,
}

impl Strides {
    /// `None` unless there is one pawn, and its states are few.
    pub(super) fn new(table: &Moves) -> Option<Self> {
        let (states, outcomes) = (table.outlooks.len(), table.rolls.len());
        let rolls = most_in_a_row(outcomes, MOST_CASES.min(U16Map::CAPACITY / states));
        if table.first != [0] || states > MOST_STATES || rolls == 0 {
            return None;
        }
        let width = outcomes.pow(rolls);
        let stride =
            |index| compose(table, (index / width) as u32, digits(index % width, outcomes, rolls));
        let strides = U16Map::new((0..states * width).map(stride).collect())?;
        let chance = |case| digits(case, outcomes, rolls).map(|roll| table.chances[roll]).product();
        Some(Self {
            strides,
            width: width as u16,
            rolls,
            sampler: Sampler::new(&Vec::from_iter((0..width).map(chance))),
        })
    }

    pub(super) fn play(&self, batch: &mut Batch) -> Result<(), SimulationError> {
        let mut draws = Draws::new(&self.sampler, batch.rng.clone());
        let mut roster = Roster::new(batch.games);
        let (mut strides, mut cases) = ([0u16; LANES], [0; LANES]);
        let (mut turns, mut earlier_turns) = ([0u16; LANES], [0; LANES]);
        while !roster.is_done() {
            draws.fill(&mut cases);
            for (stride, case) in strides.iter_mut().zip(&cases) {
                *stride = (*stride >> STATE_SHIFT) * self.width + case;
            }
            self.strides.look_up(&mut strides);
            let mut stopped = [0; LANES];
            for lane in 0..LANES {
                turns[lane] += strides[lane] & TURNS;
                stopped[lane] = u8::from(strides[lane] & STOPPED != 0);
            }
            roster.step += 1;
            for lane in flagged(&stopped) {
                let last = take(&mut strides[lane]);
                let all_turns = take(&mut earlier_turns[lane]) + u64::from(take(&mut turns[lane]));
                let Some(age) = roster.replace(lane) else { continue };
                let ending = match last & STALEMATE {
                    0 => Ending::Won { seat: 0, turns: all_turns },
                    _ => Ending::Stalemate,
                };
                let unplayed = u64::from((last & !STALEMATE) >> STATE_SHIFT);
                batch.count(ending, age * u64::from(self.rolls) - unplayed)?;
            }
            if roster.step.is_multiple_of(STEPS_PER_CHECK) {
                for lane in 0..LANES {
                    earlier_turns[lane] += u64::from(take(&mut turns[lane]));
                    let rolls = roster.age(lane).unwrap_or(0) * u64::from(self.rolls);
                    if rolls > batch.limits.rolls_per_game {
                        return Err(batch.limits.game_too_long());
                    }
                }
            }
        }
        Ok(())
    }
}

/// The outcomes of the rolls that make up `case`.
pub(super) fn digits(
    case: usize,
    outcomes: usize,
    rolls: u32,
) -> impl ExactSizeIterator<Item = usize> {
    (0..rolls).map(move |place| case / outcomes.pow(place) % outcomes)
}

fn compose(
    table: &Moves,
    mut state: u32,
    mut outcomes: impl ExactSizeIterator<Item = usize>,
) -> u16 {
    let mut turns = 0;
    while let Some(outcome) = outcomes.next() {
        let mut entry = table.entry(state, outcome);
        if !entry.rolled {
            (entry, turns) = (table.entry(entry.next, outcome), turns + 1);
        }
        (state, turns) = (entry.next, turns + u16::from(entry.ends_turn));
        if entry.outlook != Outlook::MayWin {
            let stalemate = if entry.outlook == Outlook::Won { 0 } else { STALEMATE };
            return stalemate | (outcomes.len() as u16) << STATE_SHIFT | STOPPED | turns;
        }
    }
    (state as u16) << STATE_SHIFT | turns
}
