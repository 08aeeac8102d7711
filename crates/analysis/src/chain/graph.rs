//! What can happen on a chain, whatever the chances.

use super::{Edge, Rows};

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
        let (bounds, sources) = self.reversed(&open);
        open.retain(|&node| leads_out(&reaches, node));
        open.iter().for_each(|&node| reaches[node] = true);
        while let Some(node) = open.pop() {
            for &source in &sources[bounds[node]..bounds[node + 1]] {
                if !std::mem::replace(&mut reaches[source as usize], true) {
                    open.push(source as usize);
                }
            }
        }
        reaches
    }

    /// Those of `nodes` that lead to node `n` are `sources[bounds[n]..bounds[n + 1]]`.
    fn reversed(&self, nodes: &[usize]) -> (Vec<usize>, Vec<u32>) {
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
        (bounds, sources)
    }

    /// The least total `cost`, of 0 to 2 an edge, from `start` to the goal, and the place in its
    /// row of each edge on the way.
    pub(crate) fn cheapest_path(
        &self,
        start: usize,
        cost: impl Fn(Edge) -> usize,
    ) -> Option<(usize, Vec<usize>)> {
        let mut best = vec![u32::MAX; self.goal() + 1];
        let mut came_from = vec![0; self.goal() + 1];
        let mut queues = [vec![start], Vec::new(), Vec::new()];
        let mut spent = 0;
        best[start] = 0;
        while best[self.goal()] as usize > spent {
            let Some(node) = queues[0].pop() else {
                if queues.iter().all(Vec::is_empty) {
                    return None;
                }
                queues.rotate_left(1);
                spent += 1;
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
        let mut path = Vec::new();
        let mut node = self.goal();
        while node != start {
            let source = came_from[node] as usize;
            let ways = self.row(source).enumerate().filter(|(_, edge)| edge.target == node);
            path.extend(ways.min_by_key(|&(_, edge)| cost(edge)).map(|(place, _)| place));
            node = source;
        }
        path.reverse();
        Some((best[self.goal()] as usize, path))
    }
}
