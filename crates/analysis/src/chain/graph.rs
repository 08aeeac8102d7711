//! What can happen on a chain, whatever the chances.

use std::collections::VecDeque;

use super::{Edge, Rows};

/// Edges in reverse: the nodes that lead to node `n` are `nodes[bounds[n]..bounds[n + 1]]`.
pub(crate) struct Sources {
    bounds: Vec<usize>,
    nodes: Vec<u32>,
}

impl Sources {
    pub(crate) fn of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[self.bounds[node]..self.bounds[node + 1]].iter().map(|&source| source as usize)
    }
}

impl Rows {
    /// For each node, whether some run of rolls from it takes an edge that `is_exit`.
    pub(crate) fn can_reach(&self, is_exit: impl Fn(Edge) -> bool) -> Vec<bool> {
        let mut reaches = vec![false; self.goal()];
        let leads_out = |reaches: &[bool], node| {
            let known = |edge: Edge| reaches.get(edge.target) == Some(&true);
            self.row(node).any(|edge| is_exit(edge) || known(edge))
        };
        // Most edges lead up, so one sweep down leaves few nodes whose edges must be reversed.
        let mut open = Vec::new();
        for node in (0..self.goal()).rev() {
            reaches[node] = leads_out(&reaches, node);
            if !reaches[node] {
                open.push(node);
            }
        }
        if open.is_empty() || open.len() == self.goal() {
            return reaches;
        }
        let sources = self.sources(&open);
        open.retain(|&node| leads_out(&reaches, node));
        open.iter().for_each(|&node| reaches[node] = true);
        while let Some(node) = open.pop() {
            for source in sources.of(node) {
                if !std::mem::replace(&mut reaches[source], true) {
                    open.push(source);
                }
            }
        }
        reaches
    }

    /// The edges of these `nodes`, in reverse.
    pub(crate) fn sources(&self, nodes: &[usize]) -> Sources {
        let edges = || {
            let rows = nodes.iter().map(|&node| (node, self.row(node)));
            rows.flat_map(|(node, row)| row.map(move |e| (node, e.target)))
        };
        let mut bounds = vec![0; self.goal() + 1];
        edges().for_each(|(_, target)| bounds[target] += 1);
        (1..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        let mut sources = vec![0; bounds[self.goal()]];
        edges().for_each(|(node, target)| {
            bounds[target] -= 1;
            sources[bounds[target]] = node as u32;
        });
        Sources { bounds, nodes: sources }
    }

    /// The least total `cost` from `start` to the goal, and for each node on the way the one before
    /// it. No edge costs more than 1, or than its turns.
    pub(crate) fn cheapest_path(
        &self,
        start: usize,
        cost: impl Fn(Edge) -> usize,
    ) -> Option<(usize, Vec<u32>)> {
        let mut best = vec![u32::MAX; self.goal() + 1];
        let mut came_from = vec![0; self.goal() + 1];
        // A queue for each cost from the present one on.
        let mut queues =
            VecDeque::from(vec![Vec::new(); self.kinds_of_turns().fold(1, usize::max) + 1]);
        let mut spent = 0;
        queues[0].push(start);
        best[start] = 0;
        while best[self.goal()] as usize > spent {
            let Some(node) = queues[0].pop() else {
                let wait = queues.iter().position(|queue| !queue.is_empty())?;
                queues.rotate_left(wait);
                spent += wait;
                continue;
            };
            for edge in self.row(node) {
                let (target, total) = (edge.target, (spent + cost(edge)) as u32);
                if total < best[target] {
                    (best[target], came_from[target]) = (total, node as u32);
                    queues[cost(edge)].push(target);
                }
            }
        }
        Some((best[self.goal()] as usize, came_from))
    }
}
