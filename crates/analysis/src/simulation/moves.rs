//! What each roll does to one pawn. The fast paths know the rules only through this table.

use ladders_dice::Roll;
use ladders_rules::internal::{StateParts, Walk};
use ladders_rules::{Rules, State};
use rustc_hash::FxBuildHasher;

use super::draws::Sampler;
use crate::chain::{Meetings, Outlook, PawnChain};

/// What one roll does to a pawn in one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) next: u32,
    /// The outlook of `next`.
    pub(super) outlook: Outlook,
    pub(super) ends_turn: bool,
    /// False where the pawn spends an owed turn, and the roll is not played.
    pub(super) rolled: bool,
}

/// An [`Entry`] for each state of a pawn and each outcome of the dice. A state is a node of the
/// pawn's chain with the turns that it owes, since at a table the others play in between.
#[derive(Debug)]
pub(super) struct Moves {
    pub(super) rolls: Vec<Roll>,
    pub(super) chances: Vec<f64>,
    pub(super) sampler: Sampler,
    /// A row of outcomes for each state.
    pub(super) entries: Vec<Entry>,
    /// Where pawns collide: for each entry, what becomes of a rival on the cell that it leads to.
    pub(super) rivals: Vec<u32>,
    pub(super) outlooks: Vec<Outlook>,
    /// The cell of each state, if every turn is one roll and a pawn is no more than its cell.
    pub(super) plain_cells: Option<Vec<u32>>,
    /// The state of each seat's pawn when a game begins.
    pub(super) first: Vec<u32>,
    pub(super) first_seat: usize,
}

impl Moves {
    /// The roots of `pawn` are the seats of `first`. `None` if the dice have too many outcomes.
    pub(super) fn new<R: Rules>(
        pawn: &PawnChain<R>,
        meetings: Option<&Meetings>,
        first: &State<R>,
    ) -> Option<Self> {
        let (chain, first_seat) = (&pawn.chain, first.current_seat()?);
        u16::try_from(pawn.rolls.len()).ok().filter(|_| pawn.is_plain)?;
        let mut walk = Walk::<(usize, usize), FxBuildHasher>::new(u32::MAX);
        let owed =
            (0..first.positions().len()).map(|seat| usize::from(first.pawn(seat).owed_turns));
        let first = pawn.roots.iter().zip(owed).map(|(&node, owed)| walk.reach(&(node, owed)).ok());
        let first = first.collect::<Option<_>>()?;
        let (mut entries, mut rivals) = (Vec::new(), Vec::new());
        while let Some((_, (node, owed))) = walk.expand() {
            let mut reach = |state: (usize, usize)| match chain.outlook(state.0) {
                Outlook::Won => Some(0),
                _ => walk.reach(&state).ok(),
            };
            for (place, edge) in chain.row(node).enumerate() {
                let rolled = owed == 0;
                let (target, turns) = if rolled { (edge.target, edge.turns) } else { (node, owed) };
                let (next, outlook) = (reach((target, turns.max(1) - 1))?, chain.outlook(target));
                entries.push(Entry { next, outlook, ends_turn: turns > 0, rolled });
                if let Some(meetings) = meetings {
                    rivals.push(reach((meetings.rivals[node][place] as usize, 0))?);
                }
            }
        }
        let nodes = || walk.states().iter().map(|&(node, _)| node);
        let is_plain = entries.iter().all(|entry| entry.rolled && entry.ends_turn)
            && pawn.nodes().all(|(_, node)| node.is_fresh());
        let cells = is_plain.then(|| pawn.cells());
        Some(Self {
            rolls: pawn.rolls.clone(),
            chances: chain.chances(0).to_vec(),
            sampler: Sampler::new(chain.chances(0)),
            entries,
            rivals,
            outlooks: nodes().map(|node| chain.outlook(node)).collect(),
            plain_cells: cells.map(|cells| nodes().map(|node| cells[node]).collect()),
            first,
            first_seat,
        })
    }

    #[inline]
    pub(super) fn entry(&self, state: u32, outcome: usize) -> Entry {
        self.entries[state as usize * self.rolls.len() + outcome]
    }

    pub(super) fn may_win(&self, state: u32) -> bool {
        self.outlooks[state as usize] == Outlook::MayWin
    }
}
