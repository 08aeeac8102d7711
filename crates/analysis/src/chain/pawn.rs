//! The chain of one pawn alone on the board.

use std::cell::Cell;

use ladders_board::{Board, Jump};
use ladders_dice::Roll;
use ladders_rules::internal::Sighting;
use ladders_rules::{Reason, Rules, Variant};

use super::landings::Landings;
use super::{Chain, Link, Node, Nodes, Roller, Rows, turns_ended};
use crate::error::{AnalysisError, Result};
use crate::limits::Limits;
use crate::strategy::Guide;

/// What the nodes of a lone pawn's [`Chain`] stand for. A row has an edge for each leaf of the
/// roll's tree, in the order in which a [`Roller`] plays them.
pub(crate) struct PawnChain<R: Rules> {
    pub(crate) chain: std::sync::Arc<Chain>,
    /// The outcomes of the variant's dice.
    pub(crate) rolls: Vec<Roll>,
    /// Whether the edges of every row are those `rolls`: no rule asks anything, or sets the dice.
    pub(crate) is_plain: bool,
    /// Whether the player ever has a choice.
    pub(crate) has_choice: bool,
    /// The chain's number for each root.
    pub(crate) roots: Vec<usize>,
    /// For each cell, whether some roll lands on it.
    pub(crate) landed_on: Vec<bool>,
    /// The goal's cell.
    pub(crate) goal: u32,
    found: Nodes<R>,
    numbers: Vec<u32>,
}

impl<R: Rules> PawnChain<R> {
    /// Plays every roll, with every answer, from every node that can be reached from `roots`.
    pub(crate) fn explore(
        variant: &Variant<R>,
        roots: impl IntoIterator<Item = Node<R>>,
        limits: Limits,
    ) -> Result<Self> {
        Self::following(variant, roots, &Guide::Random, limits)
    }

    /// The same for a player who chooses as the `guide` says.
    pub(crate) fn following(
        variant: &Variant<R>,
        roots: impl IntoIterator<Item = Node<R>>,
        guide: &Guide<R>,
        limits: Limits,
    ) -> Result<Self> {
        Self::watched(variant, roots, guide, limits, &mut false)
    }

    /// The same, and even if it fails it tells whether a roll had as many landings as one may have.
    pub(crate) fn watched(
        variant: &Variant<R>,
        roots: impl IntoIterator<Item = Node<R>>,
        guide: &Guide<R>,
        limits: Limits,
        meets_last_landing: &mut bool,
    ) -> Result<Self> {
        let cells = variant.board().size();
        let mut found = Nodes::new(cells, limits);
        let roots = roots.into_iter().map(|root| found.reach(root));
        let roots: Vec<u32> = roots.collect::<Result<_>>()?;

        let mut roller = Roller::new(variant, 1, limits)?;
        let mut rows = Rows::with_capacity(cells as usize * roller.throws.len());
        let (mut landed_on, mut ways) = (vec![false; cells as usize + 1], Vec::new());
        let landings = Landings::new(variant);
        while let Some(node) = found.expand() {
            node.load(&mut roller.before);
            let ahead = landings.ahead_of(&node);
            let kept = |roll: Roll| ahead.get(roll.total() as usize);
            let see = |sighting: Sighting<'_>| match sighting {
                Sighting::Landing(cell) => landed_on[cell as usize] = true,
                Sighting::LastLanding => *meets_last_landing = true,
                _ => {}
            };
            roller.ways(
                guide,
                &mut ways,
                #[inline(always)]
                |roll| kept(roll).map(Cell::get).filter(|&link| link != Link::NONE),
                see,
                #[inline(always)]
                |after, step| {
                    let target = match step.reason() {
                        Reason::Win => Rows::GOAL,
                        _ => found.reach(Node::of(after, 0))?,
                    };
                    let link = rows.link(target, turns_ended(step), 0)?;
                    kept(step.roll()).inspect(|kept| kept.set(link));
                    Ok(link)
                },
            )?;
            rows.extend(&ways);
            rows.close_row(&roller.chances)?;
        }
        drop(landings);
        let (chain, numbers) = Chain::sorted(rows, |node| found.cell(node));
        let roots = roots.iter().map(|&root| numbers[root as usize] as usize).collect();
        let Roller { is_plain, met_choice: has_choice, throws: rolls, .. } = roller;
        let (chain, goal) = (chain.into(), variant.board().goal());
        Ok(Self { chain, rolls, is_plain, has_choice, roots, landed_on, goal, found, numbers })
    }

    /// Fails if the pawn can reach a turn that cannot end. One that the player could end by
    /// another choice is no fault of the rules: the pawn just never finishes.
    pub(crate) fn refuse_endless_turns(&self, variant: &Variant<R>, limits: Limits) -> Result<()> {
        if !self.chain.has_endless_turns() {
            return Ok(());
        }
        let mut endless = self.nodes().filter(|&(number, _)| self.chain.is_endless(number));
        match self.has_choice {
            true => {
                let free = Self::explore(variant, endless.map(|(_, node)| node), limits)?;
                Self { has_choice: false, ..free }.refuse_endless_turns(variant, limits)
            }
            false => endless
                .try_for_each(|(_, Node { cell, .. })| Err(AnalysisError::EndlessTurn { cell })),
        }
    }

    /// Frees the index of cells, for an owner that never asks [`Self::number_of`].
    pub(crate) fn without_index(mut self) -> Self {
        self.found.drop_index();
        self
    }

    /// Every node with its number in the chain, in the order that they were found.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = (usize, Node<R>)> {
        let numbers = self.numbers.iter().enumerate();
        numbers.map(|(found, &number)| (number as usize, self.found.get(found)))
    }

    /// The node with each number in the chain.
    pub(crate) fn by_number(&self) -> impl Fn(usize) -> Node<R> {
        let mut found = vec![0; self.numbers.len()];
        self.numbers.iter().zip(0..).for_each(|(&number, place)| found[number as usize] = place);
        move |number| self.found.get(found[number])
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

    /// The cells from which the pawn cannot finish, in ascending order.
    pub(crate) fn dead_ends(&self) -> Vec<u32> {
        // A cell that is hopeless only in the middle of a streak is not to blame.
        let mut has_hope = vec![false; self.landed_on.len()];
        for (number, node) in self.nodes() {
            has_hope[node.cell as usize] |= !self.chain.is_stranded(number);
        }
        let stranded = self.nodes().filter(|(number, node)| {
            self.chain.is_stranded(*number)
                && (node.streak == R::Streak::default() || !has_hope[node.cell as usize])
        });
        let mut cells: Vec<u32> = stranded.map(|(_, node)| node.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// The jumps whose start is not among the cells `landed_on`.
pub(crate) fn unreachable_jumps(board: &Board, landed_on: &[bool]) -> Vec<Jump> {
    board.jumps().iter().copied().filter(|jump| !landed_on[jump.from() as usize]).collect()
}
