//! The chain of one pawn alone on the board.

use ladders_board::{Board, Jump};
use ladders_dice::Roll;
use ladders_rules::internal::{Explore, TooManyStates, Walk};
use ladders_rules::{Reason, Rules, Variant};
use rustc_hash::FxBuildHasher;

use super::{Chain, Node, Rows, turns_ended};
use crate::error::{AnalysisError, Result};
use crate::limits::{Budget, Limits};

/// Numbers nodes as they are found: fresh ones by their cell, and only the others by a hash.
struct Found<R: Rules> {
    walk: Walk<Node<R>, FxBuildHasher>,
    fresh: Vec<u32>,
}

const UNSEEN: u32 = u32::MAX;

impl<R: Rules> Found<R> {
    #[inline(always)]
    fn reach(&mut self, node: Node<R>) -> Result<u32, TooManyStates> {
        match self.fresh.get(node.cell as usize) {
            Some(&number) if number != UNSEEN && node.is_fresh() => Ok(number),
            _ => self.reach_slowly(node),
        }
    }

    fn reach_slowly(&mut self, node: Node<R>) -> Result<u32, TooManyStates> {
        match self.fresh.get_mut(node.cell as usize).filter(|_| node.is_fresh()) {
            Some(number) => self.walk.append(&node).inspect(|&new| *number = new),
            None => self.walk.reach(&node),
        }
    }

    fn number_of(&self, node: &Node<R>) -> Option<u32> {
        match self.fresh.get(node.cell as usize).filter(|_| node.is_fresh()) {
            Some(&number) => (number != UNSEEN).then_some(number),
            None => self.walk.number_of(node),
        }
    }
}

/// What the nodes of a lone pawn's [`Chain`] stand for.
pub(crate) struct PawnChain<R: Rules> {
    pub(crate) chain: std::sync::Arc<Chain>,
    /// The roll at each place in a row.
    pub(crate) rolls: Vec<Roll>,
    /// The chain's number for each root.
    pub(crate) roots: Vec<usize>,
    /// For each cell, whether some roll lands on it.
    landed_on: Vec<bool>,
    found: Found<R>,
    numbers: Vec<u32>,
}

impl<R: Rules> PawnChain<R> {
    /// Plays every roll from every node that can be reached from `roots`.
    pub(crate) fn explore(
        variant: &Variant<R>,
        roots: impl IntoIterator<Item = Node<R>>,
        limits: Limits,
    ) -> Result<Self> {
        let (rolls, chances): (Vec<_>, Vec<_>) = variant.distinct_rolls()?.into_iter().unzip();
        let cells = variant.board().size();
        // Far more states than cells means a memory without bounds, which should fail quickly.
        let walk = Walk::new(limits.states().min(500_000 + 16 * cells));
        let mut found = Found { walk, fresh: vec![UNSEEN; cells as usize] };
        let roots =
            roots.into_iter().map(|root| found.reach(root).map_err(AnalysisError::too_many));
        let roots: Vec<u32> = roots.collect::<Result<_>>()?;

        let mut budget = limits.budget();
        let mut scratch = variant.start(1)?;
        let mut landed_on = vec![false; cells as usize + 1];
        let mut rows = Rows::new(chances, cells as usize);
        while let Some((_, node)) = found.walk.expand() {
            budget.spend(rolls.len() * Budget::STEP)?;
            for &roll in &rolls {
                node.load(&mut scratch);
                let step = variant.step_inlined(&mut scratch, roll)?;
                let (turns, landed, reason) = (turns_ended(&step), step.landed(), step.reason());
                // Dropping it here lets the compiler leave out the fields that were not read.
                drop(step);
                if let Some(cell) = landed {
                    landed_on[cell as usize] = true;
                }
                let target = match reason {
                    Reason::Win => Rows::GOAL,
                    _ => found.reach(Node::of(&scratch, 0)).map_err(AnalysisError::too_many)?,
                };
                rows.push(target, turns, 0);
            }
            rows.close_row();
        }
        let nodes = found.walk.states();
        let (chain, numbers) = Chain::sorted(rows, |node| nodes[node].cell);
        let roots = roots.iter().map(|&root| numbers[root as usize] as usize).collect();
        Ok(Self { chain: chain.into(), rolls, roots, landed_on, found, numbers })
    }

    /// Fails if some node's turn cannot end.
    pub(crate) fn refusing_endless_turns(self) -> Result<Self> {
        match self.chain.first_endless(&self.numbers).map(|found| &self.found.walk.states()[found])
        {
            Some(node) => Err(AnalysisError::EndlessTurn { cell: node.cell }),
            None => Ok(self),
        }
    }

    /// Frees the index of cells, for an owner that never asks [`Self::number_of`].
    pub(crate) fn without_index(mut self) -> Self {
        self.found.fresh = Vec::new();
        self
    }

    /// Every node with its number in the chain, in the order that they were found.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = (usize, &Node<R>)> {
        self.numbers.iter().map(|&number| number as usize).zip(self.found.walk.states())
    }

    pub(crate) fn number_of(&self, node: &Node<R>) -> Option<usize> {
        self.found.number_of(node).map(|found| self.numbers[found as usize] as usize)
    }

    /// The cell of each node, by its number in the chain.
    pub(crate) fn cells(&self) -> Vec<u32> {
        let mut cells = vec![0; self.numbers.len()];
        self.nodes().for_each(|(number, node)| cells[number] = node.cell);
        cells
    }

    pub(crate) fn unreachable_jumps(&self, board: &Board) -> Vec<Jump> {
        board.jumps().iter().copied().filter(|jump| !self.landed_on[jump.from() as usize]).collect()
    }

    /// The cells from which the pawn cannot finish, in ascending order.
    pub(crate) fn dead_ends(&self) -> Vec<u32> {
        // A cell that is hopeless only in the middle of a streak is not to blame.
        let mut has_hope = vec![false; self.landed_on.len()];
        for (number, node) in self.nodes() {
            has_hope[node.cell as usize] |= !self.chain.is_stranded(number);
        }
        let stranded = self.nodes().filter(|&(number, node)| {
            self.chain.is_stranded(number)
                && (node.streak == R::Streak::default() || !has_hope[node.cell as usize])
        });
        let mut cells: Vec<u32> = stranded.map(|(_, node)| node.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
