//! The fastest path, for one pawn: several rolls to a look-up, and many games side by side, so
//! that no look-up waits for the one before.

use std::mem::take;

use super::SimulationError;
use super::batch::Batch;
use super::draws::{Draws, MOST_CASES, Sampler, most_in_a_row};
use super::moves::Moves;
use super::roster::{Roster, flagged};
use super::row::{LANES, Row, mask};
use super::tally::Ending;
use super::u16_map::{CAPACITY, U16Map};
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
    strides: U16Map<u16>,
    width: u16,
    pub(super) rolls: u32,
    pub(super) sampler: Sampler,
}

impl Strides {
    /// `None` unless there is one pawn, its states are few, and it loses few turns in a stride.
    pub(super) fn new(table: &Moves) -> Option<Self> {
        let (states, outcomes) = (table.outlooks.len(), table.chances.len());
        let rolls = most_in_a_row(outcomes, MOST_CASES.min(CAPACITY / states));
        if table.first != [0] || states > MOST_STATES || rolls == 0 {
            return None;
        }
        let width = outcomes.pow(rolls);
        let stride =
            |index| compose(table, (index / width) as u32, digits(index % width, outcomes, rolls));
        let strides = U16Map::new((0..states * width).map(stride).collect::<Option<_>>()?)?;
        let chance = |case| digits(case, outcomes, rolls).map(|roll| table.chances[roll]).product();
        Some(Self {
            strides,
            width: width as u16,
            rolls,
            sampler: Sampler::new(&Vec::from_iter((0..width).map(chance))),
        })
    }

    #[inline(always)]
    pub(super) fn play(&self, batch: &mut Batch) -> Result<(), SimulationError> {
        let mut draws = Draws::new(&self.sampler, batch.rng.clone());
        let mut roster = Roster::new(batch.games);
        let (mut strides, mut cases) = (Row::of(0u16), Row::of(0u16));
        let (mut turns, mut earlier_turns) = (Row::of(0u16), [0; LANES]);
        let width = self.width;
        while !roster.is_done() {
            draws.fill(&mut cases);
            for lane in 0..LANES {
                let goes_on = mask(strides[lane] & STOPPED == 0);
                cases[lane] += ((strides[lane] & goes_on) >> STATE_SHIFT) * width;
                turns[lane] &= goes_on;
            }
            self.strides.look_up(&cases, &mut strides);
            let mut stopped = Row::of(0u8);
            for lane in 0..LANES {
                turns[lane] += strides[lane] & TURNS;
                stopped[lane] = u8::from(strides[lane] & STOPPED != 0);
            }
            roster.step += 1;
            let mut rolls = 0;
            for lane in flagged(&stopped) {
                let turns = take(&mut earlier_turns[lane]) + u64::from(turns[lane]);
                let (Some(age), last) = (roster.replace(lane), strides[lane]) else { continue };
                batch.count(match last & STALEMATE {
                    0 => Ending::Won { turns },
                    _ => Ending::Stalemate,
                })?;
                let unplayed = u64::from((last & !STALEMATE) >> STATE_SHIFT);
                rolls += age * u64::from(self.rolls) - unplayed;
            }
            batch.add_rolls(rolls)?;
            if roster.step.is_multiple_of(STEPS_PER_CHECK) {
                batch.report()?;
                for lane in (0..LANES).filter(|&lane| stopped[lane] == 0) {
                    earlier_turns[lane] += u64::from(take(&mut turns[lane]));
                    let rolls = roster.age(lane).unwrap_or(0) * u64::from(self.rolls);
                    if rolls > batch.limits.rolls_per_game {
                        batch.count(Ending::CutOff)?;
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
) -> Option<u16> {
    let mut turns = 0;
    while let Some(outcome) = outcomes.next() {
        let mut entry = table.entries[table.index(0, state, outcome)];
        while !entry.rolled {
            (entry, turns) = (table.entries[table.index(0, entry.next, outcome)], turns + 1);
        }
        (state, turns) = (entry.next, turns + u16::from(entry.ends_turn));
        if turns > TURNS {
            return None;
        }
        if entry.outlook != Outlook::MayWin {
            let stalemate = if entry.outlook == Outlook::Won { 0 } else { STALEMATE };
            return Some(stalemate | (outcomes.len() as u16) << STATE_SHIFT | STOPPED | turns);
        }
    }
    Some((state as u16) << STATE_SHIFT | turns)
}
