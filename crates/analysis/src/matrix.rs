//! A lone pawn's transition matrix, for export.

use ladders_rules::Rules;

use crate::Solo;

/// The chance of going from each state to each other with one roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// The cell of each state, in ascending order, and then the goal. Where streaks or a house
    /// rule give a cell more states, they are `14#2`, `14#3` and so on.
    pub labels: Vec<String>,
    /// For each state, the states that it leads to, in ascending order, with their chances.
    pub rows: Vec<Vec<(usize, f64)>>,
}

impl Matrix {
    /// The number of states that the matrix of `solo` has, with the goal.
    pub fn size_of<R: Rules>(solo: &Solo<R>) -> usize {
        solo.pawn.chain.goal() + 1
    }

    /// The matrix of every state that the pawn can reach.
    pub fn of<R: Rules>(solo: &Solo<R>) -> Self {
        let chain = solo.solver.chain();
        let mut nodes: Vec<_> = solo.pawn.nodes().collect();
        nodes.sort_by_key(|(_, node)| (node.cell, !node.is_fresh()));
        let mut columns = vec![chain.goal(); chain.goal() + 1];
        nodes.iter().enumerate().for_each(|(column, &(number, _))| columns[number] = column);

        let mut labels = Vec::new();
        for same_cell in nodes.chunk_by(|a, b| a.1.cell == b.1.cell) {
            let (cell, has_fresh) = (same_cell[0].1.cell, same_cell[0].1.is_fresh());
            labels.extend(has_fresh.then(|| cell.to_string()));
            let others = same_cell.len() - usize::from(has_fresh);
            labels.extend((2..others + 2).map(|place| format!("{cell}#{place}")));
        }
        labels.push(solo.variant.board().goal().to_string());

        let row = |number: usize| {
            let entries = chain.row(number).map(|edge| (columns[edge.target], edge.chance));
            let mut entries: Vec<_> = entries.collect();
            entries.sort_by_key(|&(column, _)| column);
            let same_column = entries.chunk_by(|a, b| a.0 == b.0);
            same_column.map(|same| (same[0].0, same.iter().map(|entry| entry.1).sum())).collect()
        };
        let mut rows: Vec<_> = nodes.iter().map(|&(number, _)| row(number)).collect();
        rows.push(vec![(chain.goal(), 1.0)]);
        Self { labels, rows }
    }
}
