//! Markov chains, as the step function plays them: a node for each state, an edge for each roll.

mod graph;
mod pawn;

pub(crate) use pawn::{Node, PawnChain};

/// Where one roll leads from one node, and what it does to the turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge(u32);

impl Edge {
    /// The target of a winning roll, until the chain is sorted.
    pub(crate) const GOAL: u32 = (1 << 24) - 1;
    pub(crate) const MAX_NODES: u32 = Self::GOAL - 1;
    /// The most seats whose turns and shifts fit an edge.
    pub(crate) const MAX_SEATS: usize = 8;

    #[inline]
    pub(crate) fn new(target: u32, turns: usize, shift: usize) -> Self {
        debug_assert!(target <= Self::GOAL && turns < 32 && shift < Self::MAX_SEATS);
        Self(target | (turns as u32) << 24 | (shift as u32) << 29)
    }

    #[inline]
    pub(crate) fn target(self) -> usize {
        (self.0 & Self::GOAL) as usize
    }

    /// The turns that end with this roll: none if the player rolls again, and otherwise the
    /// player's own and each one that is skipped before the next roll.
    #[inline]
    pub(crate) fn turns(self) -> usize {
        (self.0 >> 24 & 31) as usize
    }

    /// How many seats further on the next roll is made.
    #[inline]
    pub(crate) fn shift(self) -> usize {
        (self.0 >> 29) as usize
    }

    #[inline]
    fn with_target(self, target: u32) -> Self {
        Self(self.0 & !Self::GOAL | target)
    }
}

/// The nodes from which the goal can be reached come first, in order of progress, so that most
/// edges lead up. The stranded nodes follow, and the goal is last; it has no row.
#[derive(Debug)]
pub(crate) struct Chain {
    chances: Vec<f64>,
    /// For each node, a row with an edge for each chance.
    edges: Vec<Edge>,
    live: usize,
    goal: usize,
}

impl Chain {
    /// Sorts rows that are in any order. Also returns each node's new number.
    pub(crate) fn sorted(
        chances: Vec<f64>,
        edges: Vec<Edge>,
        progress: impl Fn(usize) -> u32,
    ) -> (Self, Vec<u32>) {
        let goal = edges.len() / chances.len();
        let (mut chain, mut numbers) = Self { chances, edges, live: goal, goal }.ranked(progress);
        let is_live = chain.can_reach(|edge| edge.target() == goal);
        let live = is_live.iter().filter(|&&is_live| is_live).count();
        if live < goal {
            let moved;
            (chain, moved) = Self { live, ..chain }.ranked(|node| u32::from(!is_live[node]));
            numbers.iter_mut().for_each(|number| *number = moved[*number as usize]);
        }
        (chain, numbers)
    }

    /// A stable counting sort of the rows.
    fn ranked(self, rank: impl Fn(usize) -> u32) -> (Self, Vec<u32>) {
        let (width, goal) = (self.chances.len(), self.goal);
        let mut numbers: Vec<u32> = (0..goal).map(rank).collect();
        let mut next_number = vec![0; numbers.iter().max().map_or(0, |&last| last as usize + 2)];
        numbers.iter().for_each(|&rank| next_number[rank as usize + 1] += 1);
        (1..next_number.len()).for_each(|rank| next_number[rank] += next_number[rank - 1]);
        for number in &mut numbers {
            let next: &mut u32 = &mut next_number[*number as usize];
            *number = std::mem::replace(next, *next + 1);
        }
        drop(next_number);

        let mut edges = vec![Edge(0); self.edges.len()];
        for (row, &number) in self.edges.chunks_exact(width).zip(&numbers) {
            for (sorted, edge) in edges[number as usize * width..].iter_mut().zip(row) {
                *sorted = edge.with_target(*numbers.get(edge.target()).unwrap_or(&(goal as u32)));
            }
        }
        (Self { edges, ..self }, numbers)
    }

    /// The same nodes, with the end of the turn as the goal.
    pub(crate) fn within_a_turn(&self) -> Self {
        let cut = |edge: &Edge| match edge.turns() {
            0 => *edge,
            _ => edge.with_target(self.goal as u32),
        };
        Self { chances: self.chances.clone(), edges: self.edges.iter().map(cut).collect(), ..*self }
    }

    /// The number of nodes from which the goal can be reached.
    #[inline]
    pub(crate) fn live(&self) -> usize {
        self.live
    }

    /// The goal's number, which is also the number of other nodes.
    #[inline]
    pub(crate) fn goal(&self) -> usize {
        self.goal
    }

    pub(crate) fn is_stranded(&self, node: usize) -> bool {
        (self.live..self.goal).contains(&node)
    }

    pub(crate) fn has_stranded_nodes(&self) -> bool {
        self.live < self.goal
    }

    #[inline]
    pub(crate) fn chances(&self) -> &[f64] {
        &self.chances
    }

    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline]
    pub(crate) fn row(&self, node: usize) -> &[Edge] {
        &self.edges[node * self.chances.len()..][..self.chances.len()]
    }

    /// The mean of `value` over one roll from `node`.
    #[inline]
    pub(crate) fn mean_over(&self, node: usize, value: impl Fn(Edge) -> f64) -> f64 {
        // The shortest roll comes last, because a sweep has only just written its target.
        let rolls = self.row(node).iter().zip(&self.chances).rev();
        rolls.fold(0.0, |sum, (&edge, chance)| sum + chance * value(edge))
    }

    /// A value for every node and the goal: `value` on the live nodes, and 0 elsewhere.
    pub(crate) fn on_live_nodes(&self, value: impl FnMut(usize) -> f64) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.goal + 1);
        values.extend((0..self.live).map(value));
        values.resize(self.goal + 1, 0.0);
        values
    }
}
