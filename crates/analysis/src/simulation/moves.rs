//! What each roll does. The fast paths know the rules only through this table.

use ladders_rules::internal::Explore;
use ladders_rules::{Properties, Rules};

use super::chooser::Chooser;
use super::draws::Sampler;
use super::legend::Legend;
use super::outcomes::Outcomes;
use super::survey::{Row, Survey};
use crate::chain::Outlook;
use crate::limits::{Budget, Limits};

/// What one outcome does to the pawn whose turn it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) next: u32,
    pub(super) shared_after: u8,
    /// The outlook of `next`.
    pub(super) outlook: Outlook,
    pub(super) ends_turn: bool,
    /// False where the pawn spends an owed turn, and the roll is not played.
    pub(super) rolled: bool,
}

/// An [`Entry`] for each shared memory, each pawn and each outcome: all that a roll can read.
///
/// A pawn is a number for its cell, its memory, its streak and the turns that it owes.
#[derive(Debug)]
pub(super) struct Moves {
    /// The chance of each outcome.
    pub(super) chances: Vec<f64>,
    pub(super) sampler: Sampler,
    pub(super) entries: Vec<Entry>,
    /// Where pawns collide, these bits of a pawn are its cell. Otherwise it is 0.
    pub(super) cell_mask: u32,
    /// Where they collide: for each entry, the cell for a rival on the one that it leads to.
    pub(super) sent: Vec<u32>,
    /// One for each pawn.
    pub(super) outlooks: Vec<Outlook>,
    /// The pawns when a game begins, in the order of their turns. The shared memory is then 0.
    pub(super) first: Vec<u32>,
}

impl Moves {
    /// `None` if a rule may look at a rival, or if there would be over `most_entries`.
    pub(super) fn new<R: Rules>(
        chooser: &Chooser<'_, R>,
        most_entries: usize,
    ) -> Option<(Self, Legend<R>)> {
        let Chooser { variant, first, .. } = *chooser;
        let is_alone = first.positions().len() == 1 || variant.rules().is_independent();
        let promises = |promise| variant.properties().contains(promise);
        if !(is_alone
            || promises(Properties::ONLY_DISPLACES)
            || promises(Properties::IGNORES_RIVALS))
        {
            return None;
        }
        // A pawn can wait on the last cell too, unless that is the goal.
        let board = variant.board();
        let cells = board.size() + u32::from(board.goal() != board.size());
        // The bound on states finds out soon that a policy's memory has no end.
        let limits = Limits::default().with_work((most_entries * Budget::STEP) as u64);
        let mut survey = Survey::new(chooser, limits.with_states(20_000 + 16 * cells)).ok()?;
        let mut table = Self::lay_out(&mut survey, cells, most_entries)?;
        table.first.rotate_left(first.current_seat()?);
        Some((table, survey.legend))
    }

    fn lay_out<R: Rules>(survey: &mut Survey<R>, cells: u32, most_entries: usize) -> Option<Self> {
        let (outlooks, lists) = (survey.outlooks().ok()?, survey.lists());
        let (outcomes, found) = (Outcomes::new(&lists), survey.legend.pawns());
        let (collides, cells) = (!survey.displacements.is_empty(), cells.next_power_of_two());
        let pawns = if collides { survey.legend.minds() * cells as usize } else { found.len() };
        let width = usize::from(u16::try_from(outcomes.chances.len()).ok()?);
        let size = Some(survey.rows.len() * pawns * width).filter(|&size| size <= most_entries)?;
        let number = |pawn: u32| match found[pawn as usize] {
            (cell, mind) if collides => mind * cells + cell,
            _ => pawn,
        };

        // Some numbers may stand for no pawn that can be reached. Any entry will do for them.
        let mut table = Self {
            sampler: Sampler::new(&outcomes.chances),
            chances: outcomes.chances.clone(),
            entries: vec![survey.entries[0]; size],
            cell_mask: if collides { cells - 1 } else { 0 },
            sent: vec![0; if collides { size } else { 0 }],
            outlooks: vec![Outlook::MayWin; pawns],
            first: survey.first.iter().map(|&pawn| number(pawn)).collect(),
        };
        let branches = Vec::from_iter(lists.iter().map(|list| outcomes.branches(list)));
        for (shared, rows) in (0..=u8::MAX).zip(&survey.rows) {
            for (pawn, &Row { start, list }) in (0..).zip(rows) {
                table.outlooks[number(pawn) as usize] = outlooks[pawn as usize];
                let branch_of = list.map(|list| &branches[list as usize]);
                for outcome in 0..width {
                    let branch = branch_of.map_or(0, |branch_of| branch_of[outcome]);
                    let mut entry = survey.entries[start as usize + branch];
                    if entry.outlook != Outlook::Won {
                        entry.outlook = outlooks[entry.next as usize];
                    }
                    let index = table.index(shared, number(pawn), outcome);
                    table.entries[index] = Entry { next: number(entry.next), ..entry };
                    if collides {
                        table.sent[index] = survey.sent[start as usize + branch];
                    }
                }
            }
        }
        Some(table)
    }

    #[inline(always)]
    pub(super) fn index(&self, shared: u8, pawn: u32, outcome: usize) -> usize {
        (usize::from(shared) * self.outlooks.len() + pawn as usize) * self.chances.len() + outcome
    }

    pub(super) fn collides(&self) -> bool {
        !self.sent.is_empty()
    }

    pub(super) fn shares(&self) -> bool {
        self.entries.len() > self.index(1, 0, 0)
    }

    /// Whether some pawn can lose all hope.
    pub(super) fn may_stall(&self) -> bool {
        self.outlooks.iter().any(|&outlook| outlook != Outlook::MayWin)
    }

    /// Whether the outlooks prove that none of the `pawns` can finish. The first is to roll.
    pub(super) fn is_hopeless(&self, pawns: impl Iterator<Item = u32>) -> bool {
        let mut outlooks = pawns.map(|pawn| self.outlooks[pawn as usize]).peekable();
        outlooks.peek() == Some(&Outlook::EndlessTurn)
            || outlooks.all(|outlook| outlook != Outlook::MayWin)
    }
}
