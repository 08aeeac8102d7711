//! Makes the table of a variant by calling the step function on every state in reach.

use ladders_dice::Roll;
use ladders_rules::internal::{Explore, Pawn, StateParts, Walk};
use ladders_rules::{Properties, Reason, Rules, State, Variant};
use rustc_hash::FxBuildHasher;

use super::draws::Sampler;
use super::table::{Entry, Outlook, Table};

const MAX_ENTRIES: usize = 1 << 23;

/// A pawn, with the streak of the turn that it is in.
pub(super) type Mover<M, S> = (Pawn<M>, S);

/// A [`Table`] with the meaning of its states.
pub(super) struct Derived<R: Rules> {
    pub(super) table: Table,
    pub(super) states: Vec<Mover<R::Memory, R::Streak>>,
}

impl<R: Rules> Derived<R> {
    /// `None` if there are too many states, if a step fails, or if pawns affect each other in a
    /// way that a table cannot hold: through a user's interaction, or while they remember things.
    pub(super) fn new(variant: &Variant<R>, first: &State<R>) -> Option<Self> {
        let (rules, players) = (variant.rules(), first.positions().len());
        if !variant.properties().contains(Properties::ONLY_DISPLACES) {
            return None;
        }
        let collides = players > 1 && !rules.is_independent();
        let (rolls, chances): (Vec<_>, Vec<_>) = variant.distinct_rolls().ok()?.into_iter().unzip();
        u16::try_from(rolls.len()).ok()?;
        // The second bound finds out soon that a policy's memory has no end.
        let most_states =
            (MAX_ENTRIES / rolls.len()).min(20_000 + 16 * variant.board().size() as usize);
        let mut walk = Walk::<_, FxBuildHasher>::new(most_states as u32);
        let first_seat = first.current_seat()?;
        let first = (0..players).map(|seat| walk.reach(&seat_of(first, seat)).ok());
        let first = first.collect::<Option<_>>()?;

        let (mut alone, mut pair) = (variant.start(1).ok()?, variant.start(2).ok()?);
        let (mut entries, mut rivals) = (Vec::new(), Vec::new());
        while let Some((_, mover)) = walk.expand() {
            if collides && mover.0.memory != R::Memory::default() {
                return None;
            }
            for &roll in &rolls {
                let mut entry = play_alone(variant, &mut alone, &mover, roll)?;
                let next = seat_of(&alone, 0);
                if entry.outlook != Outlook::Won {
                    entry.next = walk.reach(&next).ok()?;
                }
                if collides && entry.rolled && entry.outlook != Outlook::Won {
                    let rival = land_on_rival(variant, &mut pair, &mover, roll, next.0.cell)?;
                    rivals.push(walk.reach(&rival).ok()?);
                } else if collides {
                    rivals.push(entry.next);
                }
                entries.push(entry);
            }
        }
        let (sampler, outlooks) = (Sampler::new(&chances), Vec::new());
        let mut table =
            Table { rolls, chances, sampler, entries, rivals, outlooks, first, first_seat };
        table.fill_in_outlooks();
        Some(Self { table, states: walk.states().to_vec() })
    }

    /// The cell of each state, if every turn is one roll and a pawn is no more than its cell.
    pub(super) fn plain_cells(&self) -> Option<Vec<u32>> {
        let mut entries = self.table.entries.iter();
        let one_roll_a_turn = entries.all(|entry| entry.rolled && entry.ends_turn);
        let cell = |state: &(Pawn<_>, _)| {
            (*state == resting_on::<R>(state.0.cell)).then_some(state.0.cell)
        };
        one_roll_a_turn.then(|| self.states.iter().map(cell).collect())?
    }
}

/// One seat's pawn, with the streak if it is that seat's turn.
pub(super) fn seat_of<R: Rules>(state: &State<R>, seat: usize) -> Mover<R::Memory, R::Streak> {
    let is_moving = state.current_seat() == Some(seat);
    (state.pawn(seat), if is_moving { state.streak().clone() } else { R::Streak::default() })
}

fn resting_on<R: Rules>(cell: u32) -> Mover<R::Memory, R::Streak> {
    (Pawn { cell, owes_turn: false, memory: R::Memory::default() }, R::Streak::default())
}

/// Leaves the pawn's next state in `alone`, and returns the entry but for that state's number.
fn play_alone<R: Rules>(
    variant: &Variant<R>,
    alone: &mut State<R>,
    (pawn, streak): &Mover<R::Memory, R::Streak>,
    roll: Roll,
) -> Option<Entry> {
    alone.set_pawn(0, Pawn { owes_turn: false, ..pawn.clone() });
    alone.set_turn(0, streak.clone());
    if pawn.owes_turn {
        return Some(Entry { next: 0, outlook: Outlook::MayWin, ends_turn: true, rolled: false });
    }
    let transition = variant.step(alone, roll).ok()?;
    // A lone pawn spends its owed turn at once. At a table, the others play first.
    alone.set_pawn(0, Pawn { owes_turn: transition.loses_turn(), ..alone.pawn(0) });
    let outlook = if transition.reason() == Reason::Win { Outlook::Won } else { Outlook::MayWin };
    Some(Entry { next: 0, outlook, ends_turn: !transition.rolls_again(), rolled: true })
}

/// Plays `roll` with a rival on `cell`, where it leads, and returns that rival afterwards.
fn land_on_rival<R: Rules>(
    variant: &Variant<R>,
    pair: &mut State<R>,
    (pawn, streak): &Mover<R::Memory, R::Streak>,
    roll: Roll,
    cell: u32,
) -> Option<Mover<R::Memory, R::Streak>> {
    pair.set_pawn(0, pawn.clone());
    pair.set_pawn(1, resting_on::<R>(cell).0);
    pair.set_turn(0, streak.clone());
    variant.step(pair, roll).ok()?;
    Some(resting_on::<R>(pair.positions()[1]))
}
