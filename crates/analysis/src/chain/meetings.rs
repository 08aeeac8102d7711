//! One pawn's chain at a table, where a rival who is landed on may be sent elsewhere.

use ladders_rules::internal::{Explore, Pawn, StateParts};
use ladders_rules::{Properties, Rules, Variant};

use super::{Node, PawnChain, Rows};
use crate::error::Result;
use crate::limits::{Budget, Limits};

/// What pawns can do who send each other off their cells.
pub(crate) struct Meetings {
    /// For each node, whether any run of rolls and meetings from it lets some pawn finish.
    pub(crate) has_hope: Vec<bool>,
}

impl Meetings {
    /// The chain of the pawns at `roots`. It has their meetings, and every node that those lead
    /// to, if pawns remember nothing and affect each other only by sharing a cell.
    pub(crate) fn explore<R: Rules>(
        variant: &Variant<R>,
        mut roots: Vec<Node<R>>,
        limits: Limits,
    ) -> Result<(PawnChain<R>, Option<Self>)> {
        let mut budget = limits.budget();
        loop {
            let pawn = PawnChain::explore(variant, roots.iter().cloned(), limits)?;
            let remembers = || pawn.nodes().any(|(_, node)| !node.remembers_nothing());
            let only_displaces = variant.properties().contains(Properties::ONLY_DISPLACES);
            if variant.rules().is_independent() || !only_displaces || !pawn.is_plain || remembers()
            {
                return Ok((pawn, None));
            }
            budget.spend(pawn.chain.edge_count() * Budget::STEP)?;
            let known_roots = roots.len();
            let rivals = meet(variant, &pawn, &mut roots)?;
            if roots.len() == known_roots {
                let has_hope = hopes(&pawn, &rivals)?;
                return Ok((pawn, Some(Self { has_hope })));
            }
        }
    }
}

/// Plays each roll with a rival where it leads, and returns the rival's node for each edge. A rival
/// who is sent off the chain joins `missing`.
fn meet<R: Rules>(
    variant: &Variant<R>,
    pawn: &PawnChain<R>,
    missing: &mut Vec<Node<R>>,
) -> Result<Vec<Vec<u32>>> {
    let (cells, mut pair) = (pawn.cells(), variant.start(2)?);
    let mut rivals = vec![Vec::new(); pawn.chain.goal()];
    for (number, node) in pawn.nodes() {
        for (edge, &roll) in pawn.chain.row(number).zip(&pawn.rolls) {
            let mut rival = edge.target;
            if let Some(&cell) = cells.get(edge.target) {
                node.load(&mut pair);
                pair.set_pawn(1, Pawn { cell, owed_turns: 0, memory: Default::default() });
                variant.step(&mut pair, roll)?;
                let sent = Node::fresh(pair.positions()[1]);
                match pawn.number_of(&sent) {
                    Some(known) => rival = known,
                    None => missing.push(sent),
                }
            }
            rivals[number].push(rival as u32);
        }
    }
    Ok(rivals)
}

fn hopes<R: Rules>(pawn: &PawnChain<R>, rivals: &[Vec<u32>]) -> Result<Vec<bool>> {
    let (mut both, chances) = (Rows::with_capacity(0), pawn.chain.chances(0).repeat(2));
    for (node, rivals) in rivals.iter().enumerate() {
        let own = pawn.chain.row(node).map(|edge| edge.target as u32);
        own.chain(rivals.iter().copied()).try_for_each(|target| both.push(target, 1, 0))?;
        both.close_row(&chances)?;
    }
    Ok(both.can_reach(|edge| edge.target == both.goal()))
}
