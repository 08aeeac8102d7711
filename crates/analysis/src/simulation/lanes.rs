//! Many games side by side, with 16 bits for each pawn, so that one vector instruction serves 8 or
//! 16 games. At each step, every game plays one roll or loses one turn.

use ladders_rules::Rules;

use super::SimulationError;
use super::batch::Batch;
use super::draws::Draws;
use super::games::Games;
use super::lookout::Lookout;
use super::moves::Moves;
use super::roster::Roster;
use super::row::{LANES, Row, mask};
use super::tally::Ending;
use super::u16_map::{CAPACITY, U16Map};
use crate::chain::Outlook;

/// The fewest steps in a lap, after which the games that have ended give way to new ones.
pub(super) const SHORTEST_LAP: usize = 8;

/// How often all games are looked at one by one. A `u16` counts the steps of so many laps.
const LAPS_PER_CHECK: u64 = 32;

/// To keep the turn with one of more pawns takes longer than a look-up does.
const MOST_PAWNS_HELD_BACK: usize = 32;

// An entry has the mover's next state in its low half, and its effects in the high one: these
// flags, the next shared memory, and in the bits of a cell what turns a rival's into its new one.
const WON: u16 = 1 << 15;
const ROLLS_AGAIN: u16 = 1 << 14;
const LOSES_TURN: u16 = 1 << 13;
const FLAGS: u16 = WON | ROLLS_AGAIN | LOSES_TURN;

/// The table of moves, packed.
#[derive(Debug)]
pub(super) struct Lanes {
    entries: U16Map<u32>,
    /// The effects that any entry has. A step leaves out the work for the others.
    effects: u16,
    outcomes: u16,
    /// The entries for each shared memory.
    layer: u16,
    cell_mask: u16,
}

impl Lanes {
    /// `None` unless the table is small.
    pub(super) fn new(table: &Moves) -> Option<Self> {
        let cell_bits = table.cell_mask.count_ones();
        let layers = table.entries.len() / table.index(1, 0, 0);
        if table.entries.len() > CAPACITY || layers << cell_bits > usize::from(!FLAGS) + 1 {
            return None;
        }
        let pack = |index: usize| {
            let entry = table.entries[index];
            let shift = table.sent.get(index).map_or(0, |sent| sent ^ entry.next) & table.cell_mask;
            let effects = (u16::from(entry.outlook == Outlook::Won) * WON)
                | (u16::from(!entry.ends_turn) * ROLLS_AGAIN)
                | (u16::from(!entry.rolled) * LOSES_TURN)
                | (u16::from(entry.shared_after) << cell_bits)
                | shift as u16;
            (u32::from(effects) << 16) | entry.next
        };
        let entries = Vec::from_iter((0..table.entries.len()).map(pack));
        let effects = entries.iter().fold(0, |all, entry| all | (entry >> 16) as u16);
        let is_crowded = table.first.len() > MOST_PAWNS_HELD_BACK && !table.collides();
        (!is_crowded || effects & ROLLS_AGAIN == 0).then_some(Self {
            entries: U16Map::new(entries)?,
            effects,
            outcomes: table.chances.len() as u16,
            layer: table.index(1, 0, 0) as u16,
            cell_mask: table.cell_mask as u16,
        })
    }

    #[inline(always)]
    pub(super) fn play<R: Rules>(
        &self,
        table: &Moves,
        lookout: &mut Lookout<'_, R>,
        batch: &mut Batch,
    ) -> Result<(), SimulationError> {
        let mut draws = Draws::new(&table.sampler, batch.rng.clone());
        let (mut roster, mut games) = (Roster::new(batch.games), Games::new(&table.first));
        let (first_due, may_stall) = (lookout.first_due(), table.may_stall());
        let (mut due, mut entries, mut laps) = ([first_due; LANES], Row::of(0u32), 0u64);
        while !roster.is_done() {
            for _ in 0..table.first.len().max(SHORTEST_LAP) {
                self.step(&mut games, &mut draws, &mut entries);
            }
            laps += 1;
            let (mut rolls, mut won) = (0, Row::of(0u8));
            for lane in 0..LANES {
                won[lane] = u8::from(games.live[lane] == 0);
            }
            roster.replace_all(&won).try_each(
                #[inline(always)]
                |lane| {
                    let (turns, last_rolls) = games.counts(lane);
                    let (earlier_turns, _) = std::mem::take(&mut games.earlier[lane]);
                    (due[lane], rolls) = (first_due, rolls + last_rolls);
                    batch.count(Ending::Won { turns: earlier_turns + turns })
                },
            )?;
            if laps.is_multiple_of(LAPS_PER_CHECK) {
                for (lane, due) in due.iter_mut().enumerate() {
                    if games.live[lane] == 0 || !roster.is_busy(lane) {
                        continue;
                    }
                    rolls += games.put_counts_aside(lane);
                    let ending = if may_stall && table.is_hopeless(games.in_turn(lane)) {
                        Some(Ending::Stalemate)
                    } else if games.earlier[lane].1 >= *due {
                        lookout.judge(&games.game(lane), due)
                    } else {
                        None
                    };
                    let Some(ending) = ending else { continue };
                    batch.count(ending)?;
                    roster.replace(lane);
                    (games.live[lane], games.earlier[lane], *due) = (0, (0, 0), first_due);
                }
                games.clear_counts(&Row::of(0));
            }
            batch.add_rolls(rolls)?;
            games.begin_anew(&table.first);
        }
        Ok(())
    }

    /// `entries` is only room to work in.
    #[inline(always)]
    fn step(&self, games: &mut Games, draws: &mut Draws<'_>, entries: &mut Row<u32>) {
        let (cell_mask, shared_mask) = (self.cell_mask, !FLAGS & !self.cell_mask);
        let mut indices = Row::of(0u16);
        draws.fill(&mut indices);
        let mover = &games.pawns[games.head];
        for lane in 0..LANES {
            indices[lane] += mover[lane] * self.outcomes;
        }
        if self.effects & shared_mask != 0 {
            for lane in 0..LANES {
                indices[lane] += games.shared[lane] * self.layer;
            }
        }
        self.entries.look_up(&indices, entries);
        let (mut moved, mut effects) = (Row::of(0u16), Row::of(0u16));
        for lane in 0..LANES {
            (moved[lane], effects[lane]) = (entries[lane] as u16, (entries[lane] >> 16) as u16);
        }

        let has = |flag: u16, lane: usize| mask(effects[lane] & flag != 0);
        if self.effects & LOSES_TURN != 0 {
            count(&mut games.lost_turns, |lane| has(LOSES_TURN, lane) & games.live[lane]);
        }
        if self.effects & shared_mask != 0 {
            let shift = cell_mask.count_ones();
            for lane in 0..LANES {
                games.shared[lane] = (effects[lane] & !FLAGS) >> shift;
            }
        }
        if self.effects & cell_mask != 0 {
            let (before, after) = games.pawns.split_at_mut(games.head);
            for rivals in before.iter_mut().chain(&mut after[1..]) {
                for lane in 0..LANES {
                    let is_met = (rivals[lane] ^ moved[lane]) & cell_mask == 0;
                    rivals[lane] ^= mask(is_met) & effects[lane] & cell_mask;
                }
            }
        }
        games.pawns[games.head] = moved;
        games.head = if games.head + 1 == games.pawns.len() { 0 } else { games.head + 1 };
        if self.effects & ROLLS_AGAIN != 0 {
            count(&mut games.rolls_again, |lane| has(ROLLS_AGAIN, lane) & games.live[lane]);
            games.hold_back(|lane| has(ROLLS_AGAIN, lane));
        }
        count(&mut games.steps, |lane| games.live[lane]);
        for lane in 0..LANES {
            games.live[lane] &= !has(WON, lane);
        }
    }
}

/// Adds 1 in each lane whose mask is set.
#[inline(always)]
fn count(counts: &mut Row, masks: impl Fn(usize) -> u16) {
    for (lane, count) in counts.iter_mut().enumerate() {
        *count = count.wrapping_sub(masks(lane));
    }
}
