//! Plays every roll of every pawn through the step function, for the table of moves.

use std::collections::BTreeSet;

use ladders_rules::internal::{Explore, Given, Pawn, StateParts, Telling, Walk};
use ladders_rules::{Reason, Rules, State, Variant};
use rustc_hash::FxBuildHasher;

use super::chooser::Chooser;
use super::legend::Legend;
use super::moves::Entry;
use crate::chain::{Chain, Leaf, Node, Outlook, Roller, Rows, turns_ended};
use crate::error::{AnalysisError, Result};
use crate::limits::{Budget, Limits};
use crate::strategy::Point;

/// What one pawn does beside one shared memory.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The place of its first branch in [`Survey::entries`].
    pub(super) start: u32,
    /// The number of its list of chances, or `None` where it loses a turn, and has one branch.
    pub(super) list: Option<u32>,
}

pub(super) struct Survey<R: Rules> {
    pub(super) legend: Legend<R>,
    /// The pawn of each seat when a game begins.
    pub(super) first: Vec<u32>,
    /// By shared memory, and then by pawn.
    pub(super) rows: Vec<Vec<Row>>,
    /// The branches of all rows. Of their outlooks, only a win is known yet.
    pub(super) entries: Vec<Entry>,
    /// For each entry, where a rival goes who is on the cell that it leads to. Empty if none can.
    pub(super) sent: Vec<u32>,
    /// Each cell from which a rival is sent away, with where to.
    pub(super) displacements: BTreeSet<(u32, u32)>,
    /// The bits of each list of chances.
    lists: Walk<Vec<u64>, FxBuildHasher>,
}

impl<R: Rules> Survey<R> {
    /// The pawns must affect each other only by a shared memory, and by displacing.
    pub(super) fn new(chooser: &Chooser<'_, R>, limits: Limits) -> Result<Self> {
        let Chooser { variant, first, .. } = *chooser;
        let mut legend = Legend::new(first, limits.states())?;
        let pawns = Node::all(first).zip(first.owed_turns());
        let pawns = pawns.map(|(node, &owed)| legend.reach(node, owed)).collect::<Result<_>>()?;
        let mut survey = Self {
            legend,
            first: pawns,
            rows: Vec::new(),
            entries: Vec::new(),
            sent: Vec::new(),
            displacements: BTreeSet::new(),
            lists: Walk::new(u32::MAX),
        };
        let may_meet = first.positions().len() > 1 && !variant.rules().is_independent();
        let mut pair = may_meet.then(|| variant.start(2)).transpose()?;
        let mut roller = Roller::new(variant, 1, limits)?;
        while survey.next_row().is_some() {
            while let Some(shared) = survey.next_row() {
                survey.add_row(shared, chooser, &mut roller, pair.as_mut())?;
            }
            for pawn in 0..survey.legend.pawns().len() {
                survey.displaced(pawn)?;
            }
        }
        Ok(survey)
    }

    /// A shared memory beside which some pawn has not been played.
    fn next_row(&mut self) -> Option<usize> {
        self.rows.resize(self.legend.shared_memories(), Vec::new());
        self.rows.iter().position(|rows| rows.len() < self.legend.pawns().len())
    }

    fn add_row(
        &mut self,
        shared: usize,
        chooser: &Chooser<'_, R>,
        roller: &mut Roller<'_, R>,
        mut pair: Option<&mut State<R>>,
    ) -> Result<()> {
        let (variant, start) = (chooser.variant, self.entries.len() as u32);
        let (node, owed) = self.legend.node(self.legend.pawns()[self.rows[shared].len()], shared);
        if owed > 0 {
            roller.budget.spend(Budget::STEP)?;
            self.sent.extend(pair.map(|_| node.cell));
            let (next, outlook) = (self.legend.reach(node, owed - 1)?, Outlook::MayWin);
            let shared_after = shared as u8;
            self.entries.push(Entry {
                next,
                shared_after,
                outlook,
                ends_turn: true,
                rolled: false,
            });
            self.rows[shared].push(Row { start, list: None });
            return Ok(());
        }
        node.load(&mut roller.before);
        let mut chances = Vec::new();
        roller.play_choosing(
            |state, asked, roll, path| {
                chooser.guide().pick(state, || Point::on_path(variant.detail(), asked, roll, path))
            },
            |_| {},
            |leaf| {
                chances.push(leaf.chance().to_bits());
                self.add_entry(&leaf)?;
                pair.as_mut().map_or(Ok(()), |pair| self.add_meeting(variant, &node, &leaf, pair))
            },
        )?;
        let list = self.lists.reach(&chances).map_err(AnalysisError::too_many)?;
        self.rows[shared].push(Row { start, list: Some(list) });
        Ok(())
    }

    fn add_entry(&mut self, leaf: &Leaf<'_, R>) -> Result<()> {
        let turns = turns_ended(leaf.step);
        let (outlook, ends_turn) = (Outlook::Won, turns > 0);
        let mut entry = Entry { next: 0, shared_after: 0, outlook, ends_turn, rolled: true };
        if leaf.step.reason() != Reason::Win {
            // Alone, the pawn has at once lost all the turns that it came to owe.
            let owed = turns.saturating_sub(1) as u8;
            entry.next = self.legend.reach(Node::of(leaf.after, 0), owed)?;
            entry.shared_after = self.legend.reach_shared(leaf.after.shared())?;
            entry.outlook = Outlook::MayWin;
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Plays the `leaf` of `node` again, with a rival on the cell where it ends.
    fn add_meeting(
        &mut self,
        variant: &Variant<R>,
        node: &Node<R>,
        leaf: &Leaf<'_, R>,
        pair: &mut State<R>,
    ) -> Result<()> {
        let cell = leaf.step.to();
        let mut sent = cell;
        if leaf.step.reason() != Reason::Win {
            node.load(pair);
            pair.set_pawn(1, Pawn { cell, owed_turns: 0, memory: Default::default() });
            let answers = Vec::from_iter(leaf.tree.answers());
            let mut inputs = Given { roll: Some(leaf.step.roll()), answers: &answers };
            variant.step_from(pair, &mut inputs, Telling::Nothing)?;
            sent = pair.positions()[1];
        }
        self.displacements.extend((sent != cell).then_some((cell, sent)));
        self.sent.push(sent);
        Ok(())
    }

    /// The pawns that `pawn` can become when a rival lands on it.
    fn displaced(&mut self, pawn: usize) -> Result<Vec<u32>> {
        let (cell, mind) = self.legend.pawns()[pawn];
        let may_wait = self.legend.may_wait(mind);
        let ways = self.displacements.range((cell, 0)..=(cell, u32::MAX)).filter(|_| may_wait);
        ways.map(|&(_, sent)| self.legend.reach_with_mind(sent, mind)).collect()
    }

    /// The lists of chances, by number.
    pub(super) fn lists(&self) -> Vec<Vec<f64>> {
        let chances = |bits: &Vec<u64>| bits.iter().copied().map(f64::from_bits).collect();
        self.lists.states().iter().map(chances).collect()
    }

    /// What lies ahead of each pawn, if the shared memory and the rivals may be anything.
    pub(super) fn outlooks(&mut self) -> Result<Vec<Outlook>> {
        let (mut graph, mut chances) = (Rows::with_capacity(self.entries.len()), Vec::new());
        for pawn in 0..self.legend.pawns().len() {
            let edges = graph.edge_count();
            self.displaced(pawn)?.into_iter().try_for_each(|next| graph.push(next, 0, 0))?;
            for Row { start, list } in self.rows.iter().map(|rows| rows[pawn]) {
                let branches = list.map_or(1, |list| self.lists.states()[list as usize].len());
                for entry in &self.entries[start as usize..][..branches] {
                    let next = if entry.outlook == Outlook::Won { Rows::GOAL } else { entry.next };
                    graph.push(next, entry.ends_turn.into(), 0)?;
                }
            }
            // Only what can happen counts here, and not how often.
            chances.resize(graph.edge_count() - edges, 1.0);
            graph.close_row(&chances)?;
        }
        let (chain, numbers) = Chain::sorted(graph, |pawn| self.legend.pawns()[pawn].0);
        Ok(numbers.iter().map(|&number| chain.outlook(number as usize)).collect())
    }
}
