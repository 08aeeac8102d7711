//! The fastest path, for one pawn: several rolls to a look-up, and many games side by side, so
//! that no look-up waits for the one before.

use std::mem::take;

use super::SimulationError;
use super::batch::Batch;
use super::draws::{Draws, MOST_CASES, Sampler, most_in_a_row};
use super::moves::Moves;
use super::roster::Roster;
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
        // Those since the last check, and the turns and rolls before it.
        let (mut turns, mut rolls, mut earlier) = (Row::of(0u16), Row::of(0u16), [(0, 0); LANES]);
        let (width, stride_rolls, mut steps) = (self.width, self.rolls as u16, 0u64);
        while !roster.is_done() {
            draws.fill(&mut cases);
            for lane in 0..LANES {
                let goes_on = mask(strides[lane] & STOPPED == 0);
                cases[lane] += ((strides[lane] & goes_on) >> STATE_SHIFT) * width;
                turns[lane] &= goes_on;
                rolls[lane] &= goes_on;
            }
            self.strides.look_up(&cases, &mut strides);
            let mut stopped = Row::of(0u8);
            for lane in 0..LANES {
                let has_stopped = strides[lane] & STOPPED != 0;
                let unplayed = mask(has_stopped) & (strides[lane] & !STALEMATE) >> STATE_SHIFT;
                turns[lane] += strides[lane] & TURNS;
                rolls[lane] += stride_rolls - unplayed;
                stopped[lane] = u8::from(has_stopped);
            }
            let mut ended_rolls = 0;
            roster.replace_all(&stopped).try_each(
                #[inline(always)]
                |lane| {
                    let (earlier_turns, earlier_rolls) = take(&mut earlier[lane]);
                    ended_rolls += earlier_rolls + u64::from(rolls[lane]);
                    batch.count(match strides[lane] & STALEMATE {
                        0 => Ending::Won { turns: earlier_turns + u64::from(turns[lane]) },
                        _ => Ending::Stalemate,
                    })
                },
            )?;
            batch.add_rolls(ended_rolls)?;
            steps += 1;
            if steps.is_multiple_of(STEPS_PER_CHECK) {
                batch.report()?;
                for lane in (0..LANES).filter(|&lane| stopped[lane] == 0) {
                    earlier[lane].0 += u64::from(take(&mut turns[lane]));
                    earlier[lane].1 += u64::from(take(&mut rolls[lane]));
                    if roster.is_busy(lane) && earlier[lane].1 > batch.limits.rolls_per_game {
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
