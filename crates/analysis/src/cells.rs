//! A lone pawn's figures for each cell and each jump.

use ladders_board::{Board, Jump};
use ladders_rules::{Rules, Transition};

use crate::Solo;
use crate::chain::{Node, PawnChain};
use crate::error::{AnalysisError, Result};
use crate::limits::Budget;
use crate::solve::Solver;

impl<R: Rules> Solo<R> {
    /// For each cell from 0 to the goal, how often the pawn is expected to stand there before a
    /// roll. The goal, and a [dead end](Self::dead_ends), count once, when the pawn arrives.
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
        let mut at_cell = vec![0.0; self.variant.board().size() as usize];
        self.pawn.nodes().for_each(|(number, node)| at_cell[node.cell as usize] += at_node[number]);
        at_cell.push(self.finish_chance()?);
        Ok(at_cell)
    }

    /// For each cell from 0 to the goal, the mean turns of a pawn that begins there. It is `None`
    /// below the start, where a jump starts, and where the pawn might never finish.
    pub fn mean_turns_by_cell(&self) -> Result<Vec<Option<f64>>> {
        let (board, limits) = (self.variant.board(), self.solver.limits());
        let cells = || (board.start()..board.size()).filter(|&cell| board.resolve(cell) == cell);
        let everywhere = PawnChain::explore(&self.variant, cells().map(Node::fresh), limits)?;
        let solver = Solver::new(&everywhere.chain, limits);
        let (turns, certain) = (solver.turns()?, everywhere.chain.certain_to_finish());
        let mut means = vec![None; board.size() as usize];
        for (cell, &node) in cells().zip(&everywhere.roots) {
            means[cell as usize] = certain[node].then_some(turns[node]);
        }
        means.push(Some(0.0));
        Ok(means)
    }

    /// For each of the board's jumps, in order, how often the pawn is expected to take it before
    /// it finishes or reaches a dead end.
    pub fn jump_uses(&self) -> Result<Vec<f64>> {
        let (board, chain) = (self.variant.board(), self.solver.chain());
        let visits = self.solver.visits(self.start)?;
        let mut scratch = self.variant.start(1)?;
        let mut from_cell = vec![0.0; board.size() as usize];
        for (number, node) in self.pawn.nodes().filter(|&(number, _)| number < chain.live()) {
            for (&roll, chance) in self.pawn.rolls.iter().zip(chain.chances(number)) {
                node.load(&mut scratch);
                if let Some(jump) = jump_taken(board, &self.variant.step(&mut scratch, roll)?) {
                    from_cell[jump.from() as usize] += visits[number] * chance;
                }
            }
        }
        Ok(board.jumps().iter().map(|jump| from_cell[jump.from() as usize]).collect())
    }

    /// For each of the board's jumps, in order, the mean turns if it alone were taken away, or
    /// `None` if that game would have no mean.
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
            let fewer = Board::builder(board.size()).start(board.start()).jumps(others).build();
            let fewer = fewer.ok().and_then(|board| self.variant.clone().with_board(board).ok());
            let fewer = fewer.expect("a valid variant stays valid when it loses a jump");
            match budget.lend(|left| Solo::from_cell(&fewer, self.cell, left)?.mean_turns()) {
                Ok(mean) => Ok(Some(mean)),
                Err(error) if error.is_limit() => Err(budget.exceeded()),
                Err(error @ (AnalysisError::Step(_) | AnalysisError::Cancelled)) => Err(error),
                Err(_) => Ok(None),
            }
        };
        board.jumps().iter().map(mean_without).collect()
    }
}

/// A house rule may have spared the pawn the jump that it landed on.
fn jump_taken(board: &Board, step: &Transition) -> Option<Jump> {
    board.jump_from(step.landed()?).filter(|jump| jump.to() == step.to())
}
