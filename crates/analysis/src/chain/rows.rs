//! How a chain's edges are stored.

/// One way in which a roll can go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) target: usize,
    pub(crate) chance: f64,
    /// See [`turns_ended`](super::turns_ended).
    pub(crate) turns: usize,
    /// How many seats further on the next roll is made.
    pub(crate) shift: usize,
}

/// A row of edges for each node. The goal comes after them, and has none.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    chances: Vec<f64>,
    /// For each edge, 24 bits of target, 5 of turns and 3 of shift.
    edges: Vec<u32>,
    nodes: usize,
}

impl Rows {
    /// The target of a winning roll, until the rows are [ranked](Self::ranked).
    pub(crate) const GOAL: u32 = (1 << 24) - 1;
    pub(crate) const MAX_NODES: u32 = Self::GOAL - 1;
    pub(crate) const MAX_SEATS: usize = 8;

    /// No rows yet, with room for about so many `nodes`.
    pub(crate) fn new(chances: Vec<f64>, nodes: usize) -> Self {
        Self { edges: Vec::with_capacity((nodes * chances.len()).min(1 << 23)), chances, nodes: 0 }
    }

    /// Adds an edge to the row that is being written.
    #[inline]
    pub(crate) fn push(&mut self, target: u32, turns: usize, shift: usize) {
        debug_assert!(target <= Self::GOAL && turns < 32 && shift < Self::MAX_SEATS);
        self.edges.push(target | (turns as u32) << 24 | (shift as u32) << 29);
    }

    #[inline]
    pub(crate) fn close_row(&mut self) {
        self.nodes += 1;
    }

    /// The goal's number, which is also the number of other nodes.
    #[inline]
    pub(crate) fn goal(&self) -> usize {
        self.nodes
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The chance of each edge in the row of a node.
    #[inline]
    pub(crate) fn chances(&self, _node: usize) -> &[f64] {
        &self.chances
    }

    #[inline]
    pub(crate) fn row(
        &self,
        node: usize,
    ) -> impl DoubleEndedIterator<Item = Edge> + ExactSizeIterator + Clone {
        let edges = &self.edges[node * self.chances.len()..][..self.chances.len()];
        edges.iter().zip(&self.chances).map(|(&bits, &chance)| Edge {
            target: (bits & Self::GOAL) as usize,
            chance,
            turns: (bits >> 24 & 31) as usize,
            shift: (bits >> 29) as usize,
        })
    }

    /// Whether some edge ends a number of turns that passes `test`.
    pub(crate) fn any_turns(&self, test: impl Fn(usize) -> bool) -> bool {
        self.edges.iter().fold(false, |any, bits| any | test((bits >> 24 & 31) as usize))
    }

    /// The mean of `value` over one roll from `node`.
    #[inline]
    pub(crate) fn mean_over(&self, node: usize, value: impl Fn(Edge) -> f64) -> f64 {
        // The shortest roll comes last, because a sweep has only just written its target.
        self.row(node).rev().fold(0.0, |sum, edge| sum + edge.chance * value(edge))
    }

    /// The same rows, with a new target for each edge.
    pub(super) fn redirected(&self, target: impl Fn(Edge) -> usize) -> Self {
        let mut rows = Self { edges: Vec::new(), ..self.clone() };
        let edges = (0..self.nodes).flat_map(|node| self.row(node));
        edges.for_each(|edge| rows.push(target(edge) as u32, edge.turns, edge.shift));
        rows
    }

    /// A stable counting sort of the rows. Also returns each node's new number.
    pub(super) fn ranked(self, rank: impl Fn(usize) -> u32) -> (Self, Vec<u32>) {
        let (width, goal) = (self.chances.len(), self.nodes as u32);
        let mut numbers: Vec<u32> = (0..self.nodes).map(rank).collect();
        let mut next_number = vec![0; numbers.iter().max().map_or(0, |&last| last as usize + 2)];
        numbers.iter().for_each(|&rank| next_number[rank as usize + 1] += 1);
        (1..next_number.len()).for_each(|rank| next_number[rank] += next_number[rank - 1]);
        for number in &mut numbers {
            let next: &mut u32 = &mut next_number[*number as usize];
            *number = std::mem::replace(next, *next + 1);
        }
        drop(next_number);

        let mut edges = vec![0; self.edges.len()];
        for (row, &number) in self.edges.chunks_exact(width).zip(&numbers) {
            for (sorted, bits) in edges[number as usize * width..].iter_mut().zip(row) {
                let target = numbers.get((bits & Self::GOAL) as usize).unwrap_or(&goal);
                *sorted = bits & !Self::GOAL | target;
            }
        }
        (Self { edges, ..self }, numbers)
    }
}
