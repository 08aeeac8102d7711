//! Spares the step function the rolls that it has as good as played.

use std::cell::Cell;

use ladders_rules::internal::Explore;
use ladders_rules::{Rules, Variant};

use super::{Link, Node};

/// Under the plainest rules, every roll that reaches a cell goes the same way from there. So one
/// is played for each cell, and not one for each cell and each face.
pub(super) struct Landings {
    start: u32,
    /// For each cell, the edge of a roll that reaches it, or [`Link::NONE`] until one is played.
    /// Empty if the rules are not so plain.
    links: Vec<Cell<Link>>,
}

impl Landings {
    pub(super) fn new<R: Rules>(variant: &Variant<R>) -> Self {
        let board = variant.board();
        let cells = if variant.sees_only_landings() { board.size() as usize + 1 } else { 0 };
        Self { start: board.start(), links: vec![Cell::new(Link::NONE); cells] }
    }

    /// The edges of the rolls from `node`, by their totals. Rolls that overshoot or may need to
    /// enter have none.
    #[inline]
    pub(super) fn ahead_of<R: Rules>(&self, node: &Node<R>) -> &[Cell<Link>] {
        let is_usual = node.cell != self.start && node.is_fresh();
        self.links.get(node.cell as usize..).filter(|_| is_usual).unwrap_or_default()
    }
}
