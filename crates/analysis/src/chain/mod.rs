//! Markov chains, as the step function plays them: a node for each state, an edge for each roll.

mod graph;
mod landings;
mod meetings;
mod node;
mod pawn;
mod roller;
mod rows;

use std::ops::Deref;

use ladders_rules::{Reason, Transition};
pub(crate) use meetings::Meetings;
pub(crate) use node::{Node, Nodes};
pub(crate) use pawn::{PawnChain, unreachable_jumps};
pub(crate) use roller::{Leaf, Roller, listing_cost};
pub(crate) use rows::{Edge, Link, Rows};

/// The turns that end with a roll: none if the player rolls again, and otherwise the player's own
/// and each one that is skipped before the next roll. The count stops at a win.
#[inline]
pub(crate) fn turns_ended(step: &Transition) -> usize {
    match step.reason() {
        Reason::Win => 1,
        _ => usize::from(!step.rolls_again()) + step.passed_over().len(),
    }
}

/// What lies ahead of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    MayWin,
    Won,
    /// The goal is out of reach, but the turn can end.
    Stuck,
    /// The turn cannot end, so no other pawn will roll again.
    EndlessTurn,
}

/// Rows in a useful order. The live nodes, from which the goal can be reached, come first and in
/// order of progress, so that most edges lead up. The stranded nodes follow, and the goal is last.
#[derive(Debug)]
pub(crate) struct Chain {
    rows: Rows,
    live: usize,
    /// The nodes from this one to the goal are in a turn that cannot end.
    endless: usize,
}

impl Chain {
    /// Sorts rows that are in any order. Also returns each node's new number.
    pub(crate) fn sorted(rows: Rows, progress: impl Fn(usize) -> u32) -> (Self, Vec<u32>) {
        let (rows, mut numbers) = rows.ranked(progress);
        let goal = rows.goal();
        let count = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count();
        let is_live = rows.can_reach(|edge| edge.target == goal);
        let live = count(&is_live);
        if live == goal {
            return (Self { rows, live, endless: goal }, numbers);
        }
        let can_end = rows.can_reach(|edge| edge.turns > 0 || edge.target == goal);
        let band = |node: usize| u32::from(!is_live[node]) + u32::from(!can_end[node]);
        let (rows, moved) = rows.ranked(band);
        numbers.iter_mut().for_each(|number| *number = moved[*number as usize]);
        (Self { rows, live, endless: count(&can_end) }, numbers)
    }

    /// The same nodes, with the end of the turn as the goal.
    pub(crate) fn within_a_turn(&self) -> Self {
        let mut rows = self.rows.clone();
        rows.redirect(|target, turns| if turns == 0 { target } else { self.goal() as u32 });
        Self { rows, ..*self }
    }

    /// The number of nodes from which the goal can be reached.
    #[inline]
    pub(crate) fn live(&self) -> usize {
        self.live
    }

    pub(crate) fn outlook(&self, node: usize) -> Outlook {
        match node {
            _ if node < self.live => Outlook::MayWin,
            _ if node < self.endless => Outlook::Stuck,
            _ if node < self.goal() => Outlook::EndlessTurn,
            _ => Outlook::Won,
        }
    }

    pub(crate) fn is_stranded(&self, node: usize) -> bool {
        (self.live..self.goal()).contains(&node)
    }

    pub(crate) fn has_stranded_nodes(&self) -> bool {
        self.live < self.goal()
    }

    pub(crate) fn is_endless(&self, node: usize) -> bool {
        self.outlook(node) == Outlook::EndlessTurn
    }

    pub(crate) fn has_endless_turns(&self) -> bool {
        self.endless < self.goal()
    }

    /// For each node, whether every run of rolls from it leaves the goal within reach.
    pub(crate) fn certain_to_finish(&self) -> Vec<bool> {
        if !self.has_stranded_nodes() {
            return vec![true; self.goal()];
        }
        let at_risk = self.can_reach(|edge| self.is_stranded(edge.target));
        at_risk.into_iter().map(|at_risk| !at_risk).collect()
    }

    /// A value for every node and the goal: `value` on the live nodes, and 0 elsewhere.
    pub(crate) fn on_live_nodes(&self, value: impl FnMut(usize) -> f64) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.goal() + 1);
        values.extend((0..self.live).map(value));
        values.resize(self.goal() + 1, 0.0);
        values
    }
}

impl Deref for Chain {
    type Target = Rows;

    #[inline]
    fn deref(&self) -> &Rows {
        &self.rows
    }
}
