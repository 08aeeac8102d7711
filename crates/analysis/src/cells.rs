//! A lone pawn's figures for each cell and each jump.

use std::cell::Cell;

use ladders_board::Jump;
use ladders_rules::Rules;
use ladders_rules::internal::Sighting;

use crate::Solo;
use crate::chain::{Node, Roller};
use crate::error::{AnalysisError, Result};
use crate::limits::Budget;
use crate::solve::Solver;
use crate::strategy::Guide;

impl<R: Rules> Solo<R> {
    /// For each cell from 0 to the last, how often the pawn is expected to stand there before a
    /// roll. The goal, and a [dead end](Self::dead_ends), count once, when the pawn arrives.
    ///
    /// # Errors
    ///
    /// If the work passes the limits, or is cancelled.
    pub fn visits(&self) -> Result<Vec<f64>> {
        let chain = self.solver.chain();
        let mut at_node = self.solver.visits(self.start)?;
        at_node[chain.live()..].fill(0.0);
        if chain.is_stranded(self.start) {
            at_node[self.start] = 1.0;
        }
        for node in 0..chain.live() {
            for edge in chain.row(node) {
                if edge.target >= chain.live() {
                    at_node[edge.target] += at_node[node] * edge.chance;
                }
            }
        }
        let board = self.variant.board();
        let mut at_cell = vec![0.0; board.size() as usize + 1];
        self.pawn.nodes().for_each(|(number, node)| at_cell[node.cell as usize] += at_node[number]);
        at_cell[board.goal() as usize] = self.finish_chance()?;
        Ok(at_cell)
    }

    /// For each cell from 0 to the last, the mean turns of a pawn that begins there. It is `None`
    /// below the start, where a jump starts, and where the pawn might never finish.
    ///
    /// # Errors
    ///
    /// If the work passes the limits, or is cancelled.
    pub fn mean_turns_by_cell(&self) -> Result<Vec<Option<f64>>> {
        let (board, limits) = (self.variant.board(), self.solver.limits());
        let may_begin_on = |&cell: &u32| cell != board.goal() && board.resolve(cell) == cell;
        let cells = || (board.start()..=board.size()).filter(may_begin_on);
        let (roots, strategy) = (Vec::from_iter(cells().map(Node::fresh)), self.guide.strategy());
        let (_, everywhere) = Guide::with_chain(&self.variant, &roots, strategy, limits)?;
        let solver = Solver::new(&everywhere.chain, limits);
        let (turns, certain) = (solver.turns()?, everywhere.chain.certain_to_finish());
        let mut means = vec![None; board.size() as usize + 1];
        for (cell, &node) in cells().zip(&everywhere.roots) {
            means[cell as usize] = certain[node].then_some(turns[node]);
        }
        means[board.goal() as usize] = Some(0.0);
        Ok(means)
    }

    /// For each of the board's jumps, in order, how often the pawn is expected to take it before
    /// it finishes or reaches a dead end.
    ///
    /// # Errors
    ///
    /// If the work passes the limits, or is cancelled.
    pub fn jump_uses(&self) -> Result<Vec<f64>> {
        let (board, chain) = (self.variant.board(), self.solver.chain());
        let visits = self.solver.visits(self.start)?;
        let mut roller = Roller::new(&self.variant, 1, self.solver.limits())?;
        let (mut from_cell, taken) = (vec![0.0; board.size() as usize + 1], Cell::new(None));
        for (number, node) in self.pawn.nodes().filter(|&(number, _)| number < chain.live()) {
            node.load(&mut roller.before);
            let see = |sighting: Sighting<'_>| {
                if let Sighting::Jump(jump) = sighting {
                    taken.set(Some(jump));
                }
            };
            roller.play(&self.guide, see, |leaf| {
                if let Some(jump) = taken.take() {
                    from_cell[jump.from() as usize] += visits[number] * leaf.chance();
                }
                Ok(())
            })?;
        }
        Ok(board.jumps().iter().map(|jump| from_cell[jump.from() as usize]).collect())
    }

    /// For each of the board's jumps, in order, the mean turns if it alone were taken away, or
    /// `None` if that game would have no mean.
    ///
    /// # Errors
    ///
    /// If the work passes the limits, or is cancelled.
    pub fn mean_turns_without_each_jump(&self) -> Result<Vec<Option<f64>>> {
        let (board, limits) = (self.variant.board(), self.solver.limits());
        let count = board.jumps().len();
        let mut budget = limits.budget();
        // A board is built afresh for each jump, which costs as much as its cells and its jumps.
        let building = (board.size() as usize / 4 + count) * Budget::STEP / 2;
        let exploring = self.solver.chain().edge_count() * Budget::STEP;
        budget.foresee(count as f64 * (building + exploring) as f64)?;
        let mean_without = |removed: &Jump| {
            budget.spend(building)?;
            let others = board.jumps().iter().copied().filter(|jump| jump != removed);
            let fewer = board.with_jumps(others);
            let fewer = fewer.ok().and_then(|board| self.variant.clone().with_board(board).ok());
            let fewer = fewer.expect("a valid variant stays valid when it loses a jump");
            let solve = |left| Solo::following(&fewer, self.cell, self.guide.strategy(), left);
            match budget.lend(|left| solve(left)?.mean_turns()) {
                Ok(mean) => Ok(Some(mean)),
                Err(error) if error.is_limit() => Err(budget.exceeded()),
                Err(error @ (AnalysisError::Step(_) | AnalysisError::Cancelled)) => Err(error),
                Err(_) => Ok(None),
            }
        };
        board.jumps().iter().map(mean_without).collect()
    }
}
